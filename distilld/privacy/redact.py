"""Masking secrets and `<private>` text."""

import hashlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice

from distilld.privacy import private_text, secret_answers, secret_names
from distilld.privacy.scanning import WINDOW, Pause, Scanner, Span
from distilld.privacy.secret_context import unannounced_spans
from distilld.privacy.secret_shapes import SHAPES

MASK = "[REDACTED]"
# Raised whenever the same text would be masked differently, so that what was indexed is masked again.
MASKING_VERSION = 8
MAX_ECHOES = 256
_LONGEST_ECHO = 2000
# A shorter key is masked only where it is a word of its own.
_DISTINCTIVE_LENGTH = 8

_SCANNER = Scanner(
    [
        (private_text.CUES, private_text.find),
        (secret_names.CUES, secret_names.find),
        *((shape.cues, shape.find) for shape in SHAPES),
    ]
)


def _no_pause() -> None:
    pass


class Redactor:
    def __init__(self, known_keys: Callable[[], Iterable[str]] = tuple) -> None:
        self._known_keys = known_keys

    def fingerprint(self) -> str:
        """It changes when the same text may be masked differently: the patterns changed, or a key was added."""
        keys = "\n".join(sorted(filter(None, self._known_keys())))
        return f"{MASKING_VERSION}-{hashlib.sha256(keys.encode(errors='replace')).hexdigest()[:6]}"

    def has_secret(self, text: str) -> bool:
        return any(self._spans(text))

    def mask(self, text: str, pause: Pause = _no_pause) -> str:
        return _replace(text, self._spans(text, pause))

    def mask_known(self, text: str) -> str:
        """For text that was masked earlier, perhaps before the user configured one of their keys."""
        return _replace(text, self._known_spans(text))

    def mask_together(self, texts: Sequence[str], earlier: Collection[str] = (), pause: Pause = _no_pause) -> list[str]:
        """Mask parts of one conversation: a secret found in one, or `earlier`, is hidden where another repeats it."""
        spans = [list(self._spans(text, pause)) for text in texts]
        found = (value for text, own in zip(texts, spans, strict=True) for value in _repeatable(text, own))
        echoes = {*earlier, *islice(dict.fromkeys(found), MAX_ECHOES)}
        return [
            _replace(text, [*own, *_occurrences(text, echoes, pause)]) for text, own in zip(texts, spans, strict=True)
        ]

    def track_secrets(
        self, earlier: tuple[str, ...], text: str, pause: Pause = _no_pause, *, was_asked: bool = False
    ) -> tuple[str, ...]:
        """A session's latest secrets, with what would give away one of `text` if it were said again.

        `was_asked` says that `text` answers a question for which `asks_for_a_secret` holds.
        """
        found = list(islice(_repeatable(text, self._spans(text, pause)), MAX_ECHOES))
        if was_asked:
            found += filter(_can_be_masked_by_value, secret_answers.secrets_in(text))
        return tuple(dict.fromkeys([*earlier, *found]))[-MAX_ECHOES:]

    def _known_spans(self, text: str) -> Iterator[Span]:
        for key in self._known_keys():
            if key in text and _is_distinctive(key):
                yield from _whole_occurrences(text, key)

    def _spans(self, text: str, pause: Pause = _no_pause) -> Iterator[Span]:
        if text:
            yield from self._known_spans(text)
            yield from _SCANNER.spans(text, pause)
            yield from unannounced_spans(text, pause)


def mask_values(text: str, values: Iterable[str]) -> str:
    """For text that is about these credentials, such as a server's refusal. Their shape does not matter."""
    return _replace(text, [span for value in values if value for span in _whole_occurrences(text, value)])


def _repeatable(text: str, spans: Iterable[Span]) -> Iterator[str]:
    for start, end in spans:
        value = text[start:end]
        if private_text.is_private(value):
            yield from (part[:_LONGEST_ECHO] for part in private_text.revealing_parts(value))
        elif _can_be_masked_by_value(value):
            yield value[:_LONGEST_ECHO]


def _can_be_masked_by_value(value: str) -> bool:
    return len(value) >= 4 and not _is_word(value)


def _is_word(value: str) -> bool:
    """A password such as `postgres` or `admin`, masked by value, would wipe out that word everywhere."""
    return len(value) <= 8 and value.isascii() and value.isalpha() and value.islower()


def _is_distinctive(key: str) -> bool:
    """Local servers are given keys such as `ollama`, `EMPTY` and `1234`, which are also ordinary text."""
    if len(key) >= _DISTINCTIVE_LENGTH:
        return not _is_word(key)
    return len(key) >= 4 and not key.isalpha() and not key.isdigit()


def _whole_occurrences(text: str, key: str) -> Iterator[Span]:
    for start, end in _occurrences(text, [key], _no_pause):
        neighbours = text[max(0, start - 1) : start] + text[end : end + 1]
        if len(key) >= _DISTINCTIVE_LENGTH or not any(c.isascii() and c.isalnum() for c in neighbours):
            yield start, end


def _occurrences(text: str, values: Iterable[str], pause: Pause) -> Iterator[Span]:
    for value in values:
        if len(text) > WINDOW:
            pause()
        start = text.find(value)
        while start >= 0:
            yield start, start + len(value)
            start = text.find(value, start + len(value))


def _replace(text: str, spans: Iterable[Span]) -> str:
    pieces = []
    position = 0
    for start, end in sorted(spans):
        if start >= position:
            pieces += [text[position:start], MASK]
        position = max(position, end)
    return "".join(pieces) + text[position:]
