"""Distilling."""

from typing import TYPE_CHECKING

from distilld.app.sessions import SessionParts

if TYPE_CHECKING:
    from distilld.pipeline.job import Jobs
    from distilld.pipeline.journal import Journal


class DistillParts(SessionParts):
    def jobs(self, journal: "Journal", own_budget: int | None = None, *, start_dsh: bool = False) -> "Jobs":
        """For one run of the daemon or a replay. Without `own_budget`, the daily one applies."""
        from distilld.pipeline.distillers import DailyAccount, Distillers, ReplayAccount
        from distilld.pipeline.job import Jobs

        account = DailyAccount(journal, self.config) if own_budget is None else ReplayAccount(journal, own_budget)
        distillers = Distillers(self.clients(start_dsh=start_dsh), account, self.config, self.redactor, self.store)
        return Jobs(distillers, self.store, self.redactor)
