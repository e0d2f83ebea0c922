"""The services for installing."""

from functools import cached_property
from typing import TYPE_CHECKING

from distilld.app.agent import AgentServices

if TYPE_CHECKING:
    from distilld.services.doctor import Doctor
    from distilld.services.install import Installer


class SetupServices(AgentServices):
    @cached_property
    def installer(self) -> "Installer":
        from distilld.services.install import Installer

        return Installer(self.home, self.config, self.redactor.has_secret)

    @cached_property
    def doctor(self) -> "Doctor":
        from distilld.services.doctor import Doctor

        return Doctor(
            self.home,
            self.config,
            self.session_roots,
            self.settings_service,
            self.installer,
            self.store,
            self.project_list,
            lambda: self.status,
            lambda: self.clients(start_dsh=True),
        )
