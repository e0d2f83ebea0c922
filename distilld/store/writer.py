"""The one writer. Every change to a scope, from any process, is made here under that scope's lock."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from distilld.config.settings import Settings
from distilld.core import clock, files
from distilld.core.entry import CATEGORIES, MAX_FILE_BYTES, Entry, content_hash, is_cut_from, new_uid, title_from
from distilld.core.errors import Conflict, Refused
from distilld.core.scope import Scope
from distilld.events.log import Event, EventLog
from distilld.store import commit, index, markdown, sightings
from distilld.store.catalog import Catalog
from distilld.store.history import History
from distilld.store.portable import without_local_paths
from distilld.store.projects import Projects
from distilld.store.records import Records
from distilld.store.slug import checked, is_entry_name, shared_filename, slug_of, slugify, suffixed

# These bring in what was written before, so they keep its date.
_ARRIVALS = ("imported", "moved")
# Undoing or moving must not cost another entry its place.
_NEVER_EVICT = ("restored", "moved")


@dataclass(frozen=True)
class Cause:
    """What a write's event says about where it came from."""

    id: str = ""
    session: str | None = None
    turn: int | None = None
    turn_ids: Sequence[str] = ()


_NO_CAUSE = Cause()


class WasPurged(Refused):
    """The entry was purged, and may not be written again."""


