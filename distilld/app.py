"""The parts of distilld for one DSH home, each made when it is first needed."""

import time
from collections.abc import Mapping
from pathlib import Path

from .config import Config
from .daemon.journal import Journal
from .dsh.routes import Routes
from .dsh.workspaces import workspaces
from .events.log import EventLog
from .home import Home
from .redact import Redactor
from .settings import Settings
from .store.scope import Place
from .store.store import Store

_KEYS_FRESH_SECONDS = 1.0


class App:
    def __init__(
        self, dsh_home: Path | str | None = None, flags: Mapping[str, object] | None = None, *, dry_run: bool = False
    ) -> None:
        self.home = Home(dsh_home)
        self.config = Config(self.home.config, flags)
        self.events = EventLog(self.home.events)
        self.routes = Routes(self.home.dsh)
        self.redactor = Redactor(self._known_keys)
        self.store = Store(self.home, self.config, self.events, self.redactor, self._workspaces, dry_run=dry_run)
        self._dry_run = dry_run
        self._journal: Journal | None = None
        self._keys: tuple[float, set[str]] = (0, set())

    @property
    def settings(self) -> Settings:
        return self.config.settings

    @property
    def journal(self) -> Journal:
        if self._journal is None or not self._journal.db.is_current:
            self._journal = Journal(self.home, self.events, dry_run=self._dry_run)
        return self._journal

    def place(self, cwd: Path | str | None = None) -> Place:
        return self.store.projects.place(cwd or Path.cwd())

    def session_roots(self) -> list[Path]:
        return [self.home.sessions, *(Path(root).expanduser() for root in self.settings.session_roots if root)]

    def _known_keys(self) -> set[str]:
        # Masking runs on every string, and looking the keys up takes several system calls.
        if time.monotonic() >= self._keys[0]:
            self._keys = time.monotonic() + _KEYS_FRESH_SECONDS, self.routes.known_keys() | {self.settings.api_key}
        return self._keys[1]

    def _workspaces(self) -> list[Path]:
        return workspaces(self.home.dsh)
