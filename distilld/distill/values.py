"""Values that a change replaced. These patterns only choose which other notes the model is asked about."""

import re
from collections.abc import Iterable, Sequence

from distilld.core import terms

# A port is a value apart from its host.
_TOKEN = re.compile(r"[A-Za-z0-9]+(?:(?!:[0-9]{4,5}\b)[._/:@-]+[A-Za-z0-9]+)*", re.ASCII)
_SENTENCE_END = re.compile(r"(?<=[^0-9][.;!?])\s|[\n。；！]")
MAX_VALUES = 4


def holds_any(text: str, values: Sequence[str]) -> bool:
    """`8443` is in "port 8443." and in 端口8443, but not in `18443`, and `npm` is not in `pnpm`."""
    for value in values:
        after = "[0-9]" if value[-1:].isdigit() else "[A-Za-z0-9]"
        if re.search(rf"(?<![A-Za-z0-9]){re.escape(value)}(?!{after})", text, re.IGNORECASE):
            return True
    return False


def without(texts: Iterable[str], values: Sequence[str]) -> list[str]:
    return [text for text in texts if not holds_any(text, values)]


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def dropped_values(before: str, after: str) -> list[str]:
    """Numbers and names that a rewrite left out. A plain word counts only if nothing else went."""
    remaining = {token.casefold() for token in _TOKEN.findall(after)}
    gone = [token for token in dict.fromkeys(_TOKEN.findall(before)) if token.casefold() not in remaining]
    gone = [token for token in gone if len(token) > 1 and terms.content_terms(token.replace(".", ""))]
    if len(gone) == 1:
        return gone
    return [token for token in gone if not token.isalpha()][:MAX_VALUES]
