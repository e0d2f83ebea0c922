"""Answers from the index, for one view of it."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass

from distilld.core.errors import NotFound, Refused
from distilld.sessions.found import PastTurn, SessionHit
from distilld.sessions.index import Index
from distilld.sessions.matching import matches_for
from distilld.sessions.query import Query
from distilld.sessions.ranking import Corpus, Ranked
from distilld.sessions.record import Record
from distilld.sessions.stretch import POSITION_BITS, Setting, Stretch

_SHORTEST_NAME = 6
# How far back from a session's end to look for a turn that is more than thanks.
_CLOSING_TURNS = 4


@dataclass
class Reading:
    """Use it within a transaction, so that `corpus` and `index` agree."""

    index: Index
    corpus: Corpus
    project_of: Callable[[Setting], str]

    def best(self, query: Query, limit: int, only: Collection[int] | None) -> list[SessionHit]:
        matches = matches_for(self.index, query.clauses, self.corpus.stretches, only)
        if not query.terms:
            # Only a date was asked for, which every turn from then matches equally well.
            return self.latest(limit, {key for each in matches if not each.only_favours for key in each.keys})
        return [self._hit(found, query.terms) for found in self.corpus.rank(matches, limit)]

    def latest(self, limit: int, only: Collection[int] | None = None) -> list[SessionHit]:
        newest: dict[str, Ranked] = {}
        for stretch in sorted(self.corpus.stretches.values(), key=_recency, reverse=True):
            if len(newest) == limit:
                break
            keys = [key for key in stretch.turn_keys() if only is None or key in only]
            if keys and stretch.setting.session not in newest:
                closing = keys[-_CLOSING_TURNS:]
                last = _substantial(closing, self.index.records(closing))[-1]
                newest[stretch.setting.session] = Ranked(stretch, 0, [last])
        return [self._hit(found) for found in newest.values()]

    def around(self, name: str, number: int | None, neighbours: int) -> list[PastTurn]:
        """`name` is a turn's id, or names a session."""
        named = self._visible(self.index.keys_of([name]))
        session = self._stretch_of(named[0]).setting.session if named else self._session_named(name)
        # A copy of a log repeats its turns, so each number is taken once.
        by_number = {n: key for each in self.corpus.sessions[session] for key, n in self.index.numbers_in(each).items()}
        if named:
            number = self.index.records(named[:1])[named[0]].number
        numbers = sorted(by_number)
        if number is not None and number not in by_number:
            raise NotFound(f"no turn {number} of that session is indexed; its last is {numbers[-1]}")
        middle = len(numbers) - 1 if number is None else numbers.index(number)
        return self.turns([by_number[n] for n in numbers[max(0, middle - neighbours) : middle + neighbours + 1]])

    def turns(self, keys: list[int]) -> list[PastTurn]:
        records = self.index.records(keys)
        return [self._turn(key, records[key], ()) for key in keys]

    def _session_named(self, name: str) -> str:
        if name in self.corpus.sessions:
            return name
        bare = {session: session.removeprefix("session-") for session in self.corpus.sessions}
        start = name.removeprefix("session-")
        fitting = [session for session in bare if bare[session] == start]
        if not fitting and len(name) >= _SHORTEST_NAME:
            fitting = [session for session in bare if bare[session].startswith(start)]
        if len(fitting) > 1:
            raise Refused(f"more than one session starts with {name!r}; give more of its id")
        if not fitting:
            raise NotFound(f"no session or turn {name!r} is indexed")
        return fitting[0]

    def _hit(self, found: Ranked, terms: tuple[str, ...] = ()) -> SessionHit:
        setting = found.stretch.setting
        stretches = self.corpus.sessions[setting.session]
        first = stretches[0].turn_keys()[0]
        records = self.index.records([first, *found.keys])
        return SessionHit(
            session=setting.session,
            project=self.project_of(setting),
            started=min(stretch.started for stretch in stretches),
            ended=max(stretch.ended for stretch in stretches),
            turn_count=sum(stretch.turn_count for stretch in stretches),
            opening=self._turn(first, records[first], ()).opening,
            score=found.score,
            turns=[self._turn(key, records[key], terms) for key in _substantial(found.keys, records)],
        )

    def _turn(self, key: int, record: Record, terms: tuple[str, ...]) -> PastTurn:
        setting = self._stretch_of(key).setting
        return PastTurn(
            id=record.id,
            session=setting.session,
            number=record.number,
            ended=record.ended,
            project=self.project_of(setting),
            provider=setting.provider,
            reason=record.reason,
            human=record.human,
            answer=record.answer,
            commands=record.commands,
            files=record.files,
            errors=record.errors,
            terms=terms,
        )

    def _visible(self, keys: Iterable[int]) -> list[int]:
        return [key for key in keys if key >> POSITION_BITS in self.corpus.stretches]

    def _stretch_of(self, key: int) -> Stretch:
        return self.corpus.stretches[key >> POSITION_BITS]


def _substantial(keys: list[int], records: Mapping[int, Record]) -> list[int]:
    """Without the turns that are only small talk, unless all are."""
    return [key for key in keys if not records[key].is_small_talk] or keys


def _recency(stretch: Stretch) -> tuple[int, int]:
    return stretch.ended, stretch.id
