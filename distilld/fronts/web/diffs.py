"""A diff as the page shows it: by line, with the words that changed marked."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, groupby

from distilld.core.text import CJK
from distilld.fronts.web.markup import Tree, marked

# Chinese does not show its words, so there each character is compared.
_TOKEN = re.compile(rf"[^\W{CJK}]+|\s+|.")
# Past this, comparing takes seconds.
_MAX_TOKENS = 3000
# Lines that share less than this were replaced rather than edited, and marks would only be noise.
_LEAST_LIKENESS = 0.3

Span = tuple[int, int]


def tree(lines: Sequence[str]) -> Tree:
    """`lines` start with a space, `-` or `+`."""
    nodes: Tree = []
    for is_change, group in groupby(lines, key=lambda line: line[0] != " "):
        if not is_change:
            nodes += [["span", {}, f" {line}"] for line in group]
            continue
        changed = list(group)
        old, new = ([line[1:] for line in changed if line[0] == sign] for sign in "-+")
        old_spans, new_spans = _differences("\n".join(old), "\n".join(new))
        nodes += [*_lines("del", "- ", old, old_spans), *_lines("ins", "+ ", new, new_spans)]
    return nodes


def side_by_side(old: str, new: str) -> tuple[Tree, Tree] | None:
    """Both texts as typed, with what differs marked. None if they have too little in common for that to help."""
    old_spans, new_spans = _differences(old, new)
    if not old_spans:
        return None

    def side(text: str, spans: list[Span]) -> Tree:
        return [["p.typed", {}, *marked(text, [(start, end) for start, end in spans if start < end])]]

    return side(old, old_spans), side(new, new_spans)


def _differences(old: str, new: str) -> tuple[list[Span], list[Span]]:
    before = _TOKEN.findall(old)
    after = _TOKEN.findall(new)
    if len(before) + len(after) > _MAX_TOKENS:
        return [], []
    matcher = SequenceMatcher(str.isspace, before, after, autojunk=False)
    if matcher.ratio() < _LEAST_LIKENESS:
        return [], []
    old_at, new_at = ([0, *accumulate(map(len, tokens))] for tokens in (before, after))
    changes = [change for change in matcher.get_opcodes() if change[0] != "equal"]
    return [(old_at[a], old_at[b]) for _, a, b, _, _ in changes], [(new_at[c], new_at[d]) for *_, c, d in changes]


def _lines(tag: str, sign: str, lines: list[str], spans: list[Span]) -> Iterator[Tree]:
    offset = 0
    for line in lines:
        within = [(max(0, start - offset), min(len(line), end - offset)) for start, end in spans]
        yield [tag, {}, sign, *marked(line, [(start, end) for start, end in within if start < end])]
        offset += len(line) + 1
