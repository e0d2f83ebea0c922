"""Plain data for the tests of pure parts."""

from pathlib import Path

from distilld.core import clock
from distilld.core.entry import Entry
from distilld.core.scope import Scope
from distilld.distill.excerpt import Excerpt

PROJECT = Scope("project", Path("private"), Path("shop"))
USER = Scope("user", Path("user"))
TEAMMATES = Scope("project", Path("shared"), Path("shop"), shared=True, writable=False)
MONDAY = clock.parse("2026-03-02T12:00:00")


def stored(body, title="Port", scope=PROJECT, said=100, slug="port", **fields):
    return Entry(scope, slug, title, body, said=said, uid=f"uid of {slug}", version=f"version of {body}", **fields)


def proposed(body, title="Port", said=200, **fields):
    return Entry(PROJECT, "", title, body, said=said, uid="new uid", **fields)


def turn(human, number=1, session="session", answer="Done.", **fields):
    ended = MONDAY + number
    return Excerpt(f"{session}-{number}", number, ended, [], human, answer, "", [], "", session=session, **fields)
