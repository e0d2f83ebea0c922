"""From format 1, which knew an entry only by its slug. No entry's file is rewritten, and each step can be repeated."""

import os
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from distilld.core import files
from distilld.core.entry import Entry
from distilld.core.errors import Refused
from distilld.core.outcome import Outcome
from distilld.core.scope import HISTORY, Scope
from distilld.events.log import Event, is_change, with_data
from distilld.store import history, lookup, markdown, sightings
from distilld.store.records import Purged
from distilld.store.slug import suffixed

if TYPE_CHECKING:
    from distilld.store.store import Store

_PURGED = "purged"

_Name = tuple[Scope, str]


def upgrade(store: "Store", outcomes: Callable[[], list[Outcome]]) -> None:
    scopes = store.every_scope()
    # First, as opening the catalog discards the old one.
    _keep_confirmations(store, scopes)
    for scope in scopes:
        _identify_history(store, scope)
    events = list(store.events.read())
    _identify_events(store, events)
    turns = outcomes()
    _keep_purges(store, events, turns)
    _keep_repeats(store, turns)


def _keep_confirmations(store: "Store", scopes: Iterable[Scope]) -> None:
    if not store.home.catalog.exists():
        return
    by_folder = {os.fsencode(scope.folder): scope for scope in scopes}
    confirmed = []
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(store.home.catalog)) as catalog:
        if catalog.execute("PRAGMA user_version").fetchone()[0] <= 2:
            sql = (
                "SELECT folders.path, slug, confirmed FROM entries JOIN folders ON folders.id = folder WHERE confirmed"
            )
            confirmed = catalog.execute(sql).fetchall()
    for folder, slug, said in confirmed:
        if folder in by_folder:
            store.records(by_folder[folder]).confirm(sightings.implied_uid(by_folder[folder], slug), said)


def _identify_history(store: "Store", scope: Scope) -> None:
    """Give each version its uid, and take a shared scope's out of the repository."""
    folder = scope.folder / HISTORY
    if folder.is_symlink() or not scope.writable:
        return
    by_slug: dict[str, list[Path]] = {}
    for file in sorted(folder.glob("*.*.*.md")):
        by_slug.setdefault(file.name.partition(".")[0], []).append(file)
    for slug, versions in by_slug.items():
        with suppress(Refused):
            _identify_versions(store, scope, slug, versions)
    if scope.shared:
        with suppress(OSError):
            folder.rmdir()


def _identify_versions(store: "Store", scope: Scope, slug: str, versions: list[Path]) -> None:
    past = history.scope_of(scope)
    last = markdown.read(past, versions[-1], slug)
    has_ended = history.fate_of(versions[-1]) != "replaced"
    uid = sightings.implied_uid(scope, slug) if has_ended else _uid_now(store, scope, slug, last.title)
    if has_ended and not last.uid and not (scope.folder / f"{slug}.md").exists():
        sightings.release(store.records(scope), [uid])
    # Newest first: what lies before a move belongs to the entry that moved.
    for file in reversed(versions):
        entry = markdown.read(past, file, slug)
        if history.fate_of(file) == "moved" and not scope.shared:
            uid = sightings.implied_uid(replace(scope, shared=True), suffixed(slug, str(entry.created)))
        if not entry.uid:
            _write_version(replace(entry, uid=uid), file, scope)
        if scope.shared:
            files.remove(file)


def _uid_now(store: "Store", scope: Scope, slug: str, title: str) -> str:
    """Of an entry that was last written under this slug and title. Its file may have been renamed since."""
    # This spares most scopes from being read before anyone asks for them.
    if (scope.folder / f"{slug}.md").exists():
        return sightings.implied_uid(scope, slug)
    catalog = store.catalog
    catalog.refresh(scope, quick=True)
    entry = catalog.by_slug([scope], slug) or catalog.by_title([scope], title)
    return entry.uid if entry else sightings.implied_uid(scope, slug)


