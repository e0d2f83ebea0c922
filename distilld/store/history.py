"""Earlier versions, as `.history/<slug>.<time>.<fate>.md`. A project has one history, outside its repository."""

import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from distilld.core import clock, files
from distilld.core.entry import Entry, content_hash
from distilld.core.errors import Refused
from distilld.core.scope import HISTORY, Scope
from distilld.store import markdown
from distilld.store.catalog import Catalog
from distilld.store.commit import write_unflushed
from distilld.store.sightings import location
from distilld.store.slug import slug_of
from distilld.store.titles import same_title

# The copy of a shared entry, which counts as a version only once git or a person has changed or deleted the file.
_SPARE = "spare"
# After these an entry lives on elsewhere.
_NOT_AN_END = ("moved", "merged")
_TIME = "%Y%m%dT%H%M%S%fZ"
_TIME_IN_NAME = re.compile(r"\.(\d{8}T\d{6})(\d{6})Z")


@dataclass(frozen=True)
class Version:
    entry: Entry
    # What ended it: replaced, retracted, evicted, forgotten, deleted, merged or moved; or `current`.
    fate: str
    ended: int = 0


def scope_of(scope: Scope) -> Scope:
    """A scope's history, in the shape that the catalog can index."""
    return Scope(scope.kind, scope.private_folder / HISTORY, scope.root, writable=False)


def private_scope_of(history: Scope) -> Scope:
    return Scope(history.kind, history.folder.parent, history.root)


def fate_of(file: Path) -> str:
    if file.parent.name != HISTORY:
        return "current"
    fate = file.stem.rpartition(".")[2]
    return "deleted" if fate == _SPARE else fate


def diff(before: Entry | None, after: Entry) -> list[str]:
    import difflib

    lines = difflib.unified_diff(_lines(before) if before else [], _lines(after), lineterm="")
    return [line for line in lines if not line.startswith("@@")][2:]


def _lines(entry: Entry) -> list[str]:
    return f"# {entry.title}\n{entry.body}".split("\n")


