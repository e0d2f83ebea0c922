"""The projects that have memory, and noticing that this one's is under another path."""

from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Any, Literal

from distilld.core import directories, files, system
from distilld.core.errors import NotFound, Refused
from distilld.core.scope import Place, Scope
from distilld.core.text import counted
from distilld.store.project_records import Record
from distilld.store.projects import Projects
from distilld.store.repository import Clone, GitFolder
from distilld.store.slug import is_entry_name
from distilld.store.store import Store

State = Literal["private", "shared", "partly shared", "linked", "missing", "replaced", "imported"]


class Kinship(IntEnum):
    """What another project has in common with this one; the closest last."""

    PATH = 1
    FIRST_COMMIT = 2
    REPOSITORY = 3


_ENGLISH = {
    Kinship.PATH: "A different repository that was at this path has {count}.",
    Kinship.FIRST_COMMIT: "A repository with the same first commit has {count} under another path, {root}.",
    Kinship.REPOSITORY: "This repository has {count} under another path, {root}.",
}
_CHINESE = {
    Kinship.PATH: "曾在这个路径的另一个仓库有 {count} 条记忆。",
    Kinship.FIRST_COMMIT: "首个提交相同的仓库在另一个路径 {root} 下有 {count} 条记忆。",
    Kinship.REPOSITORY: "这个仓库在另一个路径 {root} 下有 {count} 条记忆。",
}


@dataclass(frozen=True)
class ProjectRow:
    record: Record
    place: Place
    state: State
    memories: int

    def describe(self) -> dict[str, Any]:
        return {
            "project": self.record.root and directories.text(self.record.root),
            "state": self.state,
            "memories": self.memories,
            "folder": str(self.place.project.folder),
            "origin": self.record.clone.repository.origin or None,
        }


@dataclass(frozen=True)
class Hint:
    """Memory that may be this project's. Only a person can tell, as two projects can start from one template."""

    root: str
    memories: int
    command: str
    kinship: Kinship

    @property
    def text(self) -> str:
        count = counted(self.memories, "memory", "memories")
        return _ENGLISH[self.kinship].format(root=self.root, count=count) + f" To use them here, run `{self.command}`."

    @property
    def text_zh(self) -> str:
        return (
            _CHINESE[self.kinship].format(root=self.root, count=self.memories)
            + f"要在这里使用，请运行 `{self.command}`。"
        )

    def describe(self) -> dict[str, Any]:
        return {"project": self.root, "memories": self.memories, "command": self.command, "text": self.text}


class ProjectList:
    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self) -> list[ProjectRow]:
        projects = self._store.projects
        rows = []
        for record in projects.listed():
            place = projects.place_of(projects.follow(record))
            memories = sum(map(self._count, place.scopes("project")))
            rows.append(ProjectRow(record, place, _state(projects, record, place), memories))
        return rows

    def hint(self, place: Place) -> Hint | None:
        if place.root is None or self._count(place.private):
            return None
        projects = self._store.projects
        others = [record for record in projects.listed() if record.folder != place.private.folder]
        git_folder = GitFolder.of(place.root) if others else None
        here = git_folder.read(projects.record_of(place.private).clone) if git_folder else Clone()
        hints = []
        for record in others:
            kinship = _kinship(record, place.root, here)
            memories = self._count(projects.place_of(record).private) if kinship else 0
            if kinship and memories:
                hints.append(
                    Hint(directories.text(record.root or ""), memories, self._command(record, others), kinship)
                )
        return max(hints, key=lambda hint: (hint.kinship, hint.memories), default=None)

    def _command(self, record: Record, others: list[Record]) -> str:
        verb = "link" if self._store.projects.is_living(record) else "relink"
        is_ambiguous = verb == "relink" and sum(other.root == record.root for other in others) > 1
        name = record.folder if is_ambiguous or record.root is None else record.root
        return system.shell_line(["distilld", verb, directories.text(name)])

    def _count(self, scope: Scope) -> int:
        catalog = self._store.catalog
        if not catalog.folder(scope)["revision"]:
            # Indexing every project only to count it would take seconds.
            return len(files.stamps_in(scope.folder, is_entry_name))
        catalog.refresh(scope)
        return catalog.count(scope)


def records_named(projects: Projects, name: directories.Directory) -> list[Record]:
    """By the root or the folder that `distilld projects` lists."""
    wanted = directories.key(directories.typed(name))
    listed = projects.listed()
    found = [record for record in listed if wanted in map(directories.key, filter(None, (record.root, record.folder)))]
    if not found:
        raise NotFound(f"no memory is kept for {directories.text(name)}; `distilld projects` lists the projects")
    return found


def only_one(records: list[Record]) -> Record:
    if len(records) > 1:
        folders = ", ".join(str(record.folder) for record in records)
        raise Refused(f"several repositories have had that path; name the folder of one of them: {folders}")
    return records[0]


def _kinship(other: Record, root: Path, here: Clone) -> Kinship | None:
    is_same_part = other.clone.repository.subfolder == here.repository.subfolder
    if is_same_part and other.clone.is_known and other.clone.is_continued_by(here):
        return Kinship.REPOSITORY
    if other.root == root:
        return Kinship.PATH
    return Kinship.FIRST_COMMIT if other.clone.repository.resembles(here.repository) else None


def _state(projects: Projects, record: Record, place: Place) -> State:
    if record.awaits_clone:
        return "imported"
    if record.root and not directories.exists(record.root):
        return "missing"
    if not projects.is_current(record):
        return "replaced"
    if place.private.folder != record.folder:
        return "linked"
    if place.shared and place.shared.writable:
        return "partly shared" if place.keeps_new_private else "shared"
    return "private"
