import asyncio

import pytest

from distilld.pipeline.backlog import Backlog
from distilld.pipeline.selection import Selection


class Live:
    """The daemon's steps up to the model call, taken one at a time in the test's own process."""

    def __init__(self, app):
        self._app = app
        self.restart()

    def restart(self):
        app = self._app
        self.intake = app.intake(app.journal)
        self.backlog = Backlog(app.journal, app.home.locks, app.withheld.rules, foreground=False)

    def read(self):
        for change in self.intake.changes_in([self._app.home.sessions]):
            self.intake.read(change.path, lambda: None, lambda: None)

    def sent(self):
        """Reads what is new, and returns the excerpts that would go to a model, held ones included."""
        self.read()
        excerpts = []
        for group in self.backlog.groups():
            while pack := self.backlog.claim(group):
                excerpts += pack.turns
                self.backlog.finish(pack, dict.fromkeys(pack.ids, ("nothing", "", [])))
        return excerpts

    def reasons(self):
        self.read()
        return [outcome.reason for outcome in reversed(self._app.journal.outcomes())]


@pytest.fixture
def live(app):
    return Live(app)


@pytest.fixture
def replay(app):
    """Runs a replay in the test's own process, and returns what `--json` would print."""

    def run(*paths, budget=5_000_000, **selection):
        replay = app.replay()
        estimate = replay.estimate(Selection(paths, **selection))
        report = vars(estimate.counts) | asyncio.run(replay.run(estimate, budget))
        replay.close()
        return report

    return run
