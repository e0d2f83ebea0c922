"""The services for settings and browsing."""

import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from distilld.app.activity import ActivityServices

if TYPE_CHECKING:
    from distilld.services.browsing import Browsing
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

    @cached_property
    def browsing(self) -> "Browsing":
        from distilld.dsh.workspaces import workspaces
        from distilld.services.browsing import Browsing

        def directories_in_use() -> list[Path | str]:
            ignored = [os.path.expanduser(folder) for folder in self.settings.ignored_projects]
            return [*workspaces(self.home.dsh), *self.sessions.projects(), *filter(os.path.isdir, ignored)]

        return Browsing(self.store, self.memories, directories_in_use)
