"""Writing private scopes to an archive."""

import os
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from distilld.core.errors import NotFound, Refused
from distilld.core.scope import Scope
from distilld.services.project_list import records_named
from distilld.services.transfer import aliases, archive
from distilld.services.transfer.archive import ArchivedScope, Confirmation, Heading
from distilld.services.transfer.merge import Side
from distilld.services.transfer.sides import KnownArchives, exchanged_by, note_exchanged
from distilld.store import project_records
from distilld.store.records import CONFIRMED
from distilld.store.repository import GitFolder
from distilld.store.store import Store


@dataclass(frozen=True)
class Exported:
    scope: Scope
    memories: int
    versions: int
    # Files that are not in the archive, or not wholly.
    problems: list[str]

    def describe(self) -> dict[str, Any]:
        counts = {"memories": self.memories, "versions": self.versions, "problems": self.problems}
        return {"scope": self.scope.kind, "project": self.scope.project} | counts


class Exporting:
    def __init__(self, store: Store, state_folder: Path) -> None:
        self._store = store
        self._known = KnownArchives(state_folder)

    def would_lose(self, file: Path) -> bool:
        """Whether the file is an export that never reached this machine, and may be another one's only backup."""
        return _is_archive(file) and file not in self._known

    def export(self, file: Path, names: Sequence[str] = ()) -> list[Exported]:
        """`names` are `user` and projects' directories; with none, every private scope."""
        if os.path.lexists(file) and not _is_empty(file) and not _is_archive(file):
            raise Refused(f"{file} exists and is not an earlier export, so it is left alone; name another file")
        if not file.parent.is_dir():
            raise NotFound(f"{file.parent} is not a directory")
        archived = []
        report = []
        for scope in self._scopes(names):
            side, problems = self._side(scope)
            archived.append(ArchivedScope(self._heading(scope, side), side))
            report.append(Exported(scope, len(side.current), len(side.history), problems))
            note_exchanged(self._store.records(scope), side.current.values())
        archive.write(file, archived)
        self._known.add(file)
        return report

    def _scopes(self, names: Sequence[str]) -> list[Scope]:
        projects = self._store.projects
        if not names:
            return [projects.user, *(place.private for place in projects.known())]
        return list(dict.fromkeys(scope for name in names for scope in self._scopes_named(name)))

    def _scopes_named(self, name: str) -> list[Scope]:
        projects = self._store.projects
        if name == "user":
            return [projects.user]
        # A directory that does not exist would count as part of the project around it.
        private = projects.place(name).private if os.path.isdir(name) else None
        if private and private.root and projects.record_of(private).is_saved:
            return [private]
        return [projects.place_of(projects.follow(record)).private for record in records_named(projects, name)]

    def _side(self, scope: Scope) -> tuple[Side, list[str]]:
        store = self._store
        side = Side(exchanged=exchanged_by(store.records(scope)))
        problems = store.problems([scope])
        for listed in store.entries([scope]):
            entry = store.masked(store.read(listed))
            if archive.fits(entry):
                side.current[entry.uid] = entry
            else:
                problems.append(f"{entry.file} is too large to export; split it")
        for version in store.history(scope).all():
            side.history.append(replace(version, entry=replace(store.masked(version.entry), came_from="")))
        return side, problems

    def _heading(self, scope: Scope, side: Side) -> Heading:
        records = self._store.records(scope)
        heading = Heading(
            folder="user",
            kind=scope.kind,
            purged_uids=sorted(records.purged().uids),
            purged_turns=sorted(records.purged().turns),
            confirmations=[Confirmation(**line) for line in records.lines(CONFIRMED)],
            exchanged=sorted(side.exchanged),
            aliases=sorted(aliases.recorded(records)),
        )
        if scope.kind == "user":
            return heading
        projects = self._store.projects
        record = projects.record_of(scope)
        if not record.ids:
            record = project_records.save(record)
        # Read afresh, as the first commit may have been amended since it was recorded.
        git_folder = GitFolder.of(record.root) if record.root and projects.is_living(record) else None
        clone = git_folder.read() if git_folder else record.clone
        heading.folder = f"projects/{scope.folder.name}"
        heading.root = scope.project
        heading.ids = list(record.ids)
        heading.repository = clone.repository
        return heading


def _is_empty(file: Path) -> bool:
    """As `mktemp` leaves it."""
    return file.is_file() and file.stat().st_size == 0


def _is_archive(file: Path) -> bool:
    try:
        with zipfile.ZipFile(file) as earlier:
            return archive.MANIFEST in earlier.namelist()
    except (OSError, zipfile.BadZipFile):
        return False
