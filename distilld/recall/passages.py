"""Shortening text without cutting inside a command or a URL."""

import re

from distilld.core import terms
from distilld.core.text import one_line

# What must stay together: a fenced block, code in backticks, a URL, or a line's continuation.
_WHOLE = r"```.*?(?:```|\Z)|~~~.*?(?:~~~|\Z)|`[^`\n]*`|\w+://[^\s，。]+|\\\n"
# A passage ends at a line's end or a sentence's. In a command, a full stop is not followed by a capital.
_PIECES = re.compile(rf"{_WHOLE}|(?P<end>\n  |(?<=\w[.!?]) (?=[A-Z])|[。！？])", re.DOTALL)
_WEIGHED_PIECES = 2000


def _pieces(text: str) -> list[str]:
    ends = [found.end() for found in _PIECES.finditer(text) if found["end"]]
    return [text[start:end] for start, end in zip([0, *ends], [*ends, len(text)], strict=True)]


def best(text: str, limit: int, subject: str) -> str:
    """The run of whole lines and sentences, within `limit`, that holds most of the subject's words."""
    pieces = _pieces(text)[:_WEIGHED_PIECES]
    wanted = terms.content_terms(subject[:2000])[:32]
    holders = [{number for number, piece in enumerate(map(str.lower, pieces)) if term in piece} for term in wanted]
    # A word that is all over the note does not say where to look.
    worth = [sum(1 / len(held) for held in holders if number in held) for number in range(len(pieces))]
    chosen = (0, 0)
    most = -1.0
    end = 0
    for start in range(len(pieces)):
        end = max(end, start)
        size = sum(map(len, pieces[start:end]))
        while end < len(pieces) and size + len(pieces[end]) <= limit:
            size += len(pieces[end])
            end += 1
        # The middle counts again, so that a match comes with what stands before and after it.
        margin = (end - start) // 4
        held = sum(worth[start:end]) + sum(worth[start + margin : end - margin]) / 10
        if end > start and held > most + 0.01:
            chosen = (start, end)
            most = held
    return "".join(pieces[slice(*chosen)]).strip()


def _before_last_word(cut: str) -> str:
    """Text that was cut by its length, less the word, URL or code in which the cut fell."""
    if cut.count("`") % 2:
        return cut.rpartition("`")[0].rstrip()
    return re.sub(r"[!-~]*…$", "", cut).rstrip()


def opening(text: str, limit: int) -> str:
    """The start of a text, on one line and within `limit`."""
    line = one_line(text[: limit * 4], limit)
    return f"{_before_last_word(line)}…" if line.endswith("…") else line
