"""What a scope knows of its entries beyond their own files: repeats, ended values, purges and handwritten files.

Each is a file of JSON lines in the private folder, so none of it enters a repository.
"""

import json
import os
import re
import time
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from distilld.core import clock, files

CONFIRMED = "_confirmed.jsonl"
PURGED = "_purged.jsonl"
SEEN = "_seen.jsonl"
EXCHANGED = "_exchanged.jsonl"
ALIASES = "_aliases.jsonl"
# Not a scope's, but this machine's.
WORKTREES = "worktrees.jsonl"
REPLACED = "_replaced.jsonl"
# Among the locks. It grows with each tombstone, so one look tells a process whether any scope has a new one.
PURGE_SIGNAL = "purged"

Line = dict[str, Any]

_COPY_NAME = re.compile(r"_(?:confirmed|purged|seen|exchanged|aliases|replaced).+\.jsonl")
_SHAPES: dict[str, dict[str, type]] = {
    CONFIRMED: {"uid": str, "said": int, "turns": list},
    PURGED: {"uids": list, "turns": list},
    SEEN: {"uid": str, "file": str, "copy_of": str, "hash": str, "time": int},
    EXCHANGED: {"uid": str, "state": str},
    ALIASES: {"uid": str, "alias": str},
    WORKTREES: {"top": str, "main": str, "gone": int},
    REPLACED: {"uid": str, "said": int, "length": int, "hash": str},
}


@dataclass(frozen=True)
class Purged:
    """Ids only, never text."""

    uids: frozenset[str] = frozenset()
    turns: frozenset[str] = frozenset()

    def __or__(self, other: "Purged") -> "Purged":
        return Purged(self.uids | other.uids, self.turns | other.turns)

    def __sub__(self, other: "Purged") -> "Purged":
        return Purged(self.uids - other.uids, self.turns - other.turns)

    def __bool__(self) -> bool:
        return bool(self.uids or self.turns)


@dataclass(frozen=True)
class Records:
    folder: Path
    # Without the folder of locks, as in a dry run, nothing is written.
    locks: Path | None

    def stamp(self, name: str) -> int:
        return files.stamp(os.path.join(self.folder, name))

    def lines(self, name: str) -> Sequence[Line]:
        return _lines(self.folder, name, self.stamp(name))

    def append(self, name: str, lines: Sequence[Line]) -> None:
        if not lines or self.locks is None:
            return
        with files.locked(self.locks / "records"):
            files.private_dir(self.folder)
            with open(self.folder / name, "a+b", opener=files.private_opener) as file:
                size = file.tell()
                if size and files.read_at(file, 1, size - 1) != b"\n":
                    # A crash tore the last line, which must not take the next one with it.
                    file.write(b"\n")
                file.write(_encoded(lines))
                file.flush()
                files.sync(file.fileno())
            if not size:
                files.sync_dir(self.folder)

    def drop(self, name: str, unwanted: Callable[[Line], bool]) -> None:
        if self.locks is None:
            return
        with files.locked(self.locks / "records"):
            lines = self.lines(name)
            kept = [line for line in lines if not unwanted(line)]
            if len(kept) < len(lines):
                files.write_atomic(self.folder / name, _encoded(kept))

    def merge_copies(self) -> None:
        """When two machines both add a line, a sync tool keeps one side's file under another name."""
        if self.locks is None:
            return
        for copy in files.stamps_in(self.folder, _COPY_NAME.fullmatch):
            name = next(name for name in _SHAPES if copy.startswith(name.removesuffix(".jsonl")))
            # What was seen on another machine would contradict what was seen here.
            if name != SEEN:
                own = self.lines(name)
                self.append(name, [line for line in _parsed(self.folder / copy, name) if line not in own])
            files.remove(self.folder / copy)

    def confirm(self, uid: str, said: int, turn_ids: Iterable[str] = ()) -> None:
        line = {"uid": uid, "said": min(said, clock.now()), "turns": list(turn_ids)}
        if (line["said"] or line["turns"]) and line not in self.lines(CONFIRMED):
            self.append(CONFIRMED, [line])

    def confirmations(self) -> dict[str, int]:
        """When each entry was last said again, by uid; 0 if a turn only repeated it without the human's words."""
        return _confirmations(self.folder, self.stamp(CONFIRMED))

    def confirming_turns(self, uids: Collection[str]) -> set[str]:
        return {str(turn) for line in self.lines(CONFIRMED) if line["uid"] in uids for turn in line["turns"]}

    def purged(self) -> Purged:
        return _purged(self.folder, self.stamp(PURGED))

    def add_tombstones(self, purged: Purged) -> None:
        new = purged - self.purged()
        if new and self.locks:
            self.append(PURGED, [{"uids": sorted(new.uids), "turns": sorted(new.turns)}])
            with open(self.locks / PURGE_SIGNAL, "ab", opener=files.private_opener) as signal:
                signal.write(b".")

    def carry_to(self, other: "Records", uids: Collection[str] | None) -> None:
        """Without `uids`, for every entry, and the tombstones too."""

        def is_carried(line: Line) -> bool:
            return uids is None or line["uid"] in uids

        for name in (CONFIRMED, EXCHANGED, REPLACED):
            other.append(name, [line for line in self.lines(name) if is_carried(line)])
            self.drop(name, is_carried)
        other.append(ALIASES, [line for line in self.lines(ALIASES) if line not in other.lines(ALIASES)])
        if uids is None:
            other.add_tombstones(self.purged())

    def erase(self, uids: Collection[str]) -> None:
        self.merge_copies()
        for name in (CONFIRMED, SEEN, EXCHANGED, REPLACED):
            self.drop(name, lambda line: line["uid"] in uids)


