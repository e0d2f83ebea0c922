"""Putting right what a log says of a turn, by what it says next."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from distilld.core import clock
from distilld.core.turn import Turn
from distilld.dsh.cursor import Bookmark

# Two processes on one machine disagree about the time by less than this.
_CLOCK_SLACK = 2000
_MAX_UNDATED = 200


@dataclass(slots=True)
class Found:
    turn: Turn
    # Reading from here gives the turn again.
    bookmark: Bookmark
    inherited: bool


def with_real_ends(turns: Iterable[Found]) -> Iterator[Found]:
    """Without the turns that were closed as `interrupted` and then ended again."""
    interrupted: Found | None = None
    for found in turns:
        if interrupted and interrupted.turn.id != found.turn.id:
            yield interrupted
        if found.turn.reason == "interrupted":
            interrupted = found
        else:
            interrupted = None
            yield found
    if interrupted:
        yield interrupted


def with_sane_times(turns: Iterable[Found], last_written: Callable[[], int]) -> Iterator[Found]:
    """A turn dated in the future would beat every later correction. It gets the latest time that it can have had."""
    undated: list[Found] = []
    for found in turns:
        if found.turn.ended <= clock.now() + _CLOCK_SLACK:
            if undated:
                yield from _dated(undated, found.turn.ended - 1)
                undated = []
            yield found
            continue
        undated.append(found)
        if len(undated) >= _MAX_UNDATED:
            yield from _dated(undated, last_written())
            undated = []
    if undated:
        yield from _dated(undated, last_written())


def _dated(turns: list[Found], latest: int) -> Iterator[Found]:
    """A millisecond apart, so that they keep their order."""
    first = min(latest, clock.now()) - len(turns) + 1
    for moment, found in enumerate(turns, first):
        found.turn.ended = moment
        found.turn.started = min(found.turn.started, moment)
        yield found
