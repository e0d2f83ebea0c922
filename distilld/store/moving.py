"""Moving entries from one scope to another, with their uids, dates and history."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from distilld.core import clock
from distilld.core.entry import Entry
from distilld.core.scope import Scope
from distilld.store.portable import without_local_paths
from distilld.store.slug import slugify
from distilld.store.store import Store
from distilld.store.writer import Writer


def move(store: Store, entries: Sequence[Entry], target: Scope) -> list[Entry]:
    """Move entries of one scope. Raises `Conflict` if one has changed since it was read."""
    if not entries or entries[0].scope.folder == target.folder:
        return list(entries)
    origin = entries[0].scope
    with _writing_both(store, origin, target) as (source, destination):
        moved = _move(store, entries, source, destination)
    store.carry(origin, target, [entry.uid for entry in entries])
    return moved


def move_all(store: Store, origin: Scope, target: Scope) -> list[Entry]:
    """And the history and tombstones of entries that are gone."""
    if not origin.folder.is_dir():
        return []
    with _writing_both(store, origin, target) as (source, destination):
        store.catalog.refresh(origin)
        moved = _move(store, store.catalog.newest([origin]), source, destination)
    store.carry(origin, target)
    return moved


def _as_it_arrives(store: Store, entry: Entry, target: Scope) -> Entry:
    arriving = replace(entry, scope=target, path=entry.path if target.kind == "project" else "")
    if entry.scope.shared and re.fullmatch(f"{slugify(entry.title)}-[0-9a-f]{{6}}", entry.slug):
        arriving.slug = slugify(entry.title)  # Format 1 added this suffix to a shared entry's name.
    if not target.shared:
        return arriving
    # Confirmations stay private, so the file must tell teammates when it was last said.
    arriving.said = entry.last_said
    return without_local_paths(store.masked(arriving))


@contextmanager
def _writing_both(store: Store, origin: Scope, target: Scope) -> Iterator[tuple[Writer, Writer]]:
    with ExitStack() as stack:
        # Always in one order, so that two moves cannot wait for each other.
        in_order = sorted((origin, target), key=lambda scope: scope.folder)
        writers = {scope: stack.enter_context(store.writing(scope)) for scope in in_order}
        yield writers[origin], writers[target]


def _move(store: Store, entries: Sequence[Entry], source: Writer, destination: Writer) -> list[Entry]:
    """All are written before any is removed, so a crash loses none, and moving again doubles none."""
    target = destination.scope
    leaving = [source.unchanged(entry) for entry in entries]
    # After an interrupted move, or when both scopes got the entry from an archive.
    present = store.catalog.by_uids([target], [entry.uid for entry in leaving])
    purged = store.records(target).purged().uids
    writes = []
    replacing = {}
    staying = []
    for entry in leaving:
        if entry.uid in purged:
            continue
        arriving = _as_it_arrives(store, entry, target)
        if entry.uid not in present:
            writes.append(arriving)
            continue
        there = destination.unchanged(present[entry.uid])
        if (there.title, there.body) == (arriving.title, arriving.body):
            staying.append(there)
        elif arriving.last_said > there.last_said:
            writes.append(arriving)
            replacing[entry.uid] = there
        else:
            store.history(target).add(entry, "replaced", clock.now())
            staying.append(there)
    written = destination.put_many(writes, "moved", replacing=replacing)
    source.remove_many(leaving, "moved")
    return [*written, *staying]
