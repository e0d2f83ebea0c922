"""Which of a session's earlier turns a turn cannot be understood without."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from distilld.core.turn import Turn
from distilld.distill import gate

_MAX_UNFINISHED = 10


class Candidate(NamedTuple):
    turn: Turn
    # It did not finish, and a later turn of its session did.
    resumed: bool = False

    @property
    def skip_reason(self) -> str:
        return "" if self.resumed else gate.skip_reason(self.turn)


def needed_later(turns: Sequence[Turn]) -> list[Turn]:
    """Those of a session's turns that a later one may refer to."""
    last_ones = (_last(turns, _is_exchange), _last(turns, _is_request))
    return [*filter(None, last_ones), *_unfinished_at_end(turns)]


def context_of(turn: Turn) -> Turn | None:
    """The exchange that a human's message follows, or the request that led to a turn without one."""
    if turn.human:
        return _last(turn.before, _is_exchange)
    # Each round of a goal states its objective, which stands in for a request.
    if turn.request or turn.goal:
        return turn.request
    return _last(turn.before, _is_request)


def candidates(turns: Iterable[Turn]) -> Iterator[Candidate]:
    """One session's turns. The human's words in an unfinished one count once a later turn completes."""
    unfinished: dict[str, Turn] = {}
    for turn in turns:
        if not gate.is_answered(turn):
            unfinished[turn.id] = turn
            continue
        for earlier in _unfinished_at_end(turn.before):
            unfinished.pop(earlier.id, None)
            yield Candidate(_resumed_by(turn, earlier), resumed=True)
        yield from map(Candidate, unfinished.values())
        unfinished.clear()
        yield Candidate(turn)
    yield from map(Candidate, unfinished.values())


def _resumed_by(turn: Turn, unfinished: Turn) -> Turn:
    resumed = unfinished.following(turn.before[: turn.before.index(unfinished)])
    # It was stopped before its session had called any model, so the later turn's was the first to see it.
    if not resumed.provider:
        resumed.provider = turn.provider
        resumed.model = turn.model
    return resumed


def _unfinished_at_end(turns: Sequence[Turn]) -> list[Turn]:
    """Those with a human's words, since the last turn that was answered."""
    since = takewhile(lambda turn: not gate.is_answered(turn), reversed(turns))
    return [turn for turn in since if _is_request(turn)][:_MAX_UNFINISHED][::-1]


def _is_exchange(turn: Turn) -> bool:
    return gate.is_answered(turn) and not gate.is_thanks(turn)


def _is_request(turn: Turn) -> bool:
    return bool(turn.human) and not gate.is_thanks(turn)


def _last(turns: Sequence[Turn], matches: Callable[[Turn], bool]) -> Turn | None:
    return next(filter(matches, reversed(turns)), None)
