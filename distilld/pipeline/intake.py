"""The daemon's source of turns: what DSH adds to its logs. Different logs may be read in different threads."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from distilld.core import clock, files
from distilld.core.logs import log
from distilld.core.outcome import LEFT_TO_REPLAY
from distilld.core.turn import Turn
from distilld.distill import conversation, gate
from distilld.dsh.cursor import Cursor
from distilld.dsh.logs import find_logs
from distilld.dsh.reader import LogReader
from distilld.pipeline.admission import BATCH_TURNS, Admission, Pause
from distilld.pipeline.first_run import FirstRun
from distilld.pipeline.journal import Arrival, Journal

# Readers of the latest sessions. One that is dropped starts again from its cursor.
_KEPT_READERS = 32
_RETRY_SECONDS = 30
# In the middle of a turn a log can be silent for as long as a command runs.
_MID_TURN_PATIENCE = 10


class Change(NamedTuple):
    path: str
    modified: int
    unread_bytes: int


@dataclass
class _Followed:
    reader: LogReader
    modified: int = 0


class Intake:
    def __init__(self, journal: Journal, first_run: FirstRun, admission: Callable[[], Admission]) -> None:
        self._journal = journal
        self._first_run = first_run
        self._admission = admission
        self._stamps = journal.cursors.stamps()
        self._retry_at: dict[str, float] = {}
        self._followed: dict[str, _Followed] = {}
        self._lock = threading.Lock()

    def changes_in(self, folders: Iterable[str]) -> list[Change]:
        """The latest first."""
        # The last day's logs are read ahead, so that a session that goes on finds its cursor ready.
        since = self._first_run.moment - clock.DAY
        changes = []
        for path in find_logs(folders):
            try:
                stat = os.stat(path)
            except OSError:
                continue
            modified = stat.st_mtime_ns // 1_000_000
            is_due = time.monotonic() >= self._retry_at.get(path, float("inf"))
            if is_due or (files.stamp_of(stat) != self._stamps.get(path) and modified > since):
                changes.append(Change(path, modified, stat.st_size - self._cursor_of(path).end))
        return sorted(changes, key=lambda change: change.modified, reverse=True)

    def _cursor_of(self, path: str) -> Cursor:
        followed = self._followed.get(path)
        return followed.reader.cursor if followed else self._journal.cursors.get(path)

    def recent_folders(self) -> set[str]:
        """Those of the sessions that were last active."""
        with self._lock:
            return {os.path.dirname(path) for path in self._followed}

    def is_active(self, session: str, idle_seconds: float) -> bool:
        with self._lock:
            followed = [one for one in self._followed.values() if one.reader.session_id == session]
        for one in followed:
            patience = idle_seconds * (_MID_TURN_PATIENCE if one.reader.is_mid_turn else 1)
            if abs(clock.now() - one.modified) < patience * 1000:
                return True
        return False

    def read(self, path: str, arrived: Callable[[], object], pause: Pause) -> None:
        stamp = files.stamp(path)
        self._retry_at.pop(path, None)
        admission = self._admission()
        try:
            self._read(path, stamp, admission, arrived, pause)
        except sqlite3.Error:
            raise
        except Exception as error:
            # One log must not stop the others.
            self._drop(path)
            if os.path.exists(path):
                self._retry_at[path] = time.monotonic() + _RETRY_SECONDS
                self._report(path, str(error))
                self._journal.cursors.set_problems({path: str(error)})
        self._stamps[path] = stamp

    def _read(self, path: str, stamp: int, admission: Admission, arrived: Callable[[], object], pause: Pause) -> None:
        is_first_read = path not in self._followed
        reader = self._follow(path, admission, pause).reader
        arrivals = self._arrivals(reader, admission, pause)
        while True:
            batch = list(islice(arrivals, BATCH_TURNS))
            at_end = len(batch) < BATCH_TURNS
            # A busy turn appends five times a second, which is not worth a write each.
            if batch or is_first_read or not reader.is_mid_turn:
                self._report(path, reader.cursor.problem)
                with self._journal.db.transaction():
                    self._journal.admit(batch, "live")
                    self._journal.cursors.save(path, stamp if at_end else 0, reader.cursor)
            if batch:
                arrived()
            if at_end:
                break
        if not reader.session_id:
            # It is a subagent's or an ignored project's. Its header is judged afresh next time.
            self._drop(path)

    def _follow(self, path: str, admission: Admission, pause: Pause) -> _Followed:
        followed = self._followed.get(path)
        if followed is None:
            followed = _Followed(admission.reader(path, self._journal.cursors.get(path)))
        followed.reader.pause = pause
        followed.modified = os.stat(path).st_mtime_ns // 1_000_000
        with self._lock:
            self._followed[path] = followed
            if len(self._followed) > _KEPT_READERS:
                del self._followed[min(self._followed, key=lambda kept: self._followed[kept].modified)]
        return followed

    def _drop(self, path: str) -> None:
        with self._lock:
            self._followed.pop(path, None)

    def _arrivals(self, reader: LogReader, admission: Admission, pause: Pause) -> Iterator[Arrival]:
        first_run = self._first_run.moment
        new_turns = (turn for turn in reader.read() if turn.ended >= first_run and self._is_open(turn))
        for candidate in conversation.candidates(new_turns):
            if not candidate.resumed or self._is_open(candidate.turn, resumed=True):
                obstacle = admission.obstacle(candidate)
                if not obstacle and admission.was_left_to_replay(candidate.turn):
                    obstacle = LEFT_TO_REPLAY
                yield admission.arrival(candidate.turn, obstacle, pause)

    def _is_open(self, turn: Turn, *, resumed: bool = False) -> bool:
        """Whether the journal lacks the turn, or has it as unfinished when there is now more to say."""
        state, reason = self._journal.recorded(turn.id)
        if state == "skipped" and gate.is_unfinished_reason(reason):
            return resumed or gate.is_answered(turn)
        return not state

    def _report(self, path: str, problem: str) -> None:
        if problem and self._journal.cursors.problems().get(path) != problem:
            log.warning("cannot read all of a log", log=path, reason=problem)
