"""How much a prompt calls for each of the notes that share words with it."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from distilld.core import terms
from distilld.core.entry import Entry
from distilld.recall import files
from distilld.recall.view import View
from distilld.store.search import Match
from distilld.store.vocabulary import is_everyday

# The figures here were chosen on the tuning set of `benchmarks.recall`.
_CANDIDATES, _TASK_TERMS = 30, 200
# A note that matches by just the words that a better one did adds less.
_REPEAT, _LEAST_REPEAT = 0.75, 0.4
# The best few matches bring the notes that belong with them, which gain a share of their score.
_LEADERS = 3
_COMPANION_SHARE, _NEIGHBOUR_SHARE = 0.55, 0.3
_COMPANIONS, _NEIGHBOURS, _READ_OF_SESSION = 5, 20, 30
_SUBJECT_WORDS, _SAME_SUBJECT_SCORE = 8, 2.0
_NAMED_FILE_SCORE = 1.0
# A project's few long conventions bear on most tasks, whatever words the task is put in.
_CONVENTIONS, _CONVENTION_SCORE = 8, 0.3
_LONG_CHARS = 300
_RULE_FACTOR = 1.3
_LENGTH_POWER, _USUAL_BYTES, _MOST_BYTES = 0.2, 200, 1500
# Shares of the best score.
_GOOD_SHARE, _WEAK_SHARE = 0.5, 0.15
_LEAST_GOOD = 0.5

# For later prompts.
_LATER_CANDIDATES, _LATER_WHOLE = 20, 3
_STRONG, _STRONG_SHARE = 0.86, 0.75
_PLAUSIBLE, _PLAUSIBLE_SHARE = 0.5, 0.5


@dataclass
class Ranking:
    """Best first."""

    likely: list[Entry] = field(default_factory=list)
    possible: list[Entry] = field(default_factory=list)
    remote: list[Entry] = field(default_factory=list)


class _Claims:
    """Each note's claim to the room, from all that speaks for it."""

    def __init__(self) -> None:
        self._entries: dict[str, Entry] = {}
        self._scores: dict[str, float] = {}

    def add(self, entry: Entry, score: float) -> None:
        self._entries[entry.uid] = entry
        self._scores[entry.uid] = self._scores.get(entry.uid, 0) + score

    def best_first(self) -> list[tuple[Entry, float]]:
        weighed = [(entry, self._scores[uid] * _weight(entry)) for uid, entry in self._entries.items()]
        return sorted(weighed, key=lambda claim: -claim[1])


def _weight(entry: Entry) -> float:
    """A task is likelier to go against a rule than against a fact, and against a long rule than a short one."""
    size = min(max(len(entry.body.encode()), _USUAL_BYTES), _MOST_BYTES)
    weight = math.pow(size / _USUAL_BYTES, _LENGTH_POWER)
    return weight * _RULE_FACTOR if _is_rule(entry) else weight


def _is_rule(entry: Entry) -> bool:
    return entry.category in ("decision", "preference") or entry.quoted


def for_task(view: View) -> Ranking:
    """For a first prompt, where there is room to spare and a missing rule is what costs."""
    prompt, claims = view.step.prompt, _Claims()
    found = view.matches(prompt, _CANDIDATES, most_terms=_TASK_TERMS)
    matches = [match for match in found if view.applies(match.entry) or is_strong(match)]
    for entry, score in _without_repeats(matches):
        claims.add(entry, score)
    for entry in files.notes_about(view, files.named_in(prompt)[:5])[:_COMPANIONS]:
        claims.add(entry, _NAMED_FILE_SCORE)
    leaders = [(entry, score / _weight(entry)) for entry, score in claims.best_first()[:_LEADERS]]
    if not leaders:
        return Ranking()
    for entry, score in _belonging_with(view, leaders):
        if view.applies(entry):
            claims.add(entry, score)
    ranked = claims.best_first()
    # Nothing that came by association goes before the best match itself.
    ranked.sort(key=lambda claim: claim[0].uid != leaders[0][0].uid)
    good, weak = max(ranked[0][1] * _GOOD_SHARE, _LEAST_GOOD), ranked[0][1] * _WEAK_SHARE
    return Ranking(
        likely=[entry for entry, score in ranked if score >= good],
        possible=[entry for entry, score in ranked if weak <= score < good],
        remote=[entry for entry, score in ranked if score < weak],
    )


