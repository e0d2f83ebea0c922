"""The daemon's source of turns: what DSH adds to its logs."""

import os
import sqlite3
from collections.abc import Callable, Iterable
from itertools import islice

import structlog

from distilld.app import App
from distilld.core import clock, files
from distilld.dsh.logs import find_logs
from distilld.dsh.reader import Cursor, LogReader
from distilld.pipeline.admission import BATCH_TURNS, Admission, reader_of, was_off
from distilld.pipeline.journal import Journal

# Readers in the middle of a turn. One that is dropped starts again from its cursor.
_KEPT_READERS = 32

log = structlog.get_logger()


class Intake:
    def __init__(self, app: App, journal: Journal) -> None:
        self._app, self._journal = app, journal
        if not journal.note("first_run"):
            with journal.db.transaction():
                journal.set_note("first_run", clock.now())
                if journal.note("old_logs") is None:
                    journal.set_note("old_logs", sum(1 for _ in find_logs(app.session_roots())))
        self._first_run: int = journal.note("first_run")
        self._stamps = {os.fsdecode(path): stamp for path, stamp in journal.db.run("SELECT log, stamp FROM cursors")}
        self._readers: dict[str, LogReader] = {}

    def look_in(self, folders: Iterable[str], arrived: Callable[[], object], stopping: Callable[[], bool]) -> None:
        admission = Admission(self._app)
        for _, stamp, path in sorted(self._changed(folders), reverse=True):
            if stopping():
                return
            try:
                self._read(path, stamp, admission, arrived, stopping)
            except FileNotFoundError:
                continue
            except sqlite3.Error:
                raise
            except Exception as error:
                # One log must not stop the others. No stamp is saved, so the next scan tries it again.
                self._save(path, 0, None, str(error))

    def _changed(self, folders: Iterable[str]) -> list[tuple[float, int, str]]:
        changed = []
        for path in find_logs(folders):
            try:
                stat = os.stat(path)
            except OSError:
                continue
            # The last day's logs are read ahead, so that a session that goes on finds its cursor ready.
            if (stamp := files.stamp_of(stat)) != self._stamps.get(path) and (
                stat.st_mtime * 1000 > self._first_run - clock.DAY
            ):
                changed.append((stat.st_mtime, stamp, path))
        return changed

    def _read(
        self, path: str, stamp: int, admission: Admission, arrived: Callable[[], object], stopping: Callable[[], bool]
    ) -> None:
        journal, settings = self._journal, self._app.settings
        rows = journal.db.run("SELECT cursor, floor FROM cursors WHERE log = ?", [os.fsencode(path)])
        saved, floor = rows[0] if rows else (None, 0)
        kept = self._readers.pop(path, None)
        reader = kept or reader_of(self._app, path, Cursor.loads(saved) if saved else None, to_send=True)
        switched_off = settings.switched_off and was_off(settings.switched_off)
        turns = (turn for turn in reader.read() if turn.ended >= max(self._first_run, floor))
        arrivals = (
            admission.arrival(turn, switched_off or admission.obstacle(turn))
            for turn in turns
            if not journal.state_of(turn.id)[0]
        )
        while True:
            batch = list(islice(arrivals, BATCH_TURNS))
            at_end = len(batch) < BATCH_TURNS
            # A busy turn appends five times a second, which is not worth a write each.
            if batch or reader.at_rest or not kept:
                with journal.db.transaction():
                    journal.admit(batch, "live")
                    self._save(path, stamp * at_end, reader.cursor, reader.cursor.problem, clock.now() * reader.ignored)
            if batch:
                arrived()
            if at_end:
                break
            if stopping():
                return
        self._stamps[path] = stamp
        if not reader.at_rest:
            self._readers[path] = reader
            if len(self._readers) > _KEPT_READERS:
                del self._readers[next(iter(self._readers))]

    def _save(self, path: str, stamp: int, cursor: Cursor | None, problem: str, floor: int = 0) -> None:
        """Turns up to `floor` ended while their project was ignored, and stay unsent when it no longer is."""
        if problem and self._journal.log_problems().get(os.fsencode(path)) != problem:
            log.warning("cannot read all of a log", log=path, reason=problem)
        self._journal.db.run(
            "INSERT INTO cursors VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET stamp = excluded.stamp, "
            "cursor = coalesce(excluded.cursor, cursor), problem = excluded.problem, "
            "floor = max(floor, excluded.floor)",
            [os.fsencode(path), stamp, cursor and cursor.dumps(), problem, floor],
        )
