"""Removing every trace of an entry from what distilld keeps, and leaving a tombstone of ids."""

import json
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

from distilld.core import files
from distilld.core.entry import Entry
from distilld.core.errors import NotFound
from distilld.core.scope import Scope
from distilld.events.log import Event, is_change, with_data
from distilld.pipeline.journal import Journal
from distilld.services.transfer.merge import is_rival_version
from distilld.store import deleted
from distilld.store.erasing import erase
from distilld.store.history import private_scope_of
from distilld.store.records import Purged
from distilld.store.store import Store
from distilld.store.titles import same_title

_UNFINISHED = "purging-"


@dataclass(frozen=True)
class Target:
    scope: Scope
    uid: str
    slug: str
    label: str


@dataclass
class _Traces:
    """All that the entries with these uids have been called, and the turns behind them."""

    scope: Scope
    uids: set[str]
    turn_ids: set[str]
    slugs: set[str] = field(default_factory=set)
    titles: set[str] = field(default_factory=set)

    def add_entry(self, entry: Entry) -> None:
        self.slugs.add(entry.slug)
        self.titles.add(entry.title)
        self.turn_ids.update(entry.turns)
        self.uids.update(source for source in entry.sources if source.startswith("import:"))

    def add_merged(self, changes: Sequence[Event]) -> None:
        """The entries that were merged into these, and into those in turn."""
        met = set()
        for event in reversed(changes):
            data = event["data"]
            # A merge that is not an entry's last event was undone.
            if data.get("into") in self.uids and data["uid"] not in met:
                self.uids.add(data["uid"])
            met.add(data.get("uid"))

    def add_rival_versions(self, entries: Iterable[Entry]) -> None:
        self.uids.update([entry.uid for entry in entries if entry.corrects in self.uids and is_rival_version(entry)])

    def is_seen_from(self, project: str | None) -> bool:
        return self.scope.kind == "user" or project == self.scope.project

    def is_named_in(self, reply: str) -> bool:
        names = self.slugs | self.titles
        return any(json.dumps(name, ensure_ascii=plain) in reply for name in names for plain in (True, False))


