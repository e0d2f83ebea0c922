"""Importing notes, so that it can be repeated: what was since edited, fused, forgotten or purged does not come back."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from distilld.core import directories
from distilld.core.entry import UID_LENGTH, Entry, content_hash, tidy_list
from distilld.core.scope import Place, Scope
from distilld.core.text import short_hash
from distilld.services.transfer import claude_code, note_stores
from distilld.services.transfer.note_stores import NoteStore
from distilld.store.repeats import identity
from distilld.store.store import Store
from distilld.store.writer import Cause

_MARK = "import:"


class NoteImport:
    def __init__(
        self,
        store: Store,
        dsh_home: Path,
        used_directories: Callable[[], Iterable[Path]],
        ignores: Callable[[Path | None], bool],
        *,
        dry_run: bool,
    ) -> None:
        self._store = store
        self._dsh_home = dsh_home
        self._used_directories = used_directories
        self._ignores = ignores
        self._dry_run = dry_run

    def import_all(self, directory: Path) -> list[NoteStore]:
        """Every store of another plugin or of Claude Code, but for those of ignored projects."""
        stores = note_stores.find_all(self._store.projects, self._dsh_home, [directory, *self._used_directories()])
        wanted = [found for found in stores if not (found.scope and self._ignores(found.scope.root))]
        for found in wanted:
            self._take(found)
        return wanted

    def import_folder(self, folder: Path, place: Place, kind: str = "project") -> NoteStore:
        """Into a private scope, even in a shared project: nothing appears in a repository unasked."""
        folder = directories.typed(folder)
        found = note_stores.in_folder(folder, place.user if kind == "user" else place.private)
        if folder in map(directories.typed, claude_code.memory_folders()):
            note_stores.by_claude_code(found)
        self._take(found)
        return found

    def _take(self, found: NoteStore) -> None:
        if found.scope is None:
            return
        self._store.refresh(self._store.projects.siblings(found.scope))
        if self._dry_run:
            self._plan(found, found.scope)
            return
        with self._store.writing(found.scope) as writer:
            entries, outdated = self._plan(found, found.scope)
            causes = [Cause(entry.sources[-1]) for entry in entries]
            writer.put_many(entries, "imported", causes, {old.uid: writer.unchanged(old) for old in outdated})
        found.evicted = writer.evicted

    def _plan(self, found: NoteStore, scope: Scope) -> tuple[list[Entry], list[Entry]]:
        """What to write, and the entries that some of it replaces."""
        store = self._store
        ledger = _Ledger(store, scope)
        entries = []
        outdated = []
        for file, note in found.notes:
            entry = store.masked(note.entry)
            uids = ledger.uids_for(file, note.name)
            marks = ledger.marks_for(entry)
            if ledger.has_had(entry, marks) or not ledger.gone.isdisjoint(uids):
                continue
            ledger.add(marks[0])
            earlier = next((ledger.current[uid] for uid in uids if uid in ledger.current), None)
            uid = uids[0] if uids and not earlier else ""
            if earlier and earlier.scope == scope and ledger.is_as_imported(earlier):
                uid = earlier.uid
                outdated.append(earlier)
            sources = (*tidy_list(entry.sources), marks[0])
            entries.append(
                replace(entry, uid=uid, sources=sources, created=entry.created or entry.said, updated=entry.said)
            )
        found.updated = len(outdated)
        found.new = len(entries) - len(outdated)
        return entries, outdated


class _Ledger:
    """What a scope has imported before. A note's uid comes from its file, and a mark in `sources` from its text."""

    def __init__(self, store: Store, scope: Scope) -> None:
        former = store.projects.former_folders(scope.root) if scope.kind == "project" else []
        # Both depend on the scope, as one note can be imported into two projects.
        self._salts = [folder.name for folder in (scope.folder, *former)]
        self.current = {entry.uid: entry for entry in store.catalog.newest(store.projects.siblings(scope))}
        past = [version.entry for version in store.history(scope).listed()]
        purged = store.purged().uids
        self.gone = ({entry.uid for entry in past} - self.current.keys()) | purged
        self._known = {mark for entry in (*self.current.values(), *past) for mark in (*entry.sources, identity(entry))}
        self._known |= purged
        self._first_with_text: dict[str, str] = {}

    def uids_for(self, file: Path, name: str | None) -> list[str]:
        if name is None:
            return []
        return [
            short_hash(f"{salt} {directories.key(directories.resolve(file))} {name}", UID_LENGTH)
            for salt in self._salts
        ]

    def marks_for(self, entry: Entry) -> list[str]:
        """From the text alone, so that a mark outlasts a new title, unless two notes share a bare value."""
        text = content_hash(entry.body)
        own = identity(entry)
        is_first = self._first_with_text.setdefault(text, own) == own
        return self._marks(text if is_first else own)

    def has_had(self, entry: Entry, marks: list[str]) -> bool:
        return not self._known.isdisjoint([*marks, identity(entry)])

    def add(self, mark: str) -> None:
        self._known.add(mark)

    def is_as_imported(self, entry: Entry) -> bool:
        marks = [*self._marks(content_hash(entry.body)), *self._marks(identity(entry))]
        return not set(entry.sources).isdisjoint(marks)

    def _marks(self, seed: str) -> list[str]:
        return [f"{_MARK}{short_hash(salt + seed)}" for salt in self._salts]