class Tombstones:
    """Those of every scope: a turn may be behind an entry that has since moved to another."""

    # How soon one that a sync tool brought is noticed.
    _FRESH_SECONDS = 2.0

    def __init__(self, signal: Path, every_record: Callable[[], Iterable[Records]]) -> None:
        self._signal = signal
        self._every_record = every_record
        self._cached = (0, 0.0, Purged())
        self._folder_stamps: dict[Path, int] = {}

    def all(self) -> Purged:
        stamp = files.stamp(self._signal)
        known_stamp, fresh_until, purged = self._cached
        if stamp != known_stamp or time.monotonic() >= fresh_until:
            purged = Purged()
            for records in self._every_record():
                self._merge_copies(records)
                purged |= records.purged()
            self._cached = stamp, time.monotonic() + self._FRESH_SECONDS, purged
        return purged

    def _merge_copies(self, records: Records) -> None:
        stamp = files.stamp(records.folder)
        if stamp != self._folder_stamps.get(records.folder):
            self._folder_stamps[records.folder] = stamp
            with suppress(OSError):
                records.merge_copies()


def _encoded(lines: Sequence[Line]) -> bytes:
    return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines).encode()


@lru_cache(16)
def _lines(folder: Path, name: str, stamp: int) -> Sequence[Line]:
    return _parsed(folder / name, name) if stamp else ()


def _parsed(file: Path, name: str) -> list[Line]:
    lines = []
    for text in file.read_bytes().splitlines():
        try:
            line = json.loads(text)
        except ValueError:
            continue
        if isinstance(line, dict) and all(isinstance(line.get(key), kind) for key, kind in _SHAPES[name].items()):
            lines.append(line)
    return lines


@lru_cache(16)
def _confirmations(folder: Path, stamp: int) -> dict[str, int]:
    latest: dict[str, int] = {}
    for line in _lines(folder, CONFIRMED, stamp):
        latest[line["uid"]] = max(line["said"], latest.get(line["uid"], 0))
    return latest


@lru_cache(1024)
def _purged(folder: Path, stamp: int) -> Purged:
    uids: set[str] = set()
    turns: set[str] = set()
    for line in _lines(folder, PURGED, stamp):
        uids.update(map(str, line["uids"]))
        turns.update(map(str, line["turns"]))
    return Purged(frozenset(uids), frozenset(turns))
