"""The journal, and what is withheld."""

from distilld.app.store import StoreParts
from distilld.pipeline.journal import Journal


class JournalParts(StoreParts):
    _journal: Journal | None = None

    @property
    def journal(self) -> Journal:
        if self._journal is None or not self._journal.db.is_current:
            self._journal = Journal(self.home, self.events, dry_run=self.dry_run)
        return self._journal
