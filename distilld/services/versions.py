"""An entry's earlier versions: listing, restoring and pruning them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from distilld.core import clock
from distilld.core.entry import Entry
from distilld.core.errors import NotFound
from distilld.core.scope import Scope
from distilld.core.text import counted
from distilld.store.history import Version, private_scope_of
from distilld.store.sightings import split_location
from distilld.store.store import Store


class Versions:
    def __init__(self, store: Store) -> None:
        self._store = store

    def versions(self, scopes: Sequence[Scope], name: str) -> list[Version]:
        """Oldest first, and masked. The last is the current one, unless the entry is gone."""
        try:
            entry = self._store.find(scopes, name)
        except NotFound:
            gone = self._store.find_removed(scopes, name)
            if gone is None:
                raise
            return self._store.history(self._holder(gone.entry)).listed([gone.entry.uid])
        return [*self._store.history(entry.scope).listed([entry.uid]), Version(entry, "current")]

    def every_version(self, scopes: Sequence[Scope]) -> list[Version]:
        """All that history holds, the latest first."""
        self._store.refresh(scopes)
        versions = [version for history in self._store.histories(scopes) for version in history.listed()]
        return sorted(versions, key=lambda version: -version.ended)

    def restore(self, scopes: Sequence[Scope], name: str, number: int | None = None) -> Entry:
        """Bring back version `number`, counted from 1; by default the last one in history."""
        versions = self.versions(scopes, name)
        current = versions.pop().entry if versions[-1].fate == "current" else None
        chosen = _last_own(versions) if number is None else _numbered(versions, number)
        if chosen:
            return self._bring_back(chosen.entry, current)
        # The current entry may have taken the name of one that is gone.
        gone = self._store.find_removed(scopes, name) if number is None else None
        if gone:
            return self._bring_back(gone.entry, None)
        raise NotFound(f"{name} has {counted(len(versions), 'earlier version')}; `distilld history` lists them")

    def undo_forget(self, scope: Scope, uids: Sequence[str]) -> list[Entry]:
        """Restores those of the entries that are gone."""
        self._store.refresh(self._store.projects.siblings(scope), quick=True)
        return [self._bring_back(gone.entry, None) for gone in self._store.history(scope).removed(uids)]

    def restore_deleted(self, scopes: Sequence[Scope]) -> list[Entry]:
        """The shared entries whose files were deleted, as by `git clean`."""
        gone = self._store.removed(scopes)
        return [self._bring_back(version.entry, None) for version in gone if version.fate == "deleted"]

    def _bring_back(self, listed: Entry, current: Entry | None) -> Entry:
        store = self._store
        version = store.read(listed)
        scope = current.scope if current else self._holder(version)
        # What enters a repository is masked, as it is by `share`.
        version = replace(store.masked(version) if scope.shared else version, scope=scope)
        with store.writing(scope) as writer:
            there = store.catalog.by_uid([scope], version.uid)
            if there is None:
                slug = writer.free_slug(version, store.projects.siblings(scope))
                return store.masked(writer.put(replace(version, slug=slug), "restored"))
            if current is None:
                return there
            restored = writer.put(version, "restored", replacing=writer.unchanged(current))
            # The person has just chosen it over what was said since.
            writer.confirm(restored, clock.now())
            return store.masked(restored)

    def _holder(self, version: Entry) -> Scope:
        """Where a version belongs: in a shared scope only if it was there, and the person still shares."""
        private = private_scope_of(version.scope)
        was_shared = split_location(version.came_from)[0]
        shared = (scope for scope in self._store.projects.siblings(private) if scope.shared and scope.writable)
        return next(shared, private) if was_shared else private

    def prune(self, scopes: Sequence[Scope], before: int, keep: int, name: str | None = None) -> int:
        """Delete the versions that ended before a time, but for each entry's last `keep`."""
        self._store.refresh(scopes)
        uids = [self.versions(scopes, name)[-1].entry.uid] if name else None
        pruned = 0
        for history in self._store.histories(scopes):
            old = [version for version in _without_last(history.listed(uids), keep) if version.ended < before]
            history.delete(version.entry.file for version in old)
            pruned += len(old)
        return pruned


def _last_own(versions: Sequence[Version]) -> Version | None:
    """One that was merged in was another entry's, and is only a last resort."""
    return max(reversed(versions), key=lambda version: version.fate != "merged", default=None)


def _numbered(versions: Sequence[Version], number: int) -> Version | None:
    return versions[number - 1] if 1 <= number <= len(versions) else None


def _without_last(versions: Sequence[Version], count: int) -> Iterator[Version]:
    """All but each entry's last few."""
    met: Counter[str] = Counter()
    for version in reversed(versions):
        met[version.entry.uid] += 1
        if met[version.entry.uid] > count:
            yield version
