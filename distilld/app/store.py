"""The store."""

from functools import cached_property, partial
from pathlib import Path

from distilld.app.base import BaseParts
from distilld.core.outcome import Outcome
from distilld.core.scope import Place
from distilld.dsh.workspaces import workspaces
from distilld.store.store import Store


class StoreParts(BaseParts):
    @cached_property
    def store(self) -> Store:
        opened = partial(workspaces, self.home.dsh)
        return Store(self.home, self.config, self.events, self.redactor, opened, self._outcomes, dry_run=self.dry_run)

    def _outcomes(self) -> list[Outcome]:
        from distilld.pipeline.journal import Journal

        return Journal(self.home, self.events).outcomes() if self.home.journal.exists() else []

    def place(self, cwd: Path | str | None = None) -> Place:
        return self.store.projects.place(cwd or Path.cwd())
