"""The periods of withholding that only the journal knows of, as 0.1 kept them nowhere else."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from distilld.dsh.logs import identify
from distilld.pipeline.journal import Journal
from distilld.privacy.periods import Period
from distilld.privacy.withheld import IGNORED, WAS_OFF


def periods_in(journal: Journal) -> Iterator[Period]:
    turns = journal.live_turns()
    for was_off, run in groupby(turns, lambda turn: turn.reason == WAS_OFF):
        if was_off:
            moments = [turn.ended for turn in run]
            yield Period("off", "", moments[0], moments[-1] + 1)
    for turn in turns:
        if turn.reason == IGNORED and turn.project:
            yield Period("ignored", turn.project, turn.ended, turn.ended + 1)
    for log, last_ignored in journal.cursors.floors().items():
        with suppress(OSError):
            _, directory = identify(log)
            yield Period("ignored", directory, journal.note("first_run") or 0, last_ignored)
