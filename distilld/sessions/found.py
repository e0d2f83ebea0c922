"""Who asks about past sessions, and what they are given."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from distilld.core import clock
from distilld.core.text import one_line
from distilld.sessions import words

OPENING_CHARS = 120
_LONGEST_NAME = 48


@dataclass(frozen=True)
class Person:
    """Sees everything."""


@dataclass(frozen=True)
class Agent:
    """Sees its own project's turns that ran on its provider. An MCP client's provider is not known."""

    provider: str = ""


Asker = Person | Agent
PERSON = Person()


def short_session(session: str) -> str:
    """Enough of a session's id to name it. Only a random id is known by its start."""
    random = re.match("(?:session-)?([0-9a-f]{8})", session)
    return random[1] if random else session[:_LONGEST_NAME]


@dataclass
class PastTurn:
    """A turn as the index holds it, with secrets masked."""

    id: str
    session: str
    number: int
    ended: int
    project: str
    provider: str
    reason: str
    human: str
    answer: str
    commands: list[str]
    files: list[str]
    errors: list[str]
    # The terms of the search that found it.
    terms: tuple[str, ...] = field(default=(), repr=False)

    @property
    def short_session(self) -> str:
        return short_session(self.session)

    @property
    def opening(self) -> str:
        return one_line((self.human or self.answer)[: OPENING_CHARS * 8], OPENING_CHARS)

    @property
    def _text(self) -> str:
        """What was asked, then what came of it."""
        outcome = " · ".join(filter(None, [self.answer.replace("```", ""), *self.commands, *self.files, *self.errors]))
        return " » ".join(filter(None, [self.human.replace("```", ""), outcome]))

    @property
    def excerpt(self) -> str:
        """The passage that matches best, on one line."""
        return self._passage[0]

    @property
    def marks(self) -> list[words.Span]:
        """Where the matches are in `excerpt`."""
        return self._passage[1]

    @cached_property
    def _passage(self) -> tuple[str, list[words.Span]]:
        return words.best_passage(self._text, self.terms)

    def as_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "session": self.session,
            "number": self.number,
            "ended": clock.iso(self.ended),
            "project": self.project or None,
            "provider": self.provider,
            "reason": self.reason,
            "opening": self.opening,
            "excerpt": self.excerpt,
            "marks": self.marks,
            "human": self.human,
            "answer": self.answer,
            "commands": self.commands,
            "files": self.files,
            "errors": self.errors,
        }


@dataclass
class SessionHit:
    """A session, with its matching turns, best first. Without a query, with its last turn."""

    session: str
    project: str
    started: int
    ended: int
    turn_count: int
    opening: str
    score: float
    turns: list[PastTurn]

    @property
    def short_session(self) -> str:
        return short_session(self.session)

    def as_json(self) -> dict[str, Any]:
        return {
            "session": self.session,
            "project": self.project or None,
            "started": clock.iso(self.started),
            "ended": clock.iso(self.ended),
            "turn_count": self.turn_count,
            "opening": self.opening,
            "score": round(self.score, 3),
            "turns": [turn.as_json() for turn in self.turns],
        }
