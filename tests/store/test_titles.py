"""Saving replaces a note only under the same title."""

import pytest


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Flag -v", "Flag -V"),
        ("Option --force", "Option --FORCE"),
        ("Deploy to prod ✅", "Deploy to prod ❌"),
        (".env file", "env file"),
        (".env", "env"),
        ("दिन", "दान"),
        ("résumé", "resume"),
        ("C++ style", "C style"),
        ("Size in b", "Size in B"),
        ("x²", "x2"),
        ("src/App.tsx", "src/app.tsx"),
        ("http_proxy", "HTTP_PROXY"),
        ("Node >= 18", "Node < 18"),
        ("the rapist", "therapist"),
    ],
)
def test_different_titles_are_different_memories(shelf, first, second):
    shelf.save(first, "One")
    shelf.save(second, "Two")
    assert sorted(shelf.bodies().values()) == ["One", "Two"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Staging port", "staging  PORT "),
        ("Staging port", "staging-port"),
        ("Pre-commit hooks (API)", "pre-commit Hooks (api)"),
        ("Redis 端口", "redis端口"),
        ("ＡＰＩ（测试）", "api(测试)"),
        ("Café", "cafe\u0301"),
        ("Порт", "порт"),
    ],
)
def test_spacing_width_and_the_case_of_words_do_not_count(shelf, first, second):
    shelf.save(first, "One")
    shelf.save(second, "Two")
    assert list(shelf.bodies().values()) == ["Two"]
