"""The parts that every other one stands on."""

import time
from collections.abc import Mapping
from pathlib import Path

from distilld.config.layers import Config
from distilld.config.settings import Settings
from distilld.core.home import Home
from distilld.core.route import credentials_in
from distilld.dsh.routes import Routes
from distilld.events.log import EventLog
from distilld.privacy.redact import Redactor

_KEYS_FRESH_SECONDS = 1.0


class BaseParts:
    def __init__(
        self, dsh_home: Path | str | None = None, flags: Mapping[str, object] | None = None, *, dry_run: bool = False
    ) -> None:
        self.home = Home(dsh_home)
        self.config = Config(self.home.config, flags)
        self.events = EventLog(self.home.events)
        self.routes = Routes(self.home.dsh)
        self.redactor = Redactor(self._known_keys)
        self.dry_run = dry_run
        self._keys: set[str] = set()
        self._keys_expire = 0.0

    @property
    def settings(self) -> Settings:
        return self.config.settings

    def session_roots(self) -> list[Path]:
        return [self.home.sessions, *(Path(root).expanduser() for root in self.settings.session_roots if root)]

    def _known_keys(self) -> set[str]:
        # Masking runs on every string, and looking the keys up takes several system calls.
        if time.monotonic() >= self._keys_expire:
            settings = self.settings
            own = {settings.api_key, *credentials_in(settings.base_url)}
            self._keys = (own | self.routes.configuration.known_keys()) - {""}
            self._keys_expire = time.monotonic() + _KEYS_FRESH_SECONDS
        return self._keys
