"""Masking secrets and `<private>` text."""

import hashlib
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice

from distilld.privacy.secret_context import unannounced_spans
from distilld.privacy.secret_shapes import secret_spans

MASK = "[REDACTED]"
# Raised whenever more is masked than before, so that what was indexed is masked again.
MASKING_VERSION = 1
MAX_ECHOES = 256
_LONGEST_ECHO = 2000

_PRIVATE_TAG = re.compile(r"<(/?)private\s{0,4}>", re.IGNORECASE)
# Numbers, identifiers, and names that do not merely open a sentence.
_TELLING = re.compile(
    r"(?<![\w.@/-])(?:(?=[\w.@/-]{0,200}?(?:\d|\w[_.@/-]\w))\w[\w.@/-]{1,200}\w|(?<=[^.!?\s] )[A-Z]\w{3,200})", re.ASCII
)


def _private_spans(text: str) -> Iterator[tuple[int, int]]:
    """Tags may nest, and one that is never closed hides the rest."""
    depth = start = 0
    for tag in _PRIVATE_TAG.finditer(text):
        if not tag[1]:
            start = start if depth else tag.start()
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                yield start, tag.end()
    if depth:
        yield start, len(text)


class Redactor:
    def __init__(self, known_keys: Callable[[], Iterable[str]] = tuple) -> None:
        self._known_keys = known_keys

    def fingerprint(self) -> str:
        """It changes when the same text may be masked differently: the patterns changed, or a key was added."""
        keys = "\n".join(sorted(filter(None, self._known_keys())))
        return f"{MASKING_VERSION}-{hashlib.sha256(keys.encode(errors='replace')).hexdigest()[:6]}"

    def has_secret(self, text: str) -> bool:
        return any(self._spans(text))

    def mask(self, text: str) -> str:
        return _replace(text, self._spans(text))

    def mask_known(self, text: str) -> str:
        """For text that was masked earlier, perhaps before the user configured one of their keys."""
        return _replace(text, self._known_spans(text))

    def mask_together(self, texts: Sequence[str], earlier: Collection[str] = ()) -> list[str]:
        """Mask parts of one conversation: a secret found in one, or `earlier`, is hidden where another repeats it."""
        spans = [list(self._spans(text)) for text in texts]
        found = (value for text, own in zip(texts, spans, strict=True) for value in _repeatable(text, own))
        echoes = {*earlier, *islice(dict.fromkeys(found), MAX_ECHOES)}
        return [_replace(text, [*own, *_occurrences(text, echoes)]) for text, own in zip(texts, spans, strict=True)]

    def confide(self, earlier: tuple[str, ...], text: str) -> tuple[str, ...]:
        """A session's latest secrets, with what would give away one of `text` if it were said again."""
        found = islice(_repeatable(text, self._spans(text)), MAX_ECHOES)
        return tuple(dict.fromkeys([*earlier, *found]))[-MAX_ECHOES:]

    def _known_spans(self, text: str) -> Iterator[tuple[int, int]]:
        return _occurrences(text, (key for key in self._known_keys() if len(key) >= 8 and not _is_word(key)))

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        yield from _private_spans(text)
        yield from self._known_spans(text)
        yield from secret_spans(text)
        yield from unannounced_spans(text)


def _repeatable(text: str, spans: Iterable[tuple[int, int]]) -> Iterator[str]:
    for start, end in spans:
        value, tags = _PRIVATE_TAG.subn("", text[start:end])
        if tags:
            # The agent has read private text, and seldom repeats it whole.
            parts = (value.strip()[:_LONGEST_ECHO], *_TELLING.findall(value))
            yield from (part for part in parts if len(part.encode(errors="replace")) >= 4)
        elif len(value) >= 4 and not _is_word(value):
            yield value


def _is_word(value: str) -> bool:
    """A password such as `postgres` or `admin`, masked by value, would wipe out that word everywhere."""
    return len(value) <= 8 and value.isascii() and value.isalpha() and value.islower()


def _occurrences(text: str, values: Iterable[str]) -> Iterator[tuple[int, int]]:
    for value in values:
        start = text.find(value)
        while start >= 0:
            yield start, start + len(value)
            start = text.find(value, start + len(value))


def _replace(text: str, spans: Iterable[tuple[int, int]]) -> str:
    pieces, position = [], 0
    for start, end in sorted(spans):
        if start >= position:
            pieces += [text[position:start], MASK]
        position = max(position, end)
    return "".join(pieces) + text[position:]
