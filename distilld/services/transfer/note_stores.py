"""Finding the folders where other plugins and agents keep notes, and the project that each belongs to."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

from distilld.core import directories, files, system
from distilld.core.entry import Entry
from distilld.core.errors import Refused
from distilld.core.scope import SHARED_FOLDER, Scope
from distilld.core.text import short_hash
from distilld.services.transfer import claude_code, notes
from distilld.services.transfer.notes import Note
from distilld.store import index
from distilld.store.projects import Projects

MAX_NOTES = 10_000
CLAUDE_CODE = "Claude Code"

_Reader = Callable[[Path, Scope], Iterable[Note]]
_SUFFIXES = (".md", ".markdown")


@dataclass
class NoteStore:
    """One such folder, and what importing it does."""

    plugin: str
    folder: Path
    # None if its project is unknown.
    scope: Scope | None
    notes: list[tuple[Path, Note]] = field(default_factory=list)
    # What could not be imported, and what else the person should know.
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    new: int = 0
    updated: int = 0
    evicted: list[Entry] = field(default_factory=list)

    def read(self, paths: Iterable[Path], reader: _Reader) -> None:
        if self.scope is None:
            return
        for path in sorted(filter(_is_markdown, paths)):
            try:
                found = [note for note in reader(path, self.scope) if note.entry.body]
            except (Refused, OSError) as error:
                self.problems.append(str(error) if str(path) in str(error) else f"{path}: {error}")
                continue
            self.notes += [(path, note) for note in found]
            self.warnings += [doubt for note in found for doubt in note.doubts]

    def describe(self) -> dict[str, Any]:
        return {
            "plugin": self.plugin,
            "folder": str(self.folder),
            "project": self.scope and self.scope.project,
            "found": len(self.notes),
            "new": self.new,
            "updated": self.updated,
            "evicted": [entry.slug for entry in self.evicted],
            "problems": self.problems,
            "warnings": self.warnings,
        }


def find_all(projects: Projects, dsh_home: Path, used: Iterable[Path]) -> list[NoteStore]:
    """`used` are the directories where sessions ran: these tools name a project by its directory, or a hash of it."""
    plugins_home = dsh_home / "memory"
    user_folders = {plugins_home, Path(os.environ.get("DSH_MEMORY_USER_DIR") or plugins_home).expanduser()}
    known = {*used, *(root for folder in user_folders for root in _fooxe_workspaces(folder))}
    known |= set(filter(None, map(projects.root_of, known)))

    stores = [_fooxe(folder, projects.user) for folder in sorted(user_folders)]
    stores += _fooxe_projects(projects, known, user_folders)
    stores += _justhalfbit_projects(projects, known, plugins_home)
    stores += [_claude_code(folder, projects, known) for folder in claude_code.memory_folders()]
    return [store for store in stores if store.notes or store.problems or store.warnings]


def _fooxe_projects(projects: Projects, known: set[Path], user_folders: set[Path]) -> Iterator[NoteStore]:
    for directory in sorted(filter(directories.exists, known)):
        folder = directory / SHARED_FOLDER
        # A clone can hold a link to anywhere.
        is_own = directories.resolve(folder / "memories") == directories.resolve(directory) / SHARED_FOLDER / "memories"
        if is_own and folder.is_dir() and directories.resolve(folder) not in user_folders:
            yield _fooxe(folder, _private(projects, directory))


def _justhalfbit_projects(projects: Projects, known: set[Path], plugins_home: Path) -> Iterator[NoteStore]:
    by_hash = {short_hash(directories.text(directory), 8): directory for directory in known}
    for folder in sorted(filter(Path.is_dir, plugins_home.glob("projects/*"))):
        cwd = by_hash.get(folder.name.rpartition("-")[2].lower())
        yield _justhalfbit(folder, _private(projects, cwd) if cwd else None)


def holds_notes(path: Path) -> bool:
    return path.is_dir() or _is_markdown(path)


def in_folder(folder: Path, scope: Scope, plugin: str = "Markdown") -> NoteStore:
    """Any folder of Markdown notes, or a single note."""
    paths = list(islice(_markdown_files(folder), MAX_NOTES + 1)) if folder.is_dir() else [folder]
    if len(paths) > MAX_NOTES:
        raise Refused(f"{folder} has more than {MAX_NOTES:,} Markdown files; import one of its subfolders")
    store = NoteStore(plugin, folder, scope)
    store.read(paths, _any_note)
    return store


def _any_note(file: Path, scope: Scope) -> Iterable[Note]:
    if file.name.lower() != index.OVERVIEW.lower():
        return notes.markdown_file(file, scope)
    is_derived = index.owns_overview(Scope(scope.kind, file.parent)) and file.name == index.OVERVIEW
    return () if is_derived else notes.index_file(file, scope)


def _markdown_files(folder: Path) -> Iterator[Path]:
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = [name for name in subfolders if not name.startswith(".") and name != "node_modules"]
        yield from filter(_is_markdown, (Path(parent, name) for name in names))


def _is_markdown(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES and not path.name.startswith(".")


def _private(projects: Projects, directory: Path) -> Scope:
    return projects.place(directory, own_session=False).private


def _fooxe_workspaces(folder: Path) -> list[Path]:
    file = folder / "workspaces.json"
    if not file.exists():
        return []
    try:
        return [Path(root) for root in json.loads(files.read_text(file))["workspaces"]]
    except (ValueError, KeyError, TypeError):
        raise Refused(f'{file} is not JSON of the form {{"workspaces": [directories]}}') from None


def _fooxe(folder: Path, scope: Scope) -> NoteStore:
    store = NoteStore("@fooxe/dsh-memory", folder, scope)
    store.read(folder.glob("memories/*"), notes.fooxe_file)
    return store


def _justhalfbit(folder: Path, scope: Scope | None) -> NoteStore:
    store = NoteStore("dsh-plugin-memory", folder, scope)
    if scope is None:
        store.problems.append(f"{folder}: no session log names its directory; run `distilld import` in that directory")
    store.read([path for path in folder.iterdir() if path.name.lower() == "memories.md"], notes.bullet_file)
    store.read(folder.glob("topics/*"), notes.topic_file)
    return store


def _claude_code(folder: Path, projects: Projects, known: set[Path]) -> NoteStore:
    candidates = {projects.root_of(directory): directory for directory in claude_code.directories_of(folder, known)}
    if len(candidates) == 1:
        return by_claude_code(in_folder(folder, _private(projects, *candidates.values()), CLAUDE_CODE))
    store = NoteStore(CLAUDE_CODE, folder, None)
    if any(_markdown_files(folder)):
        reason = "its name fits more than one directory" if candidates else "its project was not found"
        command = system.shell_line(["distilld", "import", str(folder)])
        store.warnings.append(f"{folder} was left out, as {reason}; run `{command}` in the project")
    return store


def by_claude_code(store: NoteStore) -> NoteStore:
    """An agent wrote these, so they yield to what the human says later."""
    store.plugin = CLAUDE_CODE
    for number, (path, note) in enumerate(store.notes):
        store.notes[number] = path, replace(note, entry=replace(note.entry, manual=False, by_agent=True))
    return store
