"""The parts that every other one stands on."""

from collections.abc import Mapping
from pathlib import Path

from distilld.config.layers import Config
from distilld.config.settings import Settings
from distilld.core.home import Home
from distilld.dsh.known_keys import KnownKeys
from distilld.dsh.routes import Routes
from distilld.events.log import EventLog
from distilld.privacy.redact import Redactor


class BaseParts:
    def __init__(
        self, dsh_home: Path | str | None = None, flags: Mapping[str, object] | None = None, *, dry_run: bool = False
    ) -> None:
        self.home = Home(dsh_home)
        self.config = Config(self.home.config, flags)
        self.events = EventLog(self.home.events)
        self.routes = Routes(self.home.dsh)
        self.redactor = Redactor(KnownKeys(self.config, self.routes.configuration))
        self.dry_run = dry_run

    @property
    def settings(self) -> Settings:
        return self.config.settings

    def session_roots(self) -> list[Path]:
        return [self.home.sessions, *(Path(root).expanduser() for root in self.settings.session_roots if root)]
