"""Recall."""

from functools import cached_property
from typing import TYPE_CHECKING

from distilld.app.distill import DistillParts

if TYPE_CHECKING:
    from distilld.recall.service import Recall
    from distilld.recall.skills import Skills


class RecallParts(DistillParts):
    @cached_property
    def recall(self) -> "Recall":
        from distilld.recall.last_session import LastSession
        from distilld.recall.service import Recall

        return Recall(self.store, self.config, self.events, self.redactor.mask_known, LastSession(self.sessions))

    @cached_property
    def skills(self) -> "Skills":
        from distilld.recall.skills import Skills

        return Skills(self.store, self.config, self.redactor.mask_known)
