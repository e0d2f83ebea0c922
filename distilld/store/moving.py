"""Moving entries between scopes: one at a time, into and out of a repository, or after their project moved."""

import os
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from distilld.core import files
from distilld.core.entry import Entry
from distilld.core.errors import NotFound, Refused
from distilld.core.scope import HISTORY, SHARED_FOLDER, Place, Scope
from distilld.store import git, history, index, project_records
from distilld.store.slug import slugify, suffixed
from distilld.store.store import Store
from distilld.store.writer import without_local_paths

_IGNORED = (index.INDEX, index.OVERVIEW, "_index.foreign-*.json", f"{HISTORY}/", files.TEMPORARY.format("*"))


def move(store: Store, entries: Sequence[Entry], target: Scope) -> list[Entry]:
    """Move entries of one scope. Each is written before it is removed, so a crash loses none."""
    if not entries or (origin := entries[0].scope).folder == target.folder:
        return list(entries)
    moved: dict[str, Entry] = {}
    with ExitStack() as stack:
        # Always in one order, so that two moves cannot wait for each other.
        writers = {s: stack.enter_context(store.writing(s)) for s in sorted((origin, target), key=lambda s: s.folder)}
        source, destination = writers[origin], writers[target]
        for listed in sorted(entries, key=lambda entry: bool(entry.corrects)):
            old = source.unchanged(listed)
            entry = _arriving(store, replace(old, confirmed=listed.confirmed), target)
            if old.corrects in moved:
                entry = replace(entry, corrects=moved[old.corrects].slug)
            # Already there if an earlier move was interrupted.
            there = store.catalog.first([target], "slug = ? AND body = ?", entry.slug, entry.body)
            moved[old.slug] = there or destination.put(replace(entry, slug=destination.free_slug(entry)), "moved")
            source.remove(old, "moved")
            if not target.shared:
                history.carry(origin, old.slug, target, moved[old.slug].slug)
    return list(moved.values())


def _arriving(store: Store, entry: Entry, target: Scope) -> Entry:
    arriving = replace(entry, said=entry.last_said, scope=target, path=entry.path if target.kind == "project" else "")
    if target.shared:
        return replace(without_local_paths(store.masked(arriving)), slug=suffixed(entry.slug, f"{entry.created}"))
    if entry.scope.shared and entry.slug[:-7] == slugify(entry.title):
        return replace(arriving, slug=entry.slug[:-7])
    return arriving


def shared_scope(store: Store, place: Place) -> Scope:
    if place.root is None:
        raise Refused("this directory is not in a project, so there is nothing to share")
    folder = place.root / SHARED_FOLDER
    if os.path.realpath(folder) != str(folder) or folder == place.user.folder:
        raise Refused(f"{folder} is a symbolic link or your own user scope, so it cannot be shared")
    if git.is_bare(place.root):
        raise Refused("this is a worktree of a bare repository, which has no main checkout to share in")
    if not folder.is_dir():
        # A shared folder claims the plain directories below it.
        below = (p.root for p in store.projects.known() if p.root and place.root in p.root.parents and p.root.exists())
        if inner := [root for root in below if not store.projects.is_marked(root)]:
            raise Refused(
                f"sharing here would mix in the separate project {inner[0]}; share there, or first "
                f"merge its memory into this one with `distilld relink`"
            )
    return Scope("project", folder, place.root, shared=True, beside=place.private.folder)


def preview_share(store: Store, place: Place) -> list[Entry]:
    """The entries as others would see them."""
    target = shared_scope(store, place)
    return [_arriving(store, entry, target) for entry in store.entries([place.private])]


def share(store: Store, place: Place) -> list[Entry]:
    target = shared_scope(store, place)
    target.folder.mkdir(parents=True, exist_ok=True)
    git.add_patterns(target.folder / ".gitignore", _IGNORED)
    git.exclude(target.folder, (f"**/{SHARED_FOLDER}/{pattern}" for pattern in _IGNORED))
    project_records.save(replace(store.projects.record(place.private), shared=True))
    return move(store, store.entries([place.private]), target)


def unshare(store: Store, place: Place) -> list[Entry]:
    if not (source := place.shared) or not source.writable:
        raise Refused("you do not share this project's memory")
    moved = move(store, store.entries([source]), place.private)
    project_records.save(replace(store.projects.record(place.private), shared=False))
    moved += _move_rest(store, source, place.private)
    (source.folder / index.INDEX).unlink(missing_ok=True)
    if index.owns_overview(source):
        (source.folder / index.OVERVIEW).unlink(missing_ok=True)
    ignore = source.folder / ".gitignore"
    if os.listdir(source.folder) == [ignore.name] and set(files.read_text(ignore).split()) <= set(_IGNORED):
        ignore.unlink()
    for folder in (source.folder, source.folder.parent):
        with suppress(OSError):
            folder.rmdir()
    return moved


def relink(store: Store, old_root: Path, place: Place) -> list[Entry]:
    """Give the project at `place` the private memory that it had at `old_root`."""
    projects = store.projects
    old = next((p for p in projects.known() if p.root == old_root.resolve()), None)
    if old is None:
        raise NotFound(f"no memory is kept for {old_root}; `distilld projects` lists the projects")
    if place.root is None:
        raise Refused("this directory is not in a project; run it inside the project's new place")
    if old.root == place.root:
        raise Refused("that is this project already")
    moved = move(store, store.entries([old.private]), place.private)
    was, now = projects.record_of(old.private), projects.record(place.private)
    project_records.save(replace(now, shared=now.shared or was.shared))
    if not store.problems([old.private]):
        project_records.save(replace(was, moved_to=place.root))
    return moved + _move_rest(store, old.private, place.private)


def _move_rest(store: Store, source: Scope, target: Scope) -> list[Entry]:
    """The history of entries that are no longer current, and what a daemon wrote while the others were moved."""
    with store.writing(source):
        late = store.catalog.select(source)
        for slug in {file.name.partition(".")[0] for file in history.files_of(source)}:
            history.carry(source, slug, target, slug)
    moved = move(store, late, target)
    with suppress(OSError):
        (source.folder / HISTORY).rmdir()
    return moved
