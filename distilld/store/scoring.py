"""How much the terms of a text speak for the entries that hold them. An entry is its row in the catalog."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from distilld.core import terms
from distilld.core.entry import Entry
from distilld.store import vocabulary

# What each counts for, beside a plain word in a title.
SYNONYM = 0.7
COMPLETION = 0.5
_EVERYDAY_WORD = 0.5
_PAIR_OF_LETTERS = 0.7
_IN_BODY = 0.55
_ROUGHLY_IN_KEYWORDS = 0.8

_USUAL_BODY_BYTES = 400
# Up to this many keywords count as a title's words do.
_FEW_KEYWORDS = 8
_MANY_KEYWORDS_POWER = 0.3
# Rarity is judged as if there were this many more entries, since a handful says little about it.
_ASSUMED_ENTRIES = 50
# Of entries with one and the same score, those after the first few compete with this share of it.
_FIRST_OF_TIE = 3
_REST_OF_TIE = 0.5
# A word that more entries hold does not tie them together.
RARE_HOLDERS = 30
# An entry that has this share of another's rare words says much the same, and adds nothing to it.
_NEAR_COPY = 0.6


@dataclass
class Form:
    """A term as it is written, or its synonyms, or its completions."""

    term: str
    expression: str
    # About 1 for a word that only one entry holds.
    weight: float
    is_literal: bool = True
    rows: set[int] = field(default_factory=set)
    title_rows: set[int] = field(default_factory=set)
    keyword_rows: set[int] = field(default_factory=set)


@dataclass
class Match:
    entry: Entry
    # What each term of the text adds to the score.
    parts: dict[str, float]
    score: float
    # The score beside that of an entry with all of the text in its title.
    coverage: float
    # Of the best match, how far its score is above the next one's.
    lead: float = 0


def literal(term: str, expression: str) -> Form:
    return Form(term, expression, _wholeness(term) * _commonness(term))


def substitute(term: str, expression: str, share: float) -> Form:
    return Form(term, expression, share * _commonness(term), is_literal=False)


def _wholeness(term: str) -> float:
    return _PAIR_OF_LETTERS if terms.is_pair(term) else 1.0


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
        for row in rows:
            scores[row] += form.weight * _share(form, row, _ROUGHLY_IN_KEYWORDS, _IN_BODY)
    return scores


def _share(form: Form, row: int, in_keywords: float, in_body: float) -> float:
    if row in form.title_rows:
        return 1
    return in_keywords if row in form.keyword_rows else in_body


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
    shares = {row: (_keyword_share(entry), _body_share(entry)) for row, entry in entries.items()}
    parts: dict[int, dict[str, float]] = {row: {} for row in entries}
    for form in forms:
        for row in form.rows.intersection(entries):
            worth = form.weight * _share(form, row, *shares[row])
            parts[row][form.term] = max(worth, parts[row].get(form.term, 0))
    possible = sum(form.weight for form in forms if form.is_literal)
    scores = {row: sum(parts[row].values()) for row in entries}
    found = [Match(entry, parts[row], scores[row], scores[row] / possible) for row, entry in entries.items()]
    found.sort(key=lambda match: (-round(match.score, 6), -match.entry.said, match.entry.slug))
    if found:
        found[0].lead = found[0].score - sum(match.score for match in found[1:2])
    return found


def kinship(holders: Mapping[str, Collection[int]], entries: int) -> dict[int, float]:
    """Given the holders of one entry's words, how much of the rare ones each other entry has: about 1 for each."""
    shared: dict[int, float] = defaultdict(float)
    whole = 0.0
    for term, rows in holders.items():
        if len(rows) <= RARE_HOLDERS:
            weight = _wholeness(term) * rarity(len(rows), entries) ** 2
            whole += weight
            for row in rows:
                shared[row] += weight
    return {row: score for row, score in shared.items() if score < whole * _NEAR_COPY}


def _keyword_share(entry: Entry) -> float:
    """A few tags say what an entry is about. The distiller's dozens also guess at what it may be needed for."""
    count = " ".join(entry.keywords).count(" ") + 1
    return math.pow(_FEW_KEYWORDS / max(count, _FEW_KEYWORDS), _MANY_KEYWORDS_POWER)


def _body_share(entry: Entry) -> float:
    """A long body holds any word more readily."""
    return _IN_BODY / (0.8 + 0.2 * math.sqrt(len(entry.body.encode()) / _USUAL_BODY_BYTES))
