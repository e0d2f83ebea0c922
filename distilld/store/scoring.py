"""How much the terms of a text speak for the entries that hold them. An entry is its row in the catalog."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from distilld.core import terms
from distilld.core.entry import Entry
from distilld.store import vocabulary

# What each counts for, beside a plain word in a title or among keywords.
SYNONYM = 0.7
COMPLETION = 0.5
_EVERYDAY_WORD = 0.35
_PAIR_OF_LETTERS = 0.7
_IN_BODY = 0.55

_USUAL_BODY_BYTES = 400
# Rarity is judged as if there were this many more entries, since a handful says little about it.
_ASSUMED_ENTRIES = 50
# Of entries with one and the same score, those after the first few compete with this share of it.
_FIRST_OF_TIE = 3
_REST_OF_TIE = 0.5


@dataclass
class Form:
    """A term as it is written, or its synonyms, or its completions."""

    term: str
    expression: str
    # About 1 for a word that only one entry holds.
    weight: float
    is_literal: bool = True
    rows: set[int] = field(default_factory=set)
    # Those that have it in their title or keywords.
    head_rows: set[int] = field(default_factory=set)


@dataclass
class Match:
    entry: Entry
    # What each term of the text adds to the score.
    parts: dict[str, float]
    score: float
    # The score beside that of an entry with all of the text in its title.
    coverage: float


def literal(term: str, expression: str) -> Form:
    weight = _PAIR_OF_LETTERS if terms.is_pair(term) else 1.0
    return Form(term, expression, weight * _commonness(term))


def substitute(term: str, expression: str, share: float) -> Form:
    return Form(term, expression, share * _commonness(term), is_literal=False)


def _commonness(term: str) -> float:
    return _EVERYDAY_WORD if vocabulary.is_everyday(term) else 1.0


def rarity(holders: int, entries: int) -> float:
    entries = max(entries, holders) + _ASSUMED_ENTRIES
    return math.log(entries / max(holders, 1)) / math.log(entries)


def without_inflections(forms: list[Form]) -> list[Form]:
    """Words such as test and tests have the same holders, and count once."""
    first: dict[tuple[str, int], str] = {}
    for form in forms:
        if form.is_literal:
            first.setdefault((vocabulary.root(form.term), len(form.rows)), form.term)
    kept = set(first.values())
    return [form for form in forms if form.term in kept]


def rough_scores(forms: list[Form]) -> dict[int, float]:
    """Without regard to an entry's length, which is not known until it is read."""
    literal_rows = {form.term: form.rows for form in forms if form.is_literal}
    scores: dict[int, float] = defaultdict(float)
    for form in forms:
        rows = form.rows if form.is_literal else form.rows - literal_rows[form.term]
        in_body = form.weight * _IN_BODY
        for row in rows:
            scores[row] += form.weight if row in form.head_rows else in_body
    return scores


def shortlist(scores: dict[int, float], count: int) -> list[tuple[list[int], int]]:
    """Groups of rows that tie, each with how many of the `count` places it gets.

    A crowd of entries that match alike makes way for those that match in another way.
    """
    sizes = Counter(scores.values())
    claims = [
        (score if place < _FIRST_OF_TIE else score * _REST_OF_TIE, score)
        for score in sorted(sizes, reverse=True)[:count]
        for place in range(min(sizes[score], count))
    ]
    places = Counter(score for _, score in sorted(claims, reverse=True)[:count])
    tied = defaultdict(list)
    for row, score in scores.items():
        if score in places:
            tied[score].append(row)
    return [(rows, places[score]) for score, rows in tied.items()]


def matches(forms: list[Form], entries: dict[int, Entry]) -> list[Match]:
    """Best first. A term counts by the best of its forms."""
    in_body = {row: _body_share(entry) for row, entry in entries.items()}
    parts: dict[int, dict[str, float]] = {row: {} for row in entries}
    for form in forms:
        for row in form.rows.intersection(entries):
            worth = form.weight if row in form.head_rows else form.weight * in_body[row]
            parts[row][form.term] = max(worth, parts[row].get(form.term, 0))
    possible = sum(form.weight for form in forms if form.is_literal)
    scores = {row: sum(parts[row].values()) for row in entries}
    found = [Match(entry, parts[row], scores[row], scores[row] / possible) for row, entry in entries.items()]
    return sorted(found, key=lambda match: (-round(match.score, 6), -match.entry.said, match.entry.slug))


def _body_share(entry: Entry) -> float:
    """A long body holds any word more readily."""
    return _IN_BODY / (0.8 + 0.2 * math.sqrt(len(entry.body.encode()) / _USUAL_BODY_BYTES))
