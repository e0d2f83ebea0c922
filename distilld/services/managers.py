"""The daemon as a systemd user unit or a launchd agent."""

import os
import plistlib
import re
import shlex
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.parsers.expat import ExpatError

from distilld.core import files
from distilld.core.errors import Refused

UNIT = "distilld.service"
LABEL = "dev.distilld.daemon"


@dataclass
class Service:
    file: Path
    text: str
    # Commands in order. A failure of those in `stop` only means that nothing was running.
    start: list[list[str]]
    stop: list[list[str]]


def service(command: Sequence[str], environment: Mapping[str, str], log: Path) -> Service:
    if sys.platform == "darwin":
        file, domain = Path.home() / "Library/LaunchAgents" / f"{LABEL}.plist", f"gui/{os.getuid()}"
        start = [["launchctl", "enable", f"{domain}/{LABEL}"], ["launchctl", "bootstrap", domain, str(file)]]
        return Service(
            file, launchd_agent(command, environment, log), start, [["launchctl", "bootout", domain, str(file)]]
        )
    file = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "systemd/user" / UNIT
    systemctl = ["systemctl", "--user"]
    start = [[*systemctl, "daemon-reload"], [*systemctl, "enable", "--now", UNIT]]
    return Service(file, systemd_unit(command, environment), start, [[*systemctl, "disable", "--now", UNIT]])


def environment_in(file: Path) -> dict[str, str]:
    """The variables that an installed unit or agent sets, however it has been edited or reformatted since."""
    try:
        if file.suffix == ".plist":
            return dict(plistlib.loads(file.read_bytes()).get("EnvironmentVariables", {}))
        lines = re.findall(r"(?m)^\s*Environment\s*=(.*)", files.read_text(file))
        return dict(word.replace("%%", "%").partition("=")[::2] for line in lines for word in shlex.split(line))
    except (ValueError, ExpatError) as error:
        raise Refused(f"{file} cannot be read ({error}); `distilld install` writes it anew") from None


def systemd_unit(command: Sequence[str], environment: Mapping[str, str]) -> str:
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


def launchd_agent(command: Sequence[str], environment: Mapping[str, str], log: Path) -> str:
    agent = {
        "Label": LABEL,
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
