"""Turns that have ended and that the daemon has not recorded. It cannot say so itself when the disk is full."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from distilld.core import clock, files
from distilld.dsh.logs import find_logs
from distilld.dsh.reader import LogReader
from distilld.pipeline.journal import Journal
from distilld.privacy.withheld import Rules

# A daemon that is well has recorded a turn within this many milliseconds.
_OVERDUE = 2000
_LONGEST_COUNT = 1000


def count_unread(journal: Journal, roots: Sequence[Path], rules: Rules) -> int:
    """At least this many: the count is given up after a second."""
    first_run = journal.note("first_run")
    now = clock.now()
    if not first_run:
        return 0

    def pause() -> None:
        if clock.now() > now + _LONGEST_COUNT:
            raise TimeoutError

    stamps = journal.cursors.stamps()
    unread = set()
    for log in find_logs(roots):
        with suppress(OSError):
            stat = os.stat(log)
            if stat.st_mtime * 1000 < first_run or files.stamp_of(stat) == stamps.get(log):
                continue
            reader = LogReader(Path(log), journal.cursors.get(log), ignores=rules.ignores, pause=pause)
            for turn in reader.read():
                if first_run <= turn.ended < now - _OVERDUE and not journal.recorded(turn.id).state:
                    unread.add(turn.id)
    return len(unread)
