"""What keeps the daemon running: a systemd user unit, a launchd agent, or a Windows logon entry."""

import sys
from collections.abc import Callable, Mapping
from typing import Protocol

from distilld.core.home import Home
from distilld.core.text import short_hash
from distilld.services.managers.launchd import LaunchdAgent
from distilld.services.managers.systemd import SystemdUnit
from distilld.services.steps import Step


class Service(Protocol):
    @property
    def location(self) -> str:
        """Where a person would find it."""

    def environment(self) -> dict[str, str] | None:
        """The variables that it was installed with; None if it is not installed."""

    def install(self, environment: Mapping[str, str]) -> list[Step]: ...

    def uninstall(self) -> list[Step]: ...

    def caveat(self) -> str:
        """What would stop it although it is installed, if anything."""


def service_for(home: Home) -> Service:
    """The first DSH home gets the plain name, and each further one a name of its own."""
    make = _kind_of_service()
    plain = make(home, "")
    numbered = make(home, f"-{short_hash(str(home.dsh), 8)}")
    if numbered.environment() is not None:
        return numbered
    if plain.environment() is None or serves(plain, home):
        return plain
    return numbered


def serves(service: Service, home: Home) -> bool:
    environment = service.environment()
    if environment is None:
        return False
    return Home(environment.get("DSH_HOME") or "~/.dsh").dsh == home.dsh


def _kind_of_service() -> Callable[[Home, str], Service]:
    if sys.platform == "win32":
        from distilld.services.managers.windows import LogonEntry

        return LogonEntry
    return LaunchdAgent if sys.platform == "darwin" else SystemdUnit
