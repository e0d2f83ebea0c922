"""Which project here an archive's scope belongs to."""

from dataclasses import replace
from pathlib import Path

from distilld.core import directories
from distilld.services.transfer.archive import Heading
from distilld.store.project_records import Record
from distilld.store.projects import Projects
from distilld.store.repository import Clone, GitFolder


class Destinations:
    """For one archive. Projects that are apart in it stay apart, unless a person has joined them here."""

    def __init__(self, projects: Projects, headings: list[Heading]) -> None:
        self._projects = projects
        self._listed = projects.listed()
        met_before = [self._met_before(heading) for heading in headings]
        self._taken = {record.folder for record in met_before if record}

    def of(self, heading: Heading) -> Record:
        """An unsaved record, if the project is new here."""
        if heading.root is None:
            return self._projects.records.find(None)
        root = directories.resolve(heading.root)
        is_repository = heading.repository.is_named
        record = self._met_before(heading)
        if record is None:
            record = self._clone_in_use(heading, root) if is_repository else self._at_same_path(root)
        if record is None:
            folder = self._projects.records.free_folder(root, imported=is_repository)
            record = Record(folder, root, clone=Clone(heading.repository))
        self._taken.add(record.folder)
        return replace(record, ids=tuple(dict.fromkeys([*record.ids, *heading.ids])))

    def _met_before(self, heading: Heading) -> Record | None:
        for record in self._listed:
            if not set(record.ids).isdisjoint(heading.ids):
                return self._projects.follow(record)
        return None

    def _at_same_path(self, root: Path) -> Record | None:
        """For a project that is no repository, as when a backup is restored."""
        record = self._projects.records.find(root)
        git_folder = GitFolder.of(root)
        clone = git_folder.read(record.clone) if git_folder else record.clone
        if clone.repository.is_named:
            return None
        record = self._projects.follow(replace(record, clone=clone))
        return None if record.folder in self._taken else record

    def _clone_in_use(self, heading: Heading, root: Path) -> Record | None:
        """Of several, the one at the same path, or else the one whose memory was written to last."""
        clones = [record for record in self._listed if record.clone.repository.is_same_as(heading.repository)]
        in_use = [record for record in clones if record.awaits_clone or self._projects.is_living(record)]
        free = [record for record in map(self._projects.follow, in_use) if record.folder not in self._taken]
        return max(free, key=lambda record: (record.root == root, record.folder.stat().st_mtime_ns), default=None)
