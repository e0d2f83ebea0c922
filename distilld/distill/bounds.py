"""How large a note may become, however often it is fused."""

import re
from collections.abc import Iterable
from itertools import zip_longest

from distilld.core import terms
from distilld.core.text import CJK, one_line

KEYWORDS_A_SCRIPT = 40
NOTE_WORDS = 120
PROCEDURE_WORDS = 400
_AMENDMENT_WORDS = 30

_CHINESE = re.compile(f"[{CJK}]")
_STEP = re.compile(r"(?:^|\s)\d{1,2}(?:[.)]\s|[、）])")


def has_chinese(text: str) -> bool:
    return _CHINESE.search(text) is not None


def bounded_keywords(keywords: Iterable[str]) -> list[str]:
    """Chinese and other keywords each have their own room, so that neither crowds out the other."""
    distinct = {keyword.casefold(): keyword for keyword in map(one_line, keywords) if keyword}.values()
    chinese = [keyword for keyword in distinct if has_chinese(keyword)]
    others = [keyword for keyword in distinct if not has_chinese(keyword)]
    return others[:KEYWORDS_A_SCRIPT] + chinese[:KEYWORDS_A_SCRIPT]


def joined_keywords(first: Iterable[str], second: Iterable[str]) -> list[str]:
    """From each list in turn, so that both are still found."""
    return bounded_keywords(keyword for pair in zip_longest(first, second, fillvalue="") for keyword in pair)


def has_outgrown(fused: str, older: str, newer: str) -> bool:
    """Whether a fusion piled two notes up past the limit. A note that was long already may still be amended."""
    limit = PROCEDURE_WORDS if len(_STEP.findall(fused)) >= 3 else NOTE_WORDS
    longer = max(_words(older), _words(newer))
    is_amended = not set(terms.every_term(older)) <= set(terms.every_term(fused))
    if is_amended:
        # Refusing it for a few words would leave the old value standing.
        longer += min(_words(older), _words(newer), _AMENDMENT_WORDS)
    return _words(fused) > max(limit, longer)


def _words(text: str) -> float:
    rest, characters = _CHINESE.subn(" ", text)
    return len(rest.split()) + characters / 2
