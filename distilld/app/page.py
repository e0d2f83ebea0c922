"""The services for settings and browsing."""

from functools import cached_property
from typing import TYPE_CHECKING

from distilld.app.activity import ActivityServices

if TYPE_CHECKING:
    from distilld.services.settings import SettingsService


class PageServices(ActivityServices):
    @cached_property
    def settings_service(self) -> "SettingsService":
        from distilld.services.settings import SettingsService

        return SettingsService(
            self.config,
            self.redactor,
            daemon_overrides=lambda: self.status.daemon().get("overrides", {}),
            note_withheld=lambda: self.withheld.observe(),
            update_index=lambda: self.sessions.drop_withheld(),
        )
