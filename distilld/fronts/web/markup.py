"""Markdown as a tree of `[tag, attributes, *children]`. The page builds nodes from it and never parses HTML."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.tree import SyntaxTreeNode

Tree = list[Any]
Spans = Iterable[tuple[int, int]]

_SCHEMES = ("http://", "https://", "mailto:")
_MAX_DEPTH = 30
# Stars beside a slash, before an extension, or between two letters: `src/**/*.py`, `*.py`, `a*b`.
_STARS_IN_CODE = re.compile(r"(?<=[/\\])\*+|\*++(?=[/\\]|\.[A-Za-z])|(?<=[A-Za-z0-9])\*++(?=[A-Za-z0-9])")


def _emphasis(state: StateInline, silent: bool) -> bool:
    """Notes name files far more often than they stress a word, so `__init__.py` and `*.py` stay as they are."""
    literal = _STARS_IN_CODE.match(state.src, state.pos, state.posMax)
    if not literal:
        return state.src[state.pos] == "*" and emphasis.tokenize(state, silent)
    if not silent:
        state.pending += literal[0]
    state.pos = literal.end()
    return True


_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
# Each of these would drop characters: the backslash of C:\me\.config, `&amp;`, a line such as `[db]: 5432`.
_PARSER.disable(["escape", "entity", "reference"])
_PARSER.inline.ruler.at("emphasis", _emphasis)


def tree(text: str) -> Tree:
    try:
        return list(_children(SyntaxTreeNode(_PARSER.parse(text)), 0))
    except RecursionError:
        return [["pre", {}, text]]


def marked(text: str, spans: Spans) -> Tree:
    """Plain text, with these parts of it marked."""
    pieces: Tree = []
    position = 0
    for start, end in spans:
        pieces += [text[position:start], ["mark", {}, text[start:end]]]
        position = end
    return [piece for piece in (*pieces, text[position:]) if piece]


def highlighted(nodes: Tree, find: Callable[[str], Spans]) -> Tree:
    """A tree, with what `find` finds in its text marked."""
    result: Tree = []
    for node in nodes:
        if isinstance(node, str):
            result += marked(node, find(node))
        else:
            result.append([*node[:2], *highlighted(node[2:], find)])
    return result


def _children(parent: SyntaxTreeNode, depth: int) -> Iterator[Any]:
    if depth > _MAX_DEPTH:
        raise RecursionError
    for node in parent.children:
        yield from _nodes_for(node, list(_children(node, depth + 1)))


def _nodes_for(node: SyntaxTreeNode, inside: Tree) -> Tree:
    match node.type:
        case "link" | "image":
            return _link(str(node.attrs.get("href") or node.attrs.get("src") or ""), inside)
        case "fence" | "code_block":
            return [["pre", {"tabindex": 0}, node.content]]
        case "ordered_list" if inside == [["li", {}]]:
            # A memory that says only "8080." is not a list.
            return [["p", {}, node.children[0].info + node.markup]]
        case "softbreak":
            return [["br", {}]]
        case "heading":
            # Below the page's own headings.
            return [[f"h{min(int(node.tag[1]) + 2, 6)}", {}, *inside]]
    content = inside or [node.content]
    if not node.tag or node.hidden:
        return content
    start = {"start": node.attrs["start"]} if "start" in node.attrs else {}
    return [[node.tag, start, *filter(None, content)]]


def _link(target: str, inside: Tree) -> Tree:
    """An image becomes a link too: loading it would tell its host that the memory was read."""
    label = inside or [target]
    if not target.lower().startswith(_SCHEMES):
        return label
    return [["a", {"href": target, "title": target, "target": "_blank", "rel": "noopener noreferrer"}, *label]]
