"""The ways to a model."""

from functools import cached_property
from typing import TYPE_CHECKING

from distilld.app.journal import JournalParts

if TYPE_CHECKING:
    from distilld.llm.clients import Clients
    from distilld.llm.router import Router


class ModelParts(JournalParts):
    @cached_property
    def router(self) -> "Router":
        from distilld.dsh.mailbox import Mailbox
        from distilld.llm.router import Router

        return Router(lambda: self.settings, self.routes, Mailbox(self.home.relay))

    def clients(self, *, start_dsh: bool = False) -> "Clients":
        """For one run of the daemon or a command. With `start_dsh`, a call that needs DSH may start one."""
        from distilld.dsh.headless import Headless
        from distilld.dsh.mailbox import Mailbox
        from distilld.llm.clients import Clients

        mailbox = Mailbox(self.home.relay)
        headless = Headless(self.home.dsh, mailbox) if start_dsh else None
        return Clients(self.router, mailbox, self.redactor.mask, headless)
