"""The moment from which turns are the daemon's. Earlier ones are left to a replay, which asks before it spends."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from distilld.core import clock, files
from distilld.core.logs import log
from distilld.dsh.logs import find_logs
from distilld.pipeline.journal import Journal


class FirstRun:
    """A copy is kept in `file`, as a rebuilt journal can only go by its first event, which may be far older."""

    def __init__(self, journal: Journal, file: Path, roots: Callable[[], list[Path]]) -> None:
        self._journal = journal
        self._file = file
        self._roots = roots
        self._started = time.monotonic()
        if journal.note("old_logs") is None and not journal.note("first_run"):
            self._count_old_logs(clock.now())
        self._set(max(journal.note("first_run") or clock.now(), self._copy()))

    def _copy(self) -> int:
        try:
            return int(self._file.read_bytes())
        except (FileNotFoundError, ValueError):
            return 0

    def _set(self, moment: int) -> None:
        self._journal.set_note("first_run", moment)
        if self._copy() != moment:
            with open(self._file, "w", encoding="utf-8", opener=files.private_opener) as file:
                file.write(str(moment))
        self._moment = moment

    def _count_old_logs(self, moment: int) -> None:
        old_logs = 0
        for path in find_logs(self._roots()):
            with suppress(OSError):
                if os.stat(path).st_mtime_ns // 1_000_000 <= moment:
                    old_logs += 1
        self._journal.set_note("old_logs", old_logs)

    @property
    def moment(self) -> int:
        if self._moment > clock.now():
            self._correct()
        return self._moment

    def _correct(self) -> None:
        """The clock was ahead at the first start. This daemon's own start takes its place."""
        moment = clock.now() - round((time.monotonic() - self._started) * 1000)
        log.warning("the clock was ahead at the first start", was=clock.iso(self._moment))
        self._journal.note_error(
            f"the clock was ahead at the first start, at {clock.second(self._moment)}; "
            "`distilld --replay` distils any turns that were missed"
        )
        self._count_old_logs(moment)
        self._set(moment)
