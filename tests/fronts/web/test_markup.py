"""Markdown and diffs, as trees for the page."""

import json

import pytest

from distilld.fronts.web import diffs
from distilld.fronts.web.markup import tree


def text_of(nodes, tag=None):
    """All the text or, given a tag, that of each node with it."""
    if tag is None:
        return "".join(node if isinstance(node, str) else text_of(node[2:]) for node in nodes)
    elements = [node for node in nodes if not isinstance(node, str)]
    return [text for node in elements for text in ([text_of(node[2:])] if node[0] == tag else text_of(node[2:], tag))]


def test_markdown_of_any_depth_keeps_its_text():
    for text in ("> " * 15 + "deep", "*a " * 3000 + "deep" + " a*" * 3000, "1. deep\n\n   ---\n\n| a |\n|--:|\n| b |"):
        assert "deep" in json.dumps(tree(text))


@pytest.mark.parametrize(
    "text",
    [
        "Edit __init__.py and _private_.",
        r"It is in C:\Users\me\.config and \\server\share\_new",
        "Lint src/**/*.py and lib/**/*.js, not *.md or *.txt",
        "It takes 2*3*4 seconds, with *args and **kwargs",
        r"Match \d+\.\d+ in &amp; and &copy=1",
        "[db]: 5432",
    ],
)
def test_paths_and_code_outside_backticks_lose_no_character(text):
    assert text_of(tree(text)) == text


def test_stars_still_stress_words_in_both_languages():
    assert text_of(tree("**Never** push. Run it **first**. 以后**一律**用 pnpm"), "strong") == [
        "Never",
        "first",
        "一律",
    ]


@pytest.mark.parametrize(
    ("old", "new", "marks"),
    [
        ("The check is on port 8080.", "The check is on port 8443.", ["8080", "8443"]),
        ("以后一律使用旧仓库。", "以后一律使用新仓库。", ["旧", "新"]),
        ("Alpha", "Something else entirely", []),
    ],
)
def test_a_diff_marks_the_words_or_characters_that_changed(old, new, marks):
    nodes = diffs.tree([" Same.", f"-{old}", f"+{new}"])
    assert text_of(nodes, "mark") == marks
    assert text_of(nodes, "del") == [f"- {old}"]
    assert text_of(nodes, "ins") == [f"+ {new}"]
