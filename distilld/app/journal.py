"""The journal, and what is withheld."""

from functools import cached_property
from typing import TYPE_CHECKING

from distilld.app.store import StoreParts
from distilld.pipeline.journal import Journal

if TYPE_CHECKING:
    from distilld.privacy.withheld import Withheld


class JournalParts(StoreParts):
    _journal: Journal | None = None

    @property
    def journal(self) -> Journal:
        if self._journal is None or not self._journal.db.is_current:
            self._journal = Journal(self.home, self.events, dry_run=self.dry_run)
        return self._journal

    @cached_property
    def withheld(self) -> "Withheld":
        from distilld.config.folders import lies_in
        from distilld.pipeline.choices import choices_in
        from distilld.privacy.withheld import Withheld

        return Withheld(
            self.home.withheld,
            lambda: choices_in(self.config),
            lies_in,
            self.store.projects,
            lambda: self.store.purged().turns,
            dry_run=self.dry_run,
        )
