"""Entries so alike that they may be one topic."""

from distilld.core import terms
from distilld.core.entry import Entry


def _stems(text: str) -> set[str]:
    return {term[:5] if term.isalpha() else term for term in (t.removesuffix("s") for t in terms.content_terms(text))}


def _overlap(first: set[str], second: set[str]) -> float:
    return 2 * len(first & second) / (len(first) + len(second) or 1)


def are_twins(first: Entry, second: Entry) -> bool:
    """Generous, because fusion may still answer that the topics differ."""
    if terms.wording(first.title) == terms.wording(second.title):
        return True
    # "Shard 1 owner" and "Shard 2 owner" are two topics.
    numbered = [{t for t in terms.every_term(e.title) if any(map(str.isdigit, t))} for e in (first, second)]
    if numbered[0] - numbered[1] and numbered[1] - numbered[0]:
        return False
    titles = _overlap(_stems(first.title), _stems(second.title))
    wholes = _overlap(*(_stems(f"{e.title} {e.body[:1000]} {' '.join(e.keywords)}") for e in (first, second)))
    return wholes >= 0.6 or (titles >= 0.5 and wholes >= 0.4) or (titles >= 0.75 and wholes >= 0.25)