def _write_version(entry: Entry, file: Path, scope: Scope) -> None:
    entry.said = entry.said or file.stat().st_mtime_ns // 1_000_000
    entry.updated = max(entry.updated, entry.said)
    entry.created = entry.created or entry.said
    entry.came_from = sightings.location(replace(entry, scope=scope, filename=f"{entry.slug}.md"))
    files.write_atomic(entry.file, markdown.render(entry))


def _identify_events(store: "Store", events: list[Event]) -> None:
    changes = [event for event in events if is_change(event) and "uid" not in event["data"]]
    uids = _ChangeUids(store)
    for event in reversed(changes):
        uids.take(event)
    if changes:
        store.events.rewrite(uids.added_to)


class _ChangeUids:
    """The uid of the entry that each change was to. It takes them newest first, as a uid goes by the last name."""

    def __init__(self, store: "Store") -> None:
        self._store = store
        self._place_named = cache(store.projects.named)
        self._by_name: dict[_Name, str] = {}
        self._by_change: dict[str, str] = {}
        # A move logged its arrival and then its departure, which so is met first.
        self._departure: Event | None = None

    def take(self, event: Event) -> None:
        data = event["data"]
        name = self._name_in(data)
        is_removal = event["type"] == "memory/removed"
        if name not in self._by_name:
            uid = sightings.implied_uid(*name) if is_removal else _uid_now(self._store, *name, data["title"])
            self._by_name[name] = uid
        self._by_change[data["id"]] = self._by_name[name]
        if data["action"] != "moved":
            return
        if is_removal:
            self._departure = data
        elif self._departure:
            self._by_change[self._departure["id"]] = self._by_name[name]
            self._by_name[self._name_in(self._departure)] = self._by_name[name]
            self._departure = None

    def _name_in(self, data: Event) -> _Name:
        if data["scope"] == "user":
            return self._store.projects.user, data["slug"]
        place = self._place_named(data["project"])
        if Path(data["file"]).parent.parent.name == ".dsh":
            return place.shared or replace(place.private, shared=True), data["slug"]
        return place.private, data["slug"]

    def added_to(self, event: Event) -> Event:
        uid = self._by_change.get(event["data"].get("id", ""))
        return with_data(event, uid=uid) if uid else event


def _keep_purges(store: "Store", events: list[Event], turns: list[Outcome]) -> None:
    """What is left of them does not tell the scope, so their tombstones go to the user's."""
    purges = [event["data"] for event in events if event["type"] == "memory/purged"]
    turn_ids = {turn_id for purge in purges for turn_id in purge["turn_ids"]}
    turn_ids |= {turn.id for turn in turns if turn.reason == _PURGED}
    imports = {purge["id"] for purge in purges if purge["id"].startswith("import:")}
    store.records(store.projects.user).add_tombstones(Purged(frozenset(imports), frozenset(turn_ids)))


def _keep_repeats(store: "Store", turns: list[Outcome]) -> None:
    """Only the journal knew which turns had merely repeated an entry, and a purge must reach them."""
    by_project: dict[str | None, list[Outcome]] = {}
    for turn in turns:
        # A turn that was stored in just one entry is named in that entry's file.
        named_in_file = 1 if turn.state == "stored" else 0
        if len(turn.slugs) > named_in_file:
            by_project.setdefault(turn.project, []).append(turn)
    for project, repeating in by_project.items():
        scopes = store.projects.named(project).scopes()
        for scope in scopes:
            store.catalog.refresh(scope)
        for turn in repeating:
            _keep_repeat(store, scopes, turn)


def _keep_repeat(store: "Store", scopes: list[Scope], turn: Outcome) -> None:
    for slug in turn.slugs:
        for entry in next(lookup.candidates(store.catalog, scopes, slug), []):
            if turn.id not in entry.turns:
                store.records(entry.scope).confirm(entry.uid, 0, [turn.id])
