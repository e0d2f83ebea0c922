"""The daemon as a systemd user unit."""

import getpass
import os
import re
import shlex
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from distilld.core import files
from distilld.core.errors import Refused
from distilld.core.home import Home
from distilld.core.system import python_command
from distilld.services.managers.file_service import FileService
from distilld.services.steps import Step, run_command


class SystemdUnit(FileService):
    def __init__(self, home: Home, suffix: str) -> None:
        folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
        super().__init__(folder / "systemd/user" / f"distilld{suffix}.service")

    def _read_environment(self) -> dict[str, str]:
        """However the unit has been edited since."""
        lines = re.findall(r"(?m)^\s*Environment\s*=(.*)", files.read_text(self._file))
        try:
            assignments = [word.replace("%%", "%") for line in lines for word in shlex.split(line)]
        except ValueError as error:
            raise self._unreadable(error) from None
        return dict(assignment.partition("=")[::2] for assignment in assignments)

    def _text(self, environment: Mapping[str, str]) -> str:
        return unit_text(python_command("distilld"), environment)

    def _start(self) -> list[Step]:
        return [
            run_command("systemctl", "--user", "daemon-reload"),
            run_command("systemctl", "--user", "enable", "--now", self._file.name),
        ]

    def _stop(self) -> Step:
        return run_command("systemctl", "--user", "disable", "--now", self._file.name, may_fail=True)

    def caveat(self) -> str:
        question = ["loginctl", "show-user", getpass.getuser(), "--property=Linger"]
        try:
            answer = subprocess.run(question, capture_output=True, text=True, timeout=10).stdout
        except (OSError, subprocess.SubprocessError):
            return ""
        if answer.strip() != "Linger=no":
            return ""
        return "the service stops when you log out; `loginctl enable-linger` keeps it running"


def unit_text(command: Sequence[str], environment: Mapping[str, str]) -> str:
    variables = "".join(f"Environment={_quoted(f'{name}={value}')}\n" for name, value in environment.items())
    return f"""\
[Unit]
Description=distilld, long-term memory for DeepSeek Harness

[Service]
Type=notify
ExecStart={" ".join(map(_quoted, command))}
{variables}Restart=on-failure
RestartSec=10
WatchdogSec=120
Nice=10
IOSchedulingClass=best-effort
IOSchedulingPriority=7
UMask=0077
NoNewPrivileges=yes

[Install]
WantedBy=default.target
"""


def _quoted(word: str) -> str:
    if not word.isprintable():
        raise Refused(f"a systemd unit cannot hold {word!r}")
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") + '"'