class Purging:
    def __init__(
        self, store: Store, journal: Callable[[], Journal], unindex: Callable[[Collection[str]], None]
    ) -> None:
        """`unindex` takes turns out of the session index."""
        self._store = store
        self._journal = journal
        self._unindex = unindex

    def find(self, scopes: Sequence[Scope], name: str) -> Target:
        """An entry that is current, in history, or known only to the event log since its file was deleted."""
        try:
            entry = self._store.find(scopes, name)
        except NotFound:
            target = self._find_removed(scopes, name) or self._find_logged(scopes, name)
            if target is None:
                raise
            return target
        return Target(entry.scope, entry.uid, entry.slug, entry.label)

    def _find_removed(self, scopes: Sequence[Scope], name: str) -> Target | None:
        gone = self._store.find_removed(scopes, name)
        if gone is None:
            return None
        return Target(private_scope_of(gone.entry.scope), gone.entry.uid, gone.entry.slug, gone.entry.label)

    def _find_logged(self, scopes: Sequence[Scope], name: str) -> Target | None:
        holders = {(scope.kind, scope.project): scope for scope in reversed(scopes)}
        followed = set()
        for event in filter(is_change, self._store.events.newest_first()):
            data = event["data"]
            uid = data.get("uid")
            # Only an entry's last event says where it was in the end.
            if not uid or uid in followed:
                continue
            followed.add(uid)
            scope = holders.get((data["scope"], data["project"]))
            is_named = name in (data["slug"], uid) or same_title(name, data["title"])
            if scope and is_named and not self._store.catalog.by_uid(scopes, uid):
                return Target(scope, uid, data["slug"], data["slug"])
        return None

    def purge(self, target: Target) -> Purged:
        if not target.scope.writable:
            # Raises the reason.
            with self._store.writing(target.scope):
                pass
        return self.apply(target.scope, Purged(frozenset([target.uid])))

    def apply(self, scope: Scope, purged: Purged) -> Purged:
        """The turns behind the entries stay recorded by id, so that no replay brings them back."""
        store = self._store
        records = store.records(scope)
        with store.purge_lock(), self._holding(scope) as scopes:
            traces = self._traces(scopes, purged)
            records.add_tombstones(Purged(turns=frozenset(traces.turn_ids)))
            traces.turn_ids.update(self._journal().purge(traces.turn_ids, traces.slugs, traces.uids))
            self._unindex(traces.turn_ids)
            store.events.rewrite(lambda event: self._without(event, traces))
            # Until here the entry is in sight, and its purge can be run again. From here `sweep` can finish it.
            unfinished = store.home.locks / f"{_UNFINISHED}{os.urandom(4).hex()}"
            unfinished.touch(0o600)
            tombstones = Purged(frozenset(traces.uids), frozenset(traces.turn_ids))
            records.add_tombstones(tombstones)
            erase(store.catalog, scopes, records, traces.uids)
            for draft in store.home.drafts.glob("*.md"):
                if draft.name.partition(".")[0] in traces.slugs:
                    files.remove(draft)
        store.catalog.scrub()
        files.remove(unfinished)
        return tombstones

    @contextmanager
    def _holding(self, scope: Scope) -> Iterator[list[Scope]]:
        """Locks the scopes of the entry's owner, in the order in which a move does."""
        scopes = sorted((own for own in self._store.projects.siblings(scope) if own.writable), key=lambda s: s.folder)
        self._store.refresh(scopes)
        with ExitStack() as stack:
            for own in scopes:
                stack.enter_context(self._store.writing(own))
            yield scopes

    def _traces(self, scopes: Sequence[Scope], purged: Purged) -> _Traces:
        store = self._store
        traces = _Traces(scopes[0], set(purged.uids), set(purged.turns))
        changes = [event for event in store.events.read() if is_change(event)]
        traces.add_merged(changes)
        past = store.history(scopes[0]).scope
        store.catalog.refresh(past)
        # A retraction has the entry's title, and no content of its own.
        traces.uids.update(entry.uid for entry in store.catalog.retractions_of([*scopes, past], traces.uids))
        traces.add_rival_versions(store.catalog.newest(scopes))
        traces.add_rival_versions(version.entry for version in store.history(scopes[0]).listed())
        for event in changes:
            if event["data"].get("uid") in traces.uids:
                self._add_change(traces, event)
        for scope in (*scopes, past):
            for entry in store.catalog.with_uids(scope, traces.uids):
                traces.add_entry(entry)
        traces.turn_ids |= store.records(past).confirming_turns(traces.uids)
        return traces

    def _add_change(self, traces: _Traces, event: Event) -> None:
        data = event["data"]
        traces.slugs.add(data["slug"])
        traces.titles.add(data["title"])
        traces.turn_ids.update(data.get("turn_ids", ()))
        if data["id"].startswith("import:"):
            traces.uids.add(data["id"])
        if data["action"] == "saved" and data["session"]:
            # The agent saved it in the next turn of its session to end.
            turns = self._journal().outcomes(session=data["session"])
            later = [turn.id for turn in turns if turn.ended >= event["time"]]
            traces.turn_ids.update(later[-1:])

    def _without(self, event: Event, traces: _Traces) -> Event:
        data = event["data"]
        if is_change(event) and data.get("uid") in traces.uids:
            return event | {"type": "memory/purged", "data": {"id": data["id"], "turn_ids": data.get("turn_ids", [])}}
        if event["type"] == "memory/recalled":
            others = [given for given in data["entries"] if not _was_given(given, data["project"], traces)]
            return with_data(event, entries=others)
        if event["type"] == "memory/distill-call" and self._tells_of_it(data, traces):
            return with_data(event, output="", slug=None if data["slug"] in traces.slugs else data["slug"])
        return event

    def _tells_of_it(self, call: Event, traces: _Traces) -> bool:
        if not traces.turn_ids.isdisjoint(call["turn_ids"]):
            return True
        if call["purpose"] == "fuse" and not traces.uids.isdisjoint(call.get("uids", ())):
            return True
        if call["slug"] not in traces.slugs and not traces.is_named_in(call["output"]):
            return False
        # Another project may have an entry of its own by that name.
        turns = self._journal().outcomes(ids=call["turn_ids"])
        return not turns or any(traces.is_seen_from(turn.project) for turn in turns)

    def sweep(self) -> None:
        """Finish any purge that was cut off, and take the text of deleted scopes out of what else is kept."""
        store = self._store
        for unfinished in store.home.locks.glob(f"{_UNFINISHED}*"):
            for scope in store.every_scope():
                if not scope.shared and store.records(scope).purged().uids:
                    self.apply(scope, Purged(store.records(scope).purged().uids))
            files.remove(unfinished)
        turn_ids = deleted.scrub_events(store.events, store.projects)
        if turn_ids is not None:
            self._journal().forget_slugs(turn_ids)
            store.catalog.scrub()


def _was_given(given: Event, project: str | None, traces: _Traces) -> bool:
    if given.get("uid"):
        return given["uid"] in traces.uids
    # Format 1 has only its name.
    return given["slug"] in traces.slugs and given["scope"] == traces.scope.kind and traces.is_seen_from(project)
