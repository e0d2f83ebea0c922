"""The projects that have memory, and noticing that this one's is under another path."""

from dataclasses import dataclass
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
    # False if they only began with the same commit.
    same_repository: bool

    @property
    def text(self) -> str:
        owner = "This repository" if self.same_repository else "A repository with the same first commit"
        count = counted(self.memories, "memory", "memories")
        return f"{owner} has {count} under another path, {self.root}. To use them here, run `{self.command}`."

    @property
    def text_zh(self) -> str:
        owner = "这个仓库" if self.same_repository else "首个提交相同的仓库"
        return f"{owner}在另一个路径 {self.root} 下有 {self.memories} 条记忆。要在这里使用，请运行 `{self.command}`。"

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
        git_folder = GitFolder.of(place.root)
        if git_folder is None:
            return None
        projects = self._store.projects
        others = [record for record in projects.listed() if record.folder != place.private.folder]
        if not others:
            return None
        here = git_folder.read(projects.record_of(place.private).clone)
        hints = [self._hint_at(record, here, others) for record in others if _may_be(record.clone, here)]
        found = [hint for hint in hints if hint.memories]
        return max(found, key=lambda hint: (hint.same_repository, hint.memories), default=None)

    def _count(self, scope: Scope) -> int:
        catalog = self._store.catalog
        if not catalog.folder(scope)["revision"]:
            # Indexing every project only to count it would take seconds.
            return len(files.stamps_in(scope.folder, is_entry_name))
        catalog.refresh(scope)
        return catalog.count(scope)

    def _hint_at(self, record: Record, here: Clone, others: list[Record]) -> Hint:
        projects = self._store.projects
        root = directories.text(record.root or "")
        is_ambiguous = sum(other.root == record.root for other in others) > 1
        verb = "link" if projects.is_living(record) else "relink"
        command = system.shell_line(["distilld", verb, str(record.folder) if is_ambiguous else root])
        memories = self._count(projects.place_of(record).private)
        return Hint(root, memories, command, record.clone.is_continued_by(here))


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


def _may_be(other: Clone, here: Clone) -> bool:
    was_moved = other.created != 0 and other.created == here.created
    if was_moved:
        return other.repository.subfolder == here.repository.subfolder
    return other.repository.resembles(here.repository)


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
