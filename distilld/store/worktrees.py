"""Whose each git worktree was. Once one is removed, neither its path nor git can say."""

import os
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from distilld.core import clock, directories
from distilld.store import git
from distilld.store.records import WORKTREES, Records

# As in `~/clients/acme/api`, with `~/clients` ignored. To look further down would mean walking whole disks.
_LEVELS_SEARCHED = 2
_SEARCH_FRESH_SECONDS = 60
# The rules are asked for once a log, and a look takes milliseconds.
_LOOK_FRESH_SECONDS = 1


@dataclass(frozen=True)
class Worktree:
    top: str
    main: str
    # When it was first missed, which may be long after it was removed; 0 while it is there.
    gone: int = 0

    def as_it_is_now(self) -> "Worktree":
        if git.is_worktree_of(Path(self.top), Path(self.main)):
            return replace(self, gone=0)
        return replace(self, gone=self.gone or clock.now())


# By the key of their path, then of their main checkout: one path can serve several repositories in turn.
_ByPath = dict[str, dict[str, Worktree]]


class Worktrees:
    def __init__(self, records: Records) -> None:
        self._records = records
        # What a dry run or a full disk kept from being saved.
        self._unsaved: tuple[Worktree, ...] = ()
        self._cached: tuple[object, _ByPath] = (None, {})
        self._looked: tuple[Sequence[Path], float] = ((), 0.0)
        self._searched: tuple[Sequence[Path], float, list[Path]] = ((), 0.0, [])

    def at(self, top: Path) -> list[Worktree]:
        return list(self._known().get(directories.key(top), {}).values())

    def owners_of(self, paths: Iterable[Path], moment: int) -> set[str]:
        """The main checkouts in whose worktrees these paths may have lain at that moment."""
        known = self._known()
        if not known:
            return set()
        ancestors = {ancestor for path in paths for ancestor in (path, *path.parents)}
        around = [tree for ancestor in ancestors for tree in known.get(directories.key(ancestor), {}).values()]
        return {tree.main for tree in around if not tree.gone or moment <= tree.gone}

    def note_around(self, directory: Path) -> None:
        """Note the worktree that holds the directory."""
        top = git.top_of(directory)
        if top:
            self._note([Worktree(str(top), str(git.main_checkout(top)))])

    def observe(self, folders: Sequence[Path]) -> None:
        """Note those that git lists for the repositories in these folders, and which of all are gone."""
        looked_in, fresh_until = self._looked
        if folders == looked_in and time.monotonic() < fresh_until:
            return
        repositories = self._repositories_in(folders)
        listed = [Worktree(str(top), str(main)) for root in repositories for top, main in git.worktrees_of(root)]
        last_seen_there = [tree for trees in self._known().values() for tree in trees.values() if not tree.gone]
        self._note({*listed, *last_seen_there})
        self._looked = folders, time.monotonic() + _LOOK_FRESH_SECONDS

    def _note(self, worktrees: Iterable[Worktree]) -> None:
        known = self._known()
        changed = []
        for worktree in worktrees:
            before = known.get(directories.key(worktree.top), {}).get(directories.key(worktree.main))
            now = (before or worktree).as_it_is_now()
            if now != before:
                changed.append(now)
        if changed:
            self._save(changed)

    def _save(self, changed: Sequence[Worktree]) -> None:
        worktrees = (*self._unsaved, *changed)
        stamp_before = self._records.stamp(WORKTREES)
        with suppress(OSError):
            self._records.append(WORKTREES, [asdict(worktree) for worktree in worktrees])
        was_written = self._records.stamp(WORKTREES) != stamp_before
        self._unsaved = () if was_written else worktrees

    def _saved(self) -> list[Worktree]:
        return [Worktree(line["top"], line["main"], line["gone"]) for line in self._records.lines(WORKTREES)]

    def _known(self) -> _ByPath:
        unsaved = self._unsaved
        state = self._records.stamp(WORKTREES), unsaved
        cached_state, known = self._cached
        if state != cached_state:
            known = {}
            for worktree in (*self._saved(), *unsaved):
                known.setdefault(directories.key(worktree.top), {})[directories.key(worktree.main)] = worktree
            self._cached = state, known
        return known

    def _repositories_in(self, folders: Sequence[Path]) -> list[Path]:
        searched, fresh_until, found = self._searched
        if folders != searched or time.monotonic() > fresh_until:
            found = [root for folder in folders for root in _repositories_below(folder, _LEVELS_SEARCHED)]
            self._searched = folders, time.monotonic() + _SEARCH_FRESH_SECONDS, found
        return found


def _repositories_below(folder: Path, levels: int) -> Iterator[Path]:
    if os.path.exists(folder / ".git") or git.is_bare(folder):
        yield folder
    elif levels:
        for subfolder in _subfolders(folder):
            yield from _repositories_below(subfolder, levels - 1)


def _subfolders(folder: Path) -> list[Path]:
    try:
        with os.scandir(folder) as items:
            return [Path(item.path) for item in items if item.is_dir(follow_symlinks=False)]
    except OSError:
        return []
