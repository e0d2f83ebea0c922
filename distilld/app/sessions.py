"""The index of past turns."""

import sys
from functools import cached_property
from typing import TYPE_CHECKING

from distilld.app.models import ModelParts

if TYPE_CHECKING:
    from distilld.sessions.service import Sessions


class SessionParts(ModelParts):
    @cached_property
    def sessions(self) -> "Sessions":
        from distilld.sessions.service import Sessions

        return Sessions(
            self.home.session_index,
            self.config,
            self.session_roots,
            lambda: self.store.projects,
            self.withheld,
            self.redactor,
            recorded_project=lambda turn_id: self.journal.project_of(turn_id),
            helper_command=[sys.executable, "-P", "-m", "distilld.fronts.index_helper", str(self.home.dsh)],
        )
