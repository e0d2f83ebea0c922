"""The daemon as a launchd agent."""

import os
import plistlib
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePath
from xml.parsers.expat import ExpatError

from distilld.core.errors import Refused
from distilld.core.home import Home
from distilld.core.system import python_command
from distilld.services.steps import Step, delete_file, run_command, write_file

LABEL = "dev.distilld.daemon"


class LaunchdAgent:
    def __init__(self, home: Home, suffix: str) -> None:
        self._label = LABEL + suffix
        self._file = Path.home() / "Library/LaunchAgents" / f"{self._label}.plist"
        self._domain = f"gui/{os.getuid()}"  # type: ignore[attr-defined, unused-ignore]
        self._log = home.daemon_log

    @property
    def location(self) -> str:
        return str(self._file)

    def environment(self) -> dict[str, str] | None:
        if not self._file.exists():
            return None
        try:
            return dict(plistlib.loads(self._file.read_bytes()).get("EnvironmentVariables", {}))
        except (ValueError, ExpatError) as error:
            raise Refused(f"{self._file} cannot be read ({error}); delete it and run `distilld install`") from None

    def install(self, environment: Mapping[str, str]) -> list[Step]:
        return [
            *self._stop(),
            *write_file(self._file, agent_text(self._label, python_command("distilld"), environment, self._log)),
            run_command("launchctl", "enable", f"{self._domain}/{self._label}"),
            run_command("launchctl", "bootstrap", self._domain, str(self._file)),
        ]

    def uninstall(self) -> list[Step]:
        return [*self._stop(), *delete_file(self._file)]

    def _stop(self) -> list[Step]:
        if not self._file.exists():
            return []
        return [run_command("launchctl", "bootout", self._domain, str(self._file), may_fail=True)]

    def caveat(self) -> str:
        return ""


def agent_text(label: str, command: Sequence[str], environment: Mapping[str, str], log: PurePath) -> str:
    agent = {
        "Label": label,
        "ProgramArguments": list(command),
        "EnvironmentVariables": dict(environment),
        "RunAtLoad": True,
        "KeepAlive": {"SuccessfulExit": False},
        "ProcessType": "Background",
        "Nice": 10,
        "Umask": 0o077,
        "StandardErrorPath": str(log),
    }
    return plistlib.dumps(agent, sort_keys=False).decode()
