"""The replay."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from distilld.app.recall import RecallParts
from distilld.pipeline.journal import Journal

if TYPE_CHECKING:
    from distilld.pipeline.admission import Admission
    from distilld.pipeline.pipeline import Pipeline
    from distilld.pipeline.replay import Replay


class PipelineParts(RecallParts):
    def replay(self) -> "Replay":
        """For one replay or retry."""
        from distilld.pipeline.replay import Replay

        journal = self.open_journal()
        return Replay(
            journal,
            self.config,
            self.session_roots,
            partial(self.admission, journal),
            partial(_admission_in_helper, self.home.dsh),
            partial(self._foreground_pipeline, journal),
        )

    def admission(self, journal: Journal, waived: Sequence[str] = ()) -> "Admission":
        from distilld.pipeline.admission import Admission

        return Admission(journal, self.withheld.rules(), self.store.projects, self.redactor, waived)

    def _foreground_pipeline(self, journal: Journal, own_budget: int | None) -> "Pipeline":
        from distilld.pipeline.backlog import Backlog
        from distilld.pipeline.pipeline import Pipeline

        backlog = Backlog(journal, self.home.locks, self.withheld.rules, foreground=True)
        jobs = self.jobs(journal, own_budget, start_dsh=True)
        return Pipeline(backlog, jobs, self.config, self.store.finish_interrupted)


@cache
def _admission_in_helper(dsh_home: Path, waived: tuple[str, ...]) -> "Admission":
    """A helper process of a survey makes parts of its own."""
    parts = PipelineParts(dsh_home, {"model": "builtin"}, dry_run=True)
    return parts.admission(parts.journal, waived)