def _without_repeats(matches: list[Match]) -> Iterator[tuple[Entry, float]]:
    seen = Counter[tuple[str, ...]]()
    for match in matches:
        words = tuple(match.parts)
        yield match.entry, match.score * max(_REPEAT ** seen[words], _LEAST_REPEAT)
        seen[words] += 1


def _belonging_with(view: View, leaders: list[tuple[Entry, float]]) -> Iterator[tuple[Entry, float]]:
    for leader, score in leaders:
        yield from ((entry, score * _COMPANION_SHARE * tie) for entry, tie in _companions(view, leader))
    best = leaders[0][1]
    for entry, likeness in _neighbours(view, [leader for leader, _ in leaders]):
        yield entry, best * _NEIGHBOUR_SHARE * likeness
    for entry in _conventions(view):
        yield entry, min(best, 1) * _CONVENTION_SCORE


def _conventions(view: View) -> list[Entry]:
    """The long notes if they are few, or else the long rules if those are."""
    long = [entry for entry in view.entries.longer_than(_LONG_CHARS, _CONVENTIONS * 3) if entry.category != "topic"]
    rules = list(filter(_is_rule, long))
    if len(long) <= _CONVENTIONS:
        return long
    return rules if len(rules) <= _CONVENTIONS and len(long) < _CONVENTIONS * 3 else []


def _companions(view: View, leader: Entry) -> Iterable[tuple[Entry, float]]:
    """Notes from the same conversation or about the same file, each with the strength of that tie."""
    groups = [view.entries.from_session(leader.session, _READ_OF_SESSION)]
    groups += [files.notes_about(view, [source]) for source in files.named_in(" ".join(leader.sources))[:2]]
    companions = {}
    for group in sorted(groups, key=len, reverse=True):
        others = [entry for entry in group if entry.uid != leader.uid]
        # Where there are many, each tie is weaker, and those said at about the same time are taken.
        for entry in sorted(others, key=lambda entry: abs(entry.said - leader.said))[:_COMPANIONS]:
            companions[entry.uid] = entry, min(1, _COMPANIONS / len(others))
    return companions.values()


def _neighbours(view: View, leaders: list[Entry]) -> Iterator[tuple[Entry, float]]:
    """Notes on the leaders' subjects, each with a likeness of up to 1. They need share no word with the prompt."""
    subject = " ".join(word for leader in leaders for word in _subject(leader))
    titles = {leader.title for leader in leaders}
    matches = [match for match in view.matches(subject, _NEIGHBOURS, synonyms=False) if match.entry.title not in titles]
    for entry, score in _without_repeats(matches):
        yield entry, min(score / _SAME_SUBJECT_SCORE, 1)


def _subject(entry: Entry) -> list[str]:
    words = terms.content_terms(f"{entry.title} {entry.body[:300]}")
    return [word for word in words if not is_everyday(word)][:_SUBJECT_WORDS]


def is_strong(match: Match) -> bool:
    """One shared word, however rare, is often chance, unless it is all that the prompt says."""
    rarest = max(match.parts.values())
    return match.score - rarest / 2 + match.coverage / 2 >= _STRONG


def for_later_prompt(view: View) -> Ranking:
    """Adding text to every prompt does harm, so here a note must earn its place."""
    matches = view.matches(view.step.prompt, _LATER_CANDIDATES)
    if not matches:
        return Ranking()
    best = matches[0].score
    strong = [match.entry for match in matches if is_strong(match) and match.score >= best * _STRONG_SHARE]
    claims = _Claims()
    for entry, score in _without_repeats(matches):
        if view.applies(entry):
            claims.add(entry, score)
    least = max(_PLAUSIBLE, best * _PLAUSIBLE_SHARE)
    return Ranking(strong[:_LATER_WHOLE], [entry for entry, score in claims.best_first() if score >= least])
