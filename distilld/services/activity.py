"""What became of recent turns, and what they cost."""

import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

from distilld.config.layers import Config
from distilld.core.errors import NotFound, Refused
from distilld.core.outcome import LEFT_TO_REPLAY, Outcome
from distilld.core.scope import Place
from distilld.distill import gate
from distilld.pipeline.journal import Journal
from distilld.sessions.service import Sessions

_SESSION_PREFIX = "session-"
_INDEXING_SECONDS = 1.0


class Activity:
    def __init__(
        self,
        journal: Callable[[], Journal],
        config: Config,
        sessions: Sessions,
        sweep: Callable[[], object],
    ) -> None:
        self._journal = journal
        self._config = config
        self._sessions = sessions
        self._sweep = sweep

    def turns(
        self,
        limit: int = 30,
        *,
        session: str | None = None,
        state: str | None = None,
        place: Place | None = None,
        ids: Collection[str] | None = None,
    ) -> list[dict[str, Any]]:
        """Newest first."""
        self._sweep()
        outcomes = self._journal().outcomes(
            limit,
            session=self.session_named(session) if session else None,
            state=state,
            project=(place.private.project or "") if place else None,
            ids=ids,
        )
        turns = [outcome.describe() | {"can_distill": _can_distill(outcome)} for outcome in outcomes]
        return self.with_openings(turns)

    def with_openings(self, turns: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """Each turn with its opening words, which are empty if it is not in the session index."""
        ids = [turn["id"] for turn in turns]
        openings = self._sessions.openings(ids)
        if len(openings) < len(ids):
            deadline = time.monotonic() + _INDEXING_SECONDS
            # What became of a turn is worth showing even when the disk is too full to index it.
            with suppress(OSError, sqlite3.Error):
                self._sessions.catch_up(lambda: time.monotonic() > deadline)
            openings = self._sessions.openings(ids)
        return [turn | {"opening": openings.get(turn["id"], "")} for turn in turns]

    def session_named(self, name: str) -> str:
        """By its id or the start of it, with or without DSH's "session-". A name that matches none is left as it is."""
        journal = self._journal()
        matches = journal.sessions_starting(name) or journal.sessions_starting(_SESSION_PREFIX + name)
        if name in matches or not matches:
            return name
        if len(matches) > 1:
            raise Refused(f"{len(matches):,} sessions start with {name!r}, such as {matches[0]} and {matches[1]}")
        return matches[0]

    def turn_named(self, session: str, number: int) -> str:
        """Returns its id."""
        for outcome in self._journal().outcomes(session=self.session_named(session)):
            if outcome.turn == number:
                return outcome.id
        raise NotFound(f"no turn {number} of a session {session!r} is recorded; `distilld turns` lists them")

    def counts(self) -> dict[str, int]:
        counts = Counter[str]()
        for row in self._journal().tally():
            counts[row.state] += row.turns
        return dict(counts)

    def spending(self, days: int) -> dict[str, Any]:
        return {"days": self._journal().spending(days), "budget": self._config.settings.daily_token_budget}


def _can_distill(outcome: Outcome) -> bool:
    """Whether it was skipped for a reason that a person may set aside by naming it."""
    return outcome.reason == LEFT_TO_REPLAY or gate.is_unfinished_reason(outcome.reason)
