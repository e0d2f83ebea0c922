"""Moving a project's memory, or chosen entries of it, into its repository and out again."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from distilld.core import directories, files
from distilld.core.entry import Entry
from distilld.core.errors import Refused
from distilld.core.scope import HISTORY, SHARED_FOLDER, Place, Scope
from distilld.store import git, index, moving, project_records
from distilld.store.portable import without_local_paths
from distilld.store.store import Store

# History is kept outside the repository, but a teammate's older release still writes it here.
_IGNORED = (index.INDEX, index.OVERVIEW, "_index.foreign-*.json", f"{HISTORY}/", files.TEMPORARY.format("*"))


class Sharing:
    def __init__(self, store: Store) -> None:
        self._store = store

    def chosen(self, place: Place, names: Sequence[str], *, shared: bool) -> list[Entry]:
        """The named entries among the project's shared or private ones; with no names, all of those."""
        scope = _own_shared_scope(place) if shared else place.private
        if not names:
            return self._store.entries([scope])
        others = [other for other in place.scopes("project") if other != scope]
        found = {}
        for name in names:
            entry = self._store.find([scope, *others], name)
            if entry.scope != scope:
                raise Refused(f"{entry.slug} is {'private' if shared else 'shared'} already")
            found[entry.uid] = entry
        return list(found.values())

    def target(self, place: Place) -> Scope:
        """The scope that `share` writes to."""
        root = place.root
        if root is None:
            raise Refused("this directory is not in a project, so there is nothing to share")
        if not directories.exists(root) or not self._store.projects.is_current(self._record(place)):
            raise Refused(f"{place.private.project} is no longer there; `distilld relink` gives its memory a new place")
        folder = root / SHARED_FOLDER
        if directories.resolve(folder) != folder or folder == place.user.folder:
            raise Refused(f"{folder} is a symbolic link or your own user scope, so it cannot be shared")
        if git.is_bare(root):
            raise Refused("this is a worktree of a bare repository, which has no main checkout to share in")
        if not folder.is_dir():
            self._refuse_to_swallow(place)
        return Scope("project", folder, root, shared=True, beside=place.private.folder)

    def preview(self, place: Place, entries: Sequence[Entry] | None = None) -> list[Entry]:
        """The entries, which the store gives masked, as teammates would see them."""
        target = self.target(place)
        if entries is None:
            entries = self._store.entries([place.private])
        return [without_local_paths(replace(entry, scope=target)) for entry in entries]

    def share(self, place: Place, entries: Sequence[Entry] | None = None, *, later: bool = False) -> list[Entry]:
        """Chosen entries, and `later` ones if asked. Without a choice, all that there are and will be."""
        target = self.target(place)
        if entries and any(entry.scope.folder != place.private.folder for entry in entries):
            raise Refused("only this project's private memories can be shared")
        target.folder.mkdir(parents=True, exist_ok=True)
        git.add_patterns(target.folder / ".gitignore", _IGNORED)
        git.exclude(target.folder, (f"**/{SHARED_FOLDER.as_posix()}/{pattern}" for pattern in _IGNORED))
        self._note(place, shared=True, keeps_new_private=entries is not None and not later)
        if entries is None:
            return moving.move_all(self._store, place.private, target)
        return moving.move(self._store, entries, target)

    def unshare(self, place: Place, entries: Sequence[Entry] | None = None) -> list[Entry]:
        source = _own_shared_scope(place)
        if entries and any(entry.scope.folder != source.folder for entry in entries):
            raise Refused("only this project's shared memories can be made private")
        # First, so that nothing new is written there meanwhile, and an interrupted move can be repeated.
        self._note(place, shared=True, keeps_new_private=True)
        if entries is not None:
            return moving.move(self._store, entries, place.private)
        moved = moving.move_all(self._store, source, place.private)
        with suppress(FileNotFoundError):  # Another `unshare` was quicker.
            _remove_own_files(source)
        self._note(place, shared=False, keeps_new_private=False)
        return moved

    def _record(self, place: Place) -> project_records.Record:
        return self._store.projects.record_of(place.private)

    def _note(self, place: Place, *, shared: bool, keeps_new_private: bool) -> None:
        record = self._store.projects.record(place.private)
        project_records.save(replace(record, shared=shared, keeps_new_private=keeps_new_private))

    def _refuse_to_swallow(self, place: Place) -> None:
        """A shared folder claims the plain directories below it."""
        projects = self._store.projects
        for other in projects.known():
            if other.root is None or place.root not in other.root.parents:
                continue
            if other.root.exists() and not projects.is_marked(other.root):
                raise Refused(
                    f"sharing here would mix in the separate project {other.root}; share there, or first "
                    f"merge its memory into this one with `distilld relink`"
                )


def _own_shared_scope(place: Place) -> Scope:
    if place.shared is None or not place.shared.writable:
        raise Refused("you do not share this project's memory")
    return place.shared


def _remove_own_files(scope: Scope) -> None:
    """And the folder, unless something else is in it."""
    files.remove(scope.folder / index.INDEX)
    if index.owns_overview(scope):
        files.remove(scope.folder / index.OVERVIEW)
    ignore_file = scope.folder / ".gitignore"
    if os.listdir(scope.folder) == [ignore_file.name] and set(files.read_text(ignore_file).split()) <= set(_IGNORED):
        files.remove(ignore_file)
    for folder in (scope.folder, scope.folder.parent):
        with suppress(OSError):
            folder.rmdir()
