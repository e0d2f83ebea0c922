"""The services for agents."""

from functools import cached_property
from typing import TYPE_CHECKING

from distilld.app.page import PageServices

if TYPE_CHECKING:
    from distilld.services.session_memory import SessionMemory


class AgentServices(PageServices):
    @cached_property
    def session_memory(self) -> "SessionMemory":
        from distilld.services.session_memory import SessionMemory

        return SessionMemory(
            self.recall, self.withheld, self.sessions, self.project_list, lambda: self.status, lambda: self.journal
        )
