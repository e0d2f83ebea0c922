"""What is noted beside each project's private memory, and finding the folder that belongs to a root."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any

from distilld.core import directories, files
from distilld.core.errors import NewerFormat
from distilld.core.text import short_hash
from distilld.store.repository import Clone, GitFolder, Repository
from distilld.store.slug import slugify

FORMAT = 2
PROJECT_FILE = "_project.json"
# A file of its own, because any process refreshes it without a lock, and must not undo a person's choice.
_CLONE_FILE = "_repository.json"
_NO_PROJECT = "no-project"
_IMPORTED = ".imported"


@dataclass(frozen=True)
class Record:
    folder: Path
    root: Path | None = None
    is_saved: bool = False
    # What archives know this memory by: its own id, and those of each that was merged into it.
    ids: tuple[str, ...] = ()
    shared: bool = False
    keeps_new_private: bool = False
    since: int = 0
    moved_to: Path | None = None
    # The name of the folder whose memory this clone uses, and the uids of the entries that it took there.
    linked_to: str = ""
    brought: tuple[str, ...] = ()
    clone: Clone = field(default_factory=Clone)

    @property
    def awaits_clone(self) -> bool:
        """It came from an archive, and no clone of its repository has been used since."""
        return self.folder.suffix == _IMPORTED and not self.moved_to


def read(folder: Path) -> Record:
    fields = _load(folder / PROJECT_FILE)
    return Record(
        folder,
        root=_path(fields.get("root")),
        is_saved="root" in fields or "moved_to" in fields,
        ids=_texts(fields.get("ids")),
        shared=fields.get("shared") is True,
        keeps_new_private=fields.get("keeps_new_private") is True,
        since=_number(fields.get("since")),
        moved_to=_path(fields.get("moved_to")),
        linked_to=Path(str(fields.get("linked_to", ""))).name,
        brought=_texts(fields.get("brought")),
        clone=_read_clone(folder),
    )


def save(record: Record) -> Record:
    file = record.folder / PROJECT_FILE
    version = _number(_load(file).get("format"))
    if version > FORMAT:
        raise NewerFormat(file, version)
    record = replace(record, is_saved=True, ids=record.ids or (os.urandom(8).hex(),))
    fields = {
        "format": FORMAT,
        "root": record.root and directories.text(record.root),
        "shared": record.shared,
        "ids": record.ids,
    }
    optional = {
        "keeps_new_private": record.keeps_new_private,
        "since": record.since,
        "moved_to": record.moved_to and directories.text(record.moved_to),
        "linked_to": record.linked_to,
        "brought": record.brought,
    }
    # First, so that a record is never found without its repository.
    if record.clone != _read_clone(record.folder):
        _save_clone(record.folder, record.clone)
    files.write_atomic(file, json.dumps(fields | {name: value for name, value in optional.items() if value}) + "\n")
    return record


class Records:
    """A root has one folder, or one for each repository that has been at that path."""

    def __init__(self, folder: Path, *, dry_run: bool) -> None:
        self.folder = folder
        self._dry_run = dry_run

    def all(self) -> list[Record]:
        records = [read(self.folder / name) for name in self._names()]
        return [record for record in records if record.is_saved]

    def find(self, root: Path | None) -> Record:
        """The record for what is at `root` now; an unsaved one if that has no memory yet."""
        if root is None:
            return read(self.folder / _NO_PROJECT)
        git_folder = GitFolder.of(root)
        first = read(self._first_folder(root))
        if git_folder and first.root == root and not first.moved_to and git_folder.is_unchanged_since(first.clone):
            return first

        earlier = [read(self.folder / name) for name in self._names() if name.startswith(first.folder.name)]
        if not directories.exists(root):
            return replace(earlier[-1], root=root) if earlier else Record(first.folder, root)
        in_use = [record for record in earlier if not record.moved_to and not record.awaits_clone]
        if git_folder:
            return self._for_clone(root, git_folder, in_use)
        plain = [record for record in in_use if not record.clone.repository.is_named]
        return replace(plain[-1], root=root) if plain else Record(self.free_folder(root), root)

    def adopt(self, record: Record) -> Record:
        """Give a clone that has no memory yet the imported memory of its repository, if some is waiting."""
        if record.is_saved or record.root is None:
            return record
        imported = [read(self.folder / name) for name in self._names() if name.endswith(_IMPORTED)]
        git_folder = GitFolder.of(record.root) if imported else None
        if git_folder is None:
            return record
        clone = git_folder.read()
        fitting = [
            other for other in imported if other.awaits_clone and other.clone.repository.is_same_as(clone.repository)
        ]
        if not fitting:
            return record
        # Of two clones' memories in one backup, each goes back to its own path.
        chosen = min(fitting, key=lambda other: other.root != record.root)
        if self._dry_run:
            return replace(chosen, root=record.root)
        try:
            # One rename hands it over, so of two clones that ask at once only one gets it.
            os.rename(chosen.folder, record.folder)
        except OSError:
            return record
        return save(replace(chosen, folder=record.folder, root=record.root, since=record.since, clone=clone))

    def free_folder(self, root: Path, *, imported: bool = False) -> Path:
        first = self._first_folder(root)
        for number in count(1):
            name = first.name if number == 1 else f"{first.name}-{number}"
            folder = self.folder / (name + _IMPORTED if imported else name)
            if not os.path.lexists(folder):
                break
        return folder

    def _for_clone(self, root: Path, git_folder: GitFolder, in_use: list[Record]) -> Record:
        for record in in_use:
            if record.root == root and git_folder.is_unchanged_since(record.clone):
                return record
        for record in in_use:
            clone = git_folder.read(record.clone)
            if record.clone.is_continued_by(clone):
                return self._refreshed(record, root, clone)
        since = git_folder.read().created // 1_000_000 if in_use else 0
        return Record(self.free_folder(root), root, since=since)

    def _refreshed(self, record: Record, root: Path, clone: Clone) -> Record:
        refreshed = replace(record, root=root, clone=clone)
        if record.is_saved and not self._dry_run:
            with suppress(OSError):  # A read-only store can still be read.
                _save_clone(record.folder, clone)
                if record.root != root:
                    save(refreshed)
        return refreshed

    def _first_folder(self, root: Path) -> Path:
        name = directories.pure(root).name
        key = directories.key(root)
        as_spelled = self.folder / f"{slugify(name)}-{short_hash(str(root))}"
        # Format 1 named the folder after the root's exact spelling, even where letter case does not count.
        if key == str(root) or os.path.isdir(as_spelled):
            return as_spelled
        return self.folder / f"{slugify(name.lower())}-{short_hash(key)}"

    def _names(self) -> list[str]:
        try:
            return sorted(os.listdir(self.folder))
        except (FileNotFoundError, NotADirectoryError):
            return []


def _read_clone(folder: Path) -> Clone:
    fields = _load(folder / _CLONE_FILE)
    repository = Repository(*(str(fields.get(name, "")) for name in ("origin", "first_commit", "subfolder")))
    return Clone(repository, _number(fields.get("created")), _number(fields.get("stamp")))


def _save_clone(folder: Path, clone: Clone) -> None:
    fields = asdict(clone.repository) | {"created": clone.created, "stamp": clone.stamp}
    files.write_atomic(folder / _CLONE_FILE, json.dumps(fields) + "\n")


def _load(file: Path) -> dict[str, Any]:
    try:
        fields = json.loads(file.read_bytes())
    except (OSError, ValueError):
        return {}
    return fields if isinstance(fields, dict) else {}


def _path(value: object) -> Path | None:
    return Path(value) if value and isinstance(value, str) else None


def _number(value: object) -> int:
    return value if isinstance(value, int) else 0


def _texts(value: object) -> tuple[str, ...]:
    return tuple(map(str, value)) if isinstance(value, list) else ()