class History:
    """`scopes` are those whose history this is: the user's, or a project's private and shared ones."""

    def __init__(self, catalog: Catalog, scopes: Sequence[Scope]) -> None:
        self._catalog = catalog
        self._scopes = scopes
        self.scope = scope_of(scopes[0])

    # Reading. Versions come oldest first, and unmasked.

    def all(self) -> list[Version]:
        return self._unmasked(self.listed())

    def listed(self, uids: Collection[str] | None = None) -> list[Version]:
        """Masked, and without opening a file."""
        self._catalog.refresh(self.scope, quick=True)
        if uids is None:
            return self._versions_among(self._catalog.newest([self.scope]))
        return self._versions_among(self._catalog.with_uids(self.scope, uids))

    def removed(self, uids: Collection[str] | None = None) -> list[Version]:
        """The last version of each entry that is gone; masked."""
        last = {version.entry.uid: version for version in self.listed(uids) if version.fate != "merged"}
        current = self._catalog.by_uids(self._scopes, last)
        gone = [version for uid, version in last.items() if uid not in current and version.fate not in _NOT_AN_END]
        # A file that cannot be read just now, as during a merge, is still there.
        unreadable = {slug for scope in self._scopes for slug in map(slug_of, self._catalog.unreadable_files(scope))}
        return [version for version in gone if version.entry.slug not in unreadable]

    def without_spares(self, entries: Sequence[Entry]) -> list[Entry]:
        """Leaves out those of this history that only repeat a current entry."""
        own = [entry for entry in entries if entry.scope == self.scope]
        versions = {version.entry.filename for version in self._versions_among(own)}
        return [entry for entry in entries if entry.scope != self.scope or entry.filename in versions]

    def _versions_among(self, entries: Sequence[Entry]) -> list[Version]:
        spares = [entry for entry in entries if _is_spare(entry)]
        current = self._catalog.by_uids(self._scopes, [spare.uid for spare in spares])
        versions = []
        for entry in entries:
            living = current.get(entry.uid) if _is_spare(entry) else None
            if living is None:
                versions.append(Version(entry, fate_of(entry.file), _ended(entry)))
            elif (living.title, living.body) != (entry.title, entry.body):
                versions.append(Version(entry, "replaced", living.updated))
        return sorted(versions, key=_place_in_order)

    def _unmasked(self, versions: Iterable[Version]) -> list[Version]:
        read = ((version, self._catalog.unmasked(version.entry)) for version in versions)
        return [replace(version, entry=entry) for version, entry in read if entry]

    def keeps_slug_for_another(self, slug: str, entry: Entry) -> bool:
        """Whether `restore` must still be able to bring back a different topic by that name."""
        self._catalog.refresh(self.scope, quick=True)
        others = (past for past in self._catalog.with_slug(self.scope, slug) if past.uid != entry.uid)
        titles = [past.title for past in others if fate_of(past.file) not in _NOT_AN_END]
        return bool(titles) and not any(same_title(title, entry.title) for title in titles)

    # Writing. The caller holds the scope's lock.

    def file_for(self, entry: Entry, fate: str, ended: int) -> Path:
        time = datetime.fromtimestamp(ended / 1000, UTC).strftime(_TIME)
        mark = markdown.version_of(f"{entry.uid}{entry.title}{entry.body}".encode(errors="replace"))[:4]
        return self.scope.folder / f"{entry.slug}.{time}{mark}.{fate}.md"

    def spare_for(self, entry: Entry) -> Path:
        return self.scope.folder / f"{entry.slug}.{entry.uid}.{_SPARE}.md"

    def add(self, entry: Entry, fate: str, ended: int) -> None:
        """Adding the same version again changes nothing."""
        file = self.file_for(entry, fate, ended)
        if not file.exists():
            self.write({file: entry})

    def write(self, versions: dict[Path, Entry]) -> None:
        if not versions:
            return
        self._make_folder()
        self._catalog.refresh(self.scope, quick=True)
        for file, entry in versions.items():
            files.write_atomic(file, _rendered(entry))
        files.sync_dir(self.scope.folder)
        self._catalog.update(self.scope, [file.name for file in versions], files.stamp(self.scope.folder))

    def keep_spares(self, entries: Iterable[Entry]) -> None:
        """Of shared entries: `git clean` takes an uncommitted file without a trace."""
        self._make_folder()
        for entry in entries:
            write_unflushed(self.spare_for(entry), _rendered(entry))

    def save_spare(self, entry: Entry) -> None:
        """Before a spare goes: if git or a person changed the entry's file, the spare has the only copy of its text."""
        file = self.spare_for(entry)
        if not file.exists() or f'hash: "{content_hash(entry.body)}"'.encode() in file.read_bytes():
            return
        with suppress(Refused):
            self.add(markdown.read(self.scope, file, entry.slug), "replaced", clock.now())

    def _make_folder(self) -> None:
        if self.scope.folder.is_symlink():
            raise Refused(f"{self.scope.folder} is a symbolic link, which is not followed")
        files.private_dir(self.scope.folder)

    def carry_to(self, other: "History", uids: Collection[str] | None) -> None:
        """Written there before they are deleted here, so that a crash loses none."""
        versions = [version.entry for version in self._unmasked(self.listed(uids))]
        other.write({other.scope.folder / entry.filename: entry for entry in versions})
        self.delete(entry.file for entry in versions)

    def delete(self, doomed: Iterable[Path]) -> None:
        for file in doomed:
            files.remove(file)
        self._catalog.refresh(self.scope, quick=True)


def _place_in_order(version: Version) -> tuple[int, int, str]:
    """By when it was written. But git can bring back an older file, so a removal counts from when it was made."""
    entry = version.entry
    moment = entry.updated if version.fate in ("replaced", *_NOT_AN_END) else max(entry.updated, version.ended)
    return moment, version.ended, entry.filename


def _rendered(entry: Entry) -> bytes:
    came_from = entry.came_from if entry.scope.is_history else location(entry)
    return markdown.render(replace(entry, came_from=came_from)).encode()


def _is_spare(entry: Entry) -> bool:
    return entry.filename.endswith(f".{_SPARE}.md")


def _ended(entry: Entry) -> int:
    found = _TIME_IN_NAME.search(entry.filename)
    if found:
        with suppress(ValueError):
            return round(datetime.fromisoformat(f"{found[1]}.{found[2]}Z").timestamp() * 1000)
    return entry.updated
