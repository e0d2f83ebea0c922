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
from distilld.services.steps import Step, delete_file, run_command, write_file


class SystemdUnit:
    def __init__(self, home: Home, suffix: str) -> None:
        folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
        self._file = folder / "systemd/user" / f"distilld{suffix}.service"

    @property
    def location(self) -> str:
        return str(self._file)

    def environment(self) -> dict[str, str] | None:
        """However the unit has been edited since."""
        if not self._file.exists():
            return None
        lines = re.findall(r"(?m)^\s*Environment\s*=(.*)", files.read_text(self._file))
        try:
            assignments = [word.replace("%%", "%") for line in lines for word in shlex.split(line)]
        except ValueError as error:
            raise Refused(f"{self._file} cannot be read ({error}); delete it and run `distilld install`") from None
        return dict(assignment.partition("=")[::2] for assignment in assignments)

    def install(self, environment: Mapping[str, str]) -> list[Step]:
        return [
            *self._stop(),
            *write_file(self._file, unit_text(python_command("distilld"), environment)),
            run_command("systemctl", "--user", "daemon-reload"),
            run_command("systemctl", "--user", "enable", "--now", self._file.name),
        ]

    def uninstall(self) -> list[Step]:
        return [*self._stop(), *delete_file(self._file)]

    def _stop(self) -> list[Step]:
        if not self._file.exists():
            return []
        return [run_command("systemctl", "--user", "disable", "--now", self._file.name, may_fail=True)]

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
