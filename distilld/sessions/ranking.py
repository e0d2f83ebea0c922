"""Which sessions answer a query best.

A session's score is the sum of three BM25 scores: of its best turn, of its best two turns in a row (an answer often
follows its subject by a turn), and of the whole. All three come from one list of matching turns for each clause.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from math import log

from distilld.sessions.stretch import MAX_TURNS, POSITION_BITS, Stretch

# BM25's k1 and b: how soon repeats stop counting, and how much length counts against a text.
_SATURATION = 1.2
_LENGTH_EFFECT = 0.75
# So many more stretches than were asked for are scored in full.
_SPARE_CANDIDATES = 20
_TURNS_SHOWN = 3


@dataclass(frozen=True)
class Matches:
    """For one clause: the key of each matching turn, once for each time that it matches."""

    keys: Sequence[int]
    weight: float
    only_favours: bool = False


@dataclass(frozen=True)
class Ranked:
    stretch: Stretch
    score: float
    # Its best turns, best first.
    keys: list[int]


class Corpus:
    """The stretches that one asker may see. Rarity is judged among these alone, so other projects change nothing."""

    def __init__(self, stretches: Collection[Stretch]) -> None:
        self.stretches = {stretch.id: stretch for stretch in stretches}
        self.sessions: dict[str, list[Stretch]] = defaultdict(list)
        for stretch in stretches:
            self.sessions[stretch.setting.session].append(stretch)
        self.turn_count = sum(stretch.turn_count for stretch in stretches)
        word_count = sum(stretch.word_count for stretch in stretches)
        self._usual_turn = word_count / max(1, self.turn_count)
        self._damping = {stretch.id: _damping(stretch.word_count, word_count / len(stretches)) for stretch in stretches}

    def rank(self, clauses: Sequence[Matches], limit: int) -> list[Ranked]:
        """The best stretch of each of the best sessions. Of two that are equal, the later comes first."""
        wholes = self._whole_scores(clauses)
        counts = [Counter(clause.keys) for clause in clauses]
        weights = [
            clause.weight * _rarity(len(count), self.turn_count) for clause, count in zip(clauses, counts, strict=True)
        ]
        candidates = self._candidates(wholes, counts, weights, limit + _SPARE_CANDIDATES)
        kept = [{key: n for key, n in count.items() if key >> POSITION_BITS in candidates} for count in counts]
        turns = _by_stretch(self._turn_scores(kept, weights))
        windows = _by_stretch(self._window_scores(kept, weights))
        ranked = []
        for number in candidates:
            best = heapq.nlargest(_TURNS_SHOWN, turns[number])
            score = best[0][0] + max(windows[number])[0] + wholes[number]
            ranked.append(Ranked(self.stretches[number], score, [key for _, key in best]))
        ranked.sort(key=lambda found: (found.score, found.stretch.ended), reverse=True)
        by_session: dict[str, Ranked] = {}
        for found in ranked:
            by_session.setdefault(found.stretch.setting.session, found)
        return list(by_session.values())[:limit]

    def _whole_scores(self, clauses: Sequence[Matches]) -> dict[int, float]:
        scores: dict[int, float] = defaultdict(float)
        damping = self._damping
        for clause in sorted(clauses, key=lambda clause: clause.only_favours):
            counts = Counter([key >> POSITION_BITS for key in clause.keys])
            weight = clause.weight * _rarity(len(counts), len(self.stretches))
            for number in counts.keys() & scores.keys() if clause.only_favours else counts:
                scores[number] += weight * counts[number] / (counts[number] + damping[number])
        return scores

    def _candidates(
        self, wholes: Mapping[int, float], counts: Sequence[Mapping[int, int]], weights: Sequence[float], wanted: int
    ) -> set[int]:
        """The best as wholes, and those with the most promising turns: one turn is easily lost in a long session."""
        if len(wholes) <= wanted:
            return set(wholes)
        promise: dict[int, float] = defaultdict(float)
        for count, weight in zip(counts, weights, strict=True):
            for key in count:
                promise[key] += weight
        by_turn = (key >> POSITION_BITS for key in sorted(promise, key=promise.__getitem__, reverse=True)[:wanted])
        candidates = wholes.keys() & by_turn
        sessions = set()
        for number in sorted(wholes, key=wholes.__getitem__, reverse=True):
            candidates.add(number)
            sessions.add(self.stretches[number].setting.session)
            if len(sessions) == wanted:
                break
        return candidates

    def _turn_scores(self, counts: Sequence[Mapping[int, int]], weights: Sequence[float]) -> dict[int, float]:
        damping = {key: _damping(self._words_in(key, 1), self._usual_turn) for key in set().union(*counts)}
        return _bm25(counts, weights, damping)

    def _window_scores(self, counts: Sequence[Mapping[int, int]], weights: Sequence[float]) -> dict[int, float]:
        """By the key of the first of the two turns."""
        summed = []
        for count in counts:
            window = dict(count)
            for key, number in count.items():
                if key & MAX_TURNS:
                    window[key - 1] = window.get(key - 1, 0) + number
            summed.append(window)
        damping = {key: _damping(self._words_in(key, 2), 2 * self._usual_turn) for key in set().union(*summed)}
        return _bm25(summed, weights, damping)

    def _words_in(self, key: int, turns: int) -> int:
        position = key & MAX_TURNS
        return sum(self.stretches[key >> POSITION_BITS].lengths[position : position + turns])


def _rarity(matching: int, total: int) -> float:
    return log(1 + (total - matching + 0.5) / (matching + 0.5))


def _damping(length: int, usual: float) -> float:
    return _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * length / usual)


def _bm25(
    counts: Sequence[Mapping[int, int]], weights: Sequence[float], damping: Mapping[int, float]
) -> dict[int, float]:
    scores = dict.fromkeys(damping, 0.0)
    for count, weight in zip(counts, weights, strict=True):
        for key, number in count.items():
            scores[key] += weight * number / (number + damping[key])
    return scores


def _by_stretch(scores: Mapping[int, float]) -> dict[int, list[tuple[float, int]]]:
    grouped = defaultdict(list)
    for key, score in scores.items():
        grouped[key >> POSITION_BITS].append((score, key))
    return grouped
