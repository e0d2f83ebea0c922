"""The daemon as a launchd agent."""

import os
import plistlib
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePath
from xml.parsers.expat import ExpatError

from distilld.core.home import Home
from distilld.core.system import python_command
from distilld.services.managers.file_service import FileService
from distilld.services.steps import Step, run_command

LABEL = "dev.distilld.daemon"


class LaunchdAgent(FileService):
    def __init__(self, home: Home, suffix: str) -> None:
        self._label = LABEL + suffix
        super().__init__(Path.home() / "Library/LaunchAgents" / f"{self._label}.plist")
        self._domain = f"gui/{os.getuid()}"  # type: ignore[attr-defined, unused-ignore]
        self._log = home.daemon_log

    def _read_environment(self) -> dict[str, str]:
        try:
            return dict(plistlib.loads(self._file.read_bytes()).get("EnvironmentVariables", {}))
        except (ValueError, ExpatError) as error:
            raise self._unreadable(error) from None

    def _text(self, environment: Mapping[str, str]) -> str:
        return agent_text(self._label, python_command("distilld"), environment, self._log)

    def _start(self) -> list[Step]:
        return [
            run_command("launchctl", "enable", f"{self._domain}/{self._label}"),
            run_command("launchctl", "bootstrap", self._domain, str(self._file)),
        ]

    def _stop(self) -> Step:
        return run_command("launchctl", "bootout", self._domain, str(self._file), may_fail=True)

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
