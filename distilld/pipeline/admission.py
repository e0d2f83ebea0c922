"""From a turn in a log to a row in the journal."""

import os
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from distilld.app import App
from distilld.core.scope import Place
from distilld.core.text import one_line
from distilld.core.turn import Turn
from distilld.distill import gate
from distilld.distill.excerpt import excerpt_of
from distilld.dsh.reader import Cursor, LogReader
from distilld.pipeline.journal import Arrival

IGNORED = "in an ignored project"
# A transaction takes this many turns, which bounds both memory and the wait of other processes.
BATCH_TURNS = 200


def was_off(setting: str) -> str:
    return f"{setting} was off"


def reader_of(app: App, log: str, cursor: Cursor | None = None, *, to_send: bool = False) -> LogReader:
    """Only turns that are read `to_send` know their session's earlier secrets, which take time to find."""
    confide = app.redactor.confide if to_send else lambda *_: ()
    return LogReader(Path(log), gate.asks_for_input, cursor, lambda cwd: app.settings.ignores(cwd), confide)


class Admission:
    """Made for one pass over some logs: it remembers the settings, and which project each directory is in."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._ignores = lru_cache(1024)(app.settings.ignores)
        self._exists = lru_cache(1024)(os.path.exists)
        self.place = lru_cache(1024)(self._place)

    def _place(self, cwd: str) -> Place:
        return self._app.store.projects.place(cwd, own_session=False)

    def place_of(self, turn: Turn) -> Place:
        """Once a worktree is removed, only the journal knows which project it belonged to."""
        recorded = not self._exists(turn.cwd) and self._app.journal.project_of(turn.id)
        return self.place(recorded or turn.cwd)

    def _roots(self, turn: Turn) -> set[Path | None]:
        return {self.place_of(turn).root, *(self.place(directory).root for directory in turn.visited)}

    def _is_ignored(self, turn: Turn) -> bool:
        return self._ignores(turn.cwd, *turn.visited, *self._roots(turn))

    def obstacle(self, turn: Turn) -> str:
        """Why the turn is not sent; empty if it is."""
        if self._is_ignored(turn):
            return IGNORED
        return gate.ineligible(turn) or (gate.PLEASANTRY if gate.is_pleasantry(turn) else "")

    def arrival(self, turn: Turn, obstacle: str) -> Arrival:
        place = self.place_of(turn)
        arrival = Arrival.of(turn, place.private.project or "")
        if obstacle:
            return replace(arrival, state="skipped", reason=one_line(obstacle, 80), cwd="")
        turn.context = [
            earlier
            for earlier in turn.context
            if self.place_of(earlier).root == place.root
            and not self._is_ignored(earlier)
            and self._app.journal.state_of(earlier.id)[1] not in (IGNORED, was_off("enabled"))
        ]
        excerpt = excerpt_of(turn, place, self._app.redactor)
        if any(self._roots(exchange) - {place.root, None} for exchange in (*turn.context, turn)):
            excerpt.only_about = place.private.label
        return replace(arrival, chars=excerpt.chars, excerpt=excerpt.dumps())
