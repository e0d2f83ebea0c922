"""Notes' claims to the room in a message."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator

from distilld.core import terms
from distilld.core.entry import Entry
from distilld.store.scoring import Match

Claim = tuple[Entry, float]

_REPEAT_FACTOR = 0.75
_LEAST_REPEAT_FACTOR = 0.4
_RULE_FACTOR = 1.3
_LENGTH_POWER = 0.2
_SHORT_BYTES = 200
_LONG_BYTES = 1500
_COMPARED_CHARS = 150
_COPY_SHARE = 0.75
# Seldom do more fit, so the rest are not worth comparing.
_NOTES_IN_A_DIGEST = 24


def is_rule(entry: Entry) -> bool:
    return entry.category in ("decision", "preference") or entry.quoted


def importance(entry: Entry) -> float:
    """A task is likelier to go against a rule than against a fact, and against a long rule than a short one."""
    size = min(max(len(entry.body.encode()), _SHORT_BYTES), _LONG_BYTES)
    by_length = math.pow(size / _SHORT_BYTES, _LENGTH_POWER)
    return by_length * _RULE_FACTOR if is_rule(entry) else by_length


def without_repeats(matches: Iterable[Match]) -> Iterator[Claim]:
    """A note that matches by just the words that a better one did adds less."""
    seen = Counter[frozenset[str]]()
    for match in matches:
        words = frozenset(match.parts)
        yield match.entry, match.score * max(_REPEAT_FACTOR ** seen[words], _LEAST_REPEAT_FACTOR)
        seen[words] += 1


def copies_last(entries: list[Entry], after: list[Entry]) -> list[Entry]:
    """Notes that say much the same as an earlier one, as one rule for several services does, wait for the others."""
    said = [_opening_words(entry) for entry in after[:_NOTES_IN_A_DIGEST]]
    firsts = []
    copies = []
    for entry in entries:
        if len(said) >= _NOTES_IN_A_DIGEST:
            break
        words = _opening_words(entry)
        if any(len(words & earlier) > len(words) * _COPY_SHARE for earlier in said):
            copies.append(entry)
        else:
            firsts.append(entry)
            said.append(words)
    uncompared = entries[len(firsts) + len(copies) :]
    return firsts + uncompared + copies


def _opening_words(entry: Entry) -> set[str]:
    return set(terms.every_term(entry.body[:_COMPARED_CHARS]))


def totalled(claims: Iterable[Claim]) -> list[Claim]:
    """One for each note, weighed by its importance. Best first and, of notes with one title, the later first."""
    entries = {}
    totals: dict[str, float] = {}
    for entry, score in claims:
        entries[entry.uid] = entry
        totals[entry.uid] = totals.get(entry.uid, 0) + score * importance(entry)
    by_title: dict[str, float] = {}
    for uid, total in totals.items():
        by_title[entries[uid].title] = max(total, by_title.get(entries[uid].title, 0))
    weighed = [(entry, by_title[entry.title]) for entry in entries.values()]
    return sorted(weighed, key=lambda claim: (-claim[1], -claim[0].last_said))