class Writer:
    def __init__(
        self, scope: Scope, projects: Projects, catalog: Catalog, records: Records, events: EventLog, lock: Path
    ) -> None:
        self.scope = scope
        # What the cap took, once the writer is closed.
        self.evicted: list[Entry] = []
        self._projects = projects
        self._catalog = catalog
        self._records = records
        self._events = events
        self._history = History(catalog, [scope])
        self._lock = lock
        self._intent = self._lock.with_suffix(".intent")
        # It outlives a write that fails, and spares the other writers a look at every name in the folder.
        self._busy = self._lock.with_suffix(".busy")
        self._has_grown = False

    @contextmanager
    def open(self, settings: Settings, *, wait: bool = True) -> Iterator["Writer"]:
        if not self.scope.writable:
            raise Refused(f"{self.scope.folder} is shared by the project; run `distilld share` there to write to it")
        with files.locked(self._lock, wait=wait):
            index.check_format(self.scope)
            self._events.last_seq()
            commit.finish(self._intent, self._events)
            if self._busy.exists():
                self._remove_temporaries()
            self._catalog.refresh(self.scope, quick=True)
            yield self
            if self._has_grown and not self.scope.shared:
                self._evict(settings)
            index.publish(self._catalog, self.scope)

    def _remove_temporaries(self) -> None:
        folders = [self.scope.folder]
        # The writer of a project's other scope may be at work in their common history.
        if len(self._projects.siblings(self.scope)) == 1:
            folders.append(self._history.scope.folder)
        for folder in folders:
            for temporary in folder.glob(files.TEMPORARY.format("*")):
                with suppress(OSError):
                    temporary.unlink()
        files.remove(self._busy)

    # Reading

    def read(self, slug: str) -> Entry | None:
        """The entry as its file has it now, unmasked."""
        listed = self._catalog.by_slug([self.scope], slug)
        return listed and self._catalog.unmasked(listed)

    def unchanged(self, entry: Entry) -> Entry:
        current = self.read(entry.slug)
        if current is None or current.version != entry.version:
            self._catalog.refresh(self.scope)
            raise Conflict(f"{entry.slug} was changed or removed since it was read; read it again")
        return current

    def free_slug(self, entry: Entry, neighbours: Sequence[Scope] = (), taken: Collection[str] = ()) -> str:
        """`entry`'s own slug if no other entry has it; or a new one from its title, that no other topic has or had."""
        wanted = entry.slug or slugify(entry.title)
        slug = wanted
        attempt = 0
        while slug in taken or not self._is_free(slug, entry, neighbours):
            attempt += 1
            slug = suffixed(wanted, f"{entry.title}{entry.body}{attempt}")
        return slug

    def _is_free(self, slug: str, entry: Entry, neighbours: Sequence[Scope]) -> bool:
        if os.path.lexists(self.scope.folder / f"{slug}.md"):
            return False
        if self._catalog.by_slug(list(dict.fromkeys([self.scope, *neighbours])), slug):
            return False
        return bool(entry.slug) or not self._history.keeps_slug_for_another(slug, entry)

    # Adding and replacing

    def put(self, entry: Entry, action: str, cause: Cause = _NO_CAUSE, *, replacing: Entry | None = None) -> Entry:
        if replacing is None:
            return self.put_many([entry], action, [cause])[0]
        return self.put_many([replace(entry, uid=replacing.uid)], action, [cause], {replacing.uid: replacing})[0]

    def put_many(
        self,
        entries: Sequence[Entry],
        action: str,
        causes: Sequence[Cause] | None = None,
        replacing: Mapping[str, Entry] | None = None,
    ) -> list[Entry]:
        """`replacing` has the current entries that some of these take the place of, by uid."""
        if not entries:
            return []
        self._busy.touch(0o600)
        self._make_folder()
        written: dict[str, Entry] = {}
        steps = []
        versions: dict[Path, Entry] = {}
        for given, cause in zip(entries, causes or [_NO_CAUSE] * len(entries), strict=True):
            old = replacing.get(given.uid) if replacing else None
            entry = self._completed(self._placed(given, old, written), old, action, cause)
            data = _rendered(entry)
            if self.scope.shared:
                self._history.save_spare(old or entry)
            archived = self._plan_version(versions, old, "replaced", clock.now()) if old else ""
            if old is None and action not in _NEVER_EVICT:
                self._has_grown = True
            event = self._event(entry, action, cause) | {"origin": entry.origin, "category": entry.category}
            staged = files.stage(entry.file, data)
            steps.append(commit.Step(str(staged), str(entry.file), "memory/distilled", event, archived))
            written[entry.slug] = replace(entry, version=markdown.version_of(data))
        self._commit(steps, versions, written.values())
        self._after_put(list(written.values()))
        return list(written.values())

    def _make_folder(self) -> None:
        if self.scope.kind == "project":
            self._projects.record(self.scope)
        files.private_dir(self.scope.folder)

    def _placed(self, entry: Entry, old: Entry | None, taken: Collection[str]) -> Entry:
        """With its scope, uid, slug and file."""
        if entry.uid in self._records.purged().uids:
            raise WasPurged(f"{entry.slug} was purged")
        if old:
            return replace(entry, scope=self.scope, slug=old.slug, filename=old.filename)
        uid = entry.uid or new_uid()
        slug = checked(self.free_slug(entry, taken=taken))
        return replace(entry, scope=self.scope, uid=uid, slug=slug, filename=self._filename(slug, uid, entry.came_from))

    def _filename(self, slug: str, uid: str, came_from: str) -> str:
        """A file that a person named comes back from history under that name."""
        former = sightings.split_location(came_from)[1]
        file = self.scope.folder / former
        if is_entry_name(former) and file.name == former and slug_of(former) == slug and not os.path.lexists(file):
            return former
        filename = shared_filename(slug, uid) if self.scope.shared else f"{slug}.md"
        if os.path.lexists(self.scope.folder / filename):
            raise Refused(
                f"{self.scope.folder / filename} is in the way, and cannot be read; `distilld status` says why"
            )
        return filename

    def _completed(self, entry: Entry, old: Entry | None, action: str, cause: Cause) -> Entry:
        entry = without_local_paths(entry) if self.scope.shared else entry
        _date(entry, is_arrival=action in _ARRIVALS)
        entry.session = cause.session or entry.session
        entry.came_from = ""
        if old and entry.derived_title and entry.title == old.title and entry.body != old.body:
            entry.title = title_from(entry.body)
        entry.derived_title = is_cut_from(entry.title, entry.body)
        if entry.corrects and action not in (*_ARRIVALS, "restored"):
            entry.overrules = self._overruled_text(entry)
        return entry

    def _overruled_text(self, correction: Entry) -> str:
        listed = self._catalog.by_uid([*self._projects.siblings(self.scope), self._projects.user], correction.corrects)
        if listed is None or listed.last_said > correction.said:
            return ""
        return content_hash(listed.body)

    def _after_put(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            if entry.confirmed > self._records.confirmations().get(entry.uid, 0):
                self.confirm(entry, entry.confirmed)
        if self.scope.shared:
            self._history.keep_spares(entries)

    def confirm(self, entry: Entry, said: int, turn_ids: Sequence[str] = ()) -> None:
        """The entry was said again. With `said` 0 only the turns are recorded."""
        self._catalog.confirm(entry, said, turn_ids)

    # Removing

    def remove(self, entry: Entry, action: str, cause: Cause = _NO_CAUSE) -> None:
        self.remove_many([entry], action, cause)

    def retract(self, entry: Entry, cause: Cause, said: int = 0) -> None:
        """`said` is when the human took it back."""
        self.remove_many([entry], "retracted", cause, ended=said)

    def absorb(self, entry: Entry, into: Entry, cause: Cause = _NO_CAUSE) -> None:
        """What `entry` says is now part of `into`, and it becomes one of that entry's earlier versions."""
        self.remove_many([entry], "merged", cause, into=into.uid)

    def remove_many(
        self, entries: Sequence[Entry], action: str, cause: Cause = _NO_CAUSE, *, ended: int = 0, into: str = ""
    ) -> None:
        if not entries:
            return
        self._busy.touch(0o600)
        ended = min(ended or clock.now(), clock.now())
        steps = []
        versions: dict[Path, Entry] = {}
        for entry in entries:
            archived = ""
            if action != "moved" or self._is_altered_by_sharing(entry):
                archived = self._plan_version(versions, replace(entry, uid=into or entry.uid), action, ended)
            event = self._event(entry, action, cause)
            if into:
                event["into"] = into
            steps.append(commit.Step(str(entry.file), "", "memory/removed", event, archived))
        self._commit(steps, versions, entries)
        self._after_remove(entries)

    def _after_remove(self, entries: Sequence[Entry]) -> None:
        seen = sightings.Sightings(self.scope, self._records)
        sightings.release(self._records, [entry.uid for entry in entries if seen.has(entry.uid)])
        if self.scope.shared:
            for entry in entries:
                self._history.save_spare(entry)
            self._history.delete(map(self._history.spare_for, entries))

    def _is_altered_by_sharing(self, entry: Entry) -> bool:
        """A move leaves no version behind, unless masking or shortened paths would lose some of the text."""
        listed = self._catalog.by_slug([self.scope], entry.slug) or entry
        shared = without_local_paths(listed)
        return (shared.title, shared.body) != (entry.title, entry.body)

    def _evict(self, settings: Settings) -> None:
        caps: dict[str | None, int] = dict.fromkeys(CATEGORIES, settings.max_entries_per_category)
        caps[None] = settings.max_entries
        for category, cap in caps.items():
            if 0 < cap < self._catalog.folder(self.scope)["files"]:
                beyond = self._catalog.beyond(self.scope, cap, category, clock.now())
                current = filter(None, map(self._catalog.unmasked, beyond))
                # One may have been edited by hand since it was listed.
                doomed = {entry.uid: entry for entry in current if not entry.manual}
                self.remove_many(list(doomed.values()), "evicted")
                self.evicted += [entry for entry in beyond if entry.uid in doomed]

    def _event(self, entry: Entry, action: str, cause: Cause) -> Event:
        return {
            "id": cause.id or os.urandom(8).hex(),
            "action": action,
            "scope": self.scope.kind,
            "project": self.scope.project,
            "uid": entry.uid,
            "slug": entry.slug,
            "title": self._catalog.mask(entry.title),
            "file": str(entry.file),
            "session": cause.session,
            "turn": cause.turn,
            "turn_ids": list(cause.turn_ids),
        }

    def _plan_version(self, versions: dict[Path, Entry], entry: Entry, fate: str, ended: int) -> str:
        """Add it to the versions that the commit will write to history, and return its file."""
        file = self._history.file_for(entry, fate, ended)
        versions[file] = entry
        return str(file)

    def _commit(self, steps: Sequence[commit.Step], versions: dict[Path, Entry], entries: Iterable[Entry]) -> None:
        commit.commit(self._intent, steps, lambda: self._history.write(versions), self._events)
        files.remove(self._busy)
        self._catalog.update(self.scope, [entry.filename for entry in entries], files.stamp(self.scope.folder))


def _date(entry: Entry, *, is_arrival: bool) -> None:
    """A time that is missing, or in the future, counts as now."""
    now = clock.now()
    entry.said = min(entry.said or now, now)
    entry.created = min(entry.created or entry.said, now)
    entry.updated = min(entry.updated or now, now) if is_arrival else now


def _rendered(entry: Entry) -> bytes:
    data = markdown.render(entry).encode()
    if len(data) > MAX_FILE_BYTES:
        raise Refused(f"the entry would have {len(data):,} bytes; the limit is {MAX_FILE_BYTES:,}")
    return data
