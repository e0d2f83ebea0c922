"""Markdown as a tree of `[tag, attributes, *children]`. The page builds nodes from it and never parses HTML."""

from collections.abc import Iterator
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_SCHEMES = ("http://", "https://", "mailto:")
_MAX_DEPTH = 30


def tree(text: str) -> list[Any]:
    try:
        return list(_children(SyntaxTreeNode(_PARSER.parse(text)), 0))
    except RecursionError:
        return [["pre", {}, text]]


def _children(parent: SyntaxTreeNode, depth: int) -> Iterator[Any]:
    if depth > _MAX_DEPTH:
        raise RecursionError
    for node in parent.children:
        inside = list(_children(node, depth + 1))
        if node.type in ("link", "image"):
            # An image becomes a link: loading it would tell its host that the memory was read.
            target = str(node.attrs.get("href") or node.attrs.get("src") or "")
            attributes = {"href": target, "title": target, "target": "_blank", "rel": "noopener noreferrer"}
            label = inside or [target]
            yield from [["a", attributes, *label]] if target.lower().startswith(_SCHEMES) else label
        elif node.type in ("fence", "code_block"):
            yield ["pre", {"tabindex": 0}, node.content]
        elif node.type == "ordered_list" and inside == [["li", {}]]:
            # A memory that says only "8080." is not a list.
            yield ["p", {}, node.children[0].info + node.markup]
        elif node.type == "softbreak":
            yield ["br", {}]
        elif node.type == "heading":
            # Below the page's own headings.
            yield [f"h{min(int(node.tag[1]) + 2, 6)}", {}, *inside]
        elif node.tag and not node.hidden:
            start = {"start": node.attrs["start"]} if "start" in node.attrs else {}
            yield [node.tag, start, *(inside or filter(None, [node.content]))]
        else:
            yield from inside or [node.content]
