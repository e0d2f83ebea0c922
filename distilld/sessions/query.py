"""A question, as the clauses that a turn can match."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time
from itertools import pairwise

from distilld.core import clock
from distilld.core.errors import Refused
from distilld.core.terms import content_terms, every_term, is_cjk
from distilld.sessions import words
from distilld.sessions.periods import Mention, split_dates

MAX_QUERY_CHARS = 10_000
_MAX_TERMS = 32
_MAX_DATES = 4
# Two terms that follow each other in the query, and stand close together in the turn.
_PAIR_WEIGHT = 0.25
# A date as it was typed, standing in the turn's text.
_SPELLED_DATE_WEIGHT = 0.5
# What happened on one day is often talked about in the week that follows.
_TOLD_WITHIN = 7 * clock.DAY

# These words shape a question, and its answer seldom has them.
_FRAMING = re.compile(
    r"(?i)\b(?:(?:what|which) (?:kind|type|sort)s? of|how (?:many(?: times)?|long(?: ago)?|often)"
    r"|what happened|mention(?:ed|s)?|according to)\b|是什么原因|什么时候|多久"
)
# People ask "did we break" about a turn that says "broke", and stemming does not join these.
_IRREGULAR = """
    begin began begun, break broke broken, bring brought, build built, buy bought, catch caught, child children,
    choose chose chosen, come came, draw drew drawn, drink drank, drive drove driven, eat ate eaten, fall fell fallen,
    feel felt, fight fought, find found, fly flew flown, forget forgot forgotten, freeze froze frozen, give gave given,
    grow grew grown, hang hung, hear heard, hide hid hidden, hold held, index indices, keep kept, lead led,
    learn learnt, leave left, lose lost, mean meant, meet met, overwrite overwrote overwritten, pay paid,
    rebuild rebuilt, rewrite rewrote rewritten, ride rode, run ran, say said, see saw seen, sell sold, send sent,
    shoot shot, sing sang sung, sleep slept, speak spoke spoken, spend spent, stick stuck, swim swam,
    take took taken, teach taught, think thought, throw threw thrown, wear wore worn, win won, write wrote written
"""
_FORMS = {form: tuple(forms) for forms in map(str.split, _IRREGULAR.split(",")) for form in forms}


@dataclass(frozen=True)
class Word:
    """Any of a word's forms."""

    forms: tuple[str, ...]
    weight: float = 1.0


@dataclass(frozen=True)
class Phrase:
    """These words in a row."""

    text: str
    weight: float = 1.0


@dataclass(frozen=True)
class Pair:
    first: Word
    second: Word
    weight: float = _PAIR_WEIGHT


@dataclass(frozen=True)
class Period:
    """The turn ended within one of these spans of time."""

    spans: tuple[tuple[int, int], ...]
    weight: float = 1.0
    # It raises a session that matches otherwise, and finds none by itself.
    only_favours: bool = False


Clause = Word | Phrase | Pair | Period


@dataclass(frozen=True)
class Query:
    clauses: tuple[Clause, ...]
    # What to highlight.
    terms: tuple[str, ...]


def parse(text: str, today: date) -> Query:
    if len(text) > MAX_QUERY_CHARS:
        raise Refused(f"the query has {len(text):,} characters; the limit is {MAX_QUERY_CHARS:,}")
    undated, mentions = split_dates(unicodedata.normalize("NFKC", text), today)
    terms = _terms_in(undated, has_dates=bool(mentions))
    clauses: list[Clause] = [*map(_clause_for, terms)]
    clauses += _pairs_among(clauses)
    for mention in mentions[:_MAX_DATES]:
        clauses += _clauses_for_date(mention)
    forms = [form for term in terms for form in _FORMS.get(term, [term])]
    return Query(tuple(dict.fromkeys(clauses)), tuple(forms))


def _terms_in(text: str, *, has_dates: bool) -> list[str]:
    terms = content_terms(_FRAMING.sub(" ", text))
    if not terms and not has_dates:
        terms = every_term(text)
    return [term for term in terms if term not in words.NOT_INDEXED][:_MAX_TERMS]


def _pairs_among(clauses: list[Clause]) -> list[Pair]:
    return [Pair(a, b) for a, b in pairwise(clauses) if isinstance(a, Word) and isinstance(b, Word)]


def _clause_for(term: str) -> Word | Phrase:
    if is_cjk(term):
        return Phrase(term)
    return Word(_FORMS.get(term, (term,)))


def _clauses_for_date(mention: Mention) -> Iterator[Clause]:
    spans = tuple((_midnight(first), _midnight(after)) for first, after in mention.periods)
    yield Period(spans)
    yield Period(tuple((start - clock.DAY, end + _TOLD_WITHIN) for start, end in spans), only_favours=True)
    yield Phrase(mention.text, _SPELLED_DATE_WEIGHT)


def _midnight(day: date) -> int:
    return int(datetime.combine(day, time()).timestamp() * 1000)


def terms_of(text: str) -> tuple[str, ...]:
    """What a search for `text` highlights."""
    return parse(text, date.today()).terms


def start_of(text: str) -> int:
    """When a date, an age such as `7d`, or a period such as "last week" begins."""
    try:
        return clock.parse_past(text)
    except Refused:
        rest, mentions = split_dates(text, date.today())
        begun = [first for mention in mentions for first, _ in mention.periods if first <= date.today()]
        if rest.strip() or not begun:
            raise Refused(f'{text!r} is not clear as a time; write YYYY-MM-DD, 12h, 7d or "last week"') from None
        return _midnight(max(begun))
