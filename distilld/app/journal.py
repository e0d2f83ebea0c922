"""The journal, and what is withheld."""

from contextlib import closing
from functools import cached_property
from typing import TYPE_CHECKING

from distilld.app.store import StoreParts
from distilld.pipeline.journal import Journal

if TYPE_CHECKING:
    from distilld.privacy.periods import Period
    from distilld.privacy.withheld import Withheld


class JournalParts(StoreParts):
    _journal: Journal | None = None

    @property
    def journal(self) -> Journal:
        if self._journal is None or not self._journal.db.is_current:
            self._journal = self.open_journal()
        return self._journal

    def open_journal(self) -> Journal:
        return Journal(self.home, self.events, dry_run=self.dry_run)

    @cached_property
    def withheld(self) -> "Withheld":
        from distilld.config.folders import lies_in
        from distilld.pipeline.withholding import choices_in
        from distilld.privacy.withheld import Withheld

        return Withheld(
            self.home.withheld,
            lambda: choices_in(self.config),
            lies_in,
            self.store.projects,
            lambda: self.store.purged().turns,
            self._inherited_periods,
            dry_run=self.dry_run,
        )

    def _inherited_periods(self) -> "list[Period]":
        from distilld.pipeline.withholding import periods_in

        if not self.home.journal.exists():
            return []
        with closing(self.open_journal()) as journal:
            return list(periods_in(journal))
