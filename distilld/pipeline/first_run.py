"""The moment from which turns are the daemon's. Earlier ones are left to a replay, which asks before it spends."""

import time
from collections.abc import Callable

from distilld.core import clock
from distilld.core.logs import log
from distilld.pipeline.journal import Journal


class FirstRun:
    def __init__(self, journal: Journal, count_logs: Callable[[], int]) -> None:
        self._journal, self._count_logs = journal, count_logs
        self._started = time.monotonic()
        if not journal.note("first_run"):
            with journal.db.transaction():
                journal.set_note("first_run", clock.now())
                if journal.note("old_logs") is None:
                    journal.set_note("old_logs", count_logs())
        self._moment: int = journal.note("first_run")

    @property
    def moment(self) -> int:
        if self._moment > clock.now():
            self._correct()
        return self._moment

    def _correct(self) -> None:
        """The clock was ahead at the first start. This daemon's own start takes its place."""
        moment = clock.now() - round((time.monotonic() - self._started) * 1000)
        log.warning("the clock was ahead at the first start", was=clock.iso(self._moment))
        with self._journal.db.transaction():
            self._journal.set_note("first_run", moment)
            self._journal.set_note("old_logs", self._count_logs())
            self._journal.note_error(
                f"the clock was ahead at the first start, at {clock.second(self._moment)}; "
                "`distilld --replay` distils any turns that were missed"
            )
        self._moment = moment
