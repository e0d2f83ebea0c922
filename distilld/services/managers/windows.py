"""The daemon as an entry in the user's `Run` key, which needs no administrator. It starts the supervisor."""

import json
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from distilld.core import system
from distilld.core.errors import Refused
from distilld.core.home import Home
from distilld.core.system import python_command
from distilld.services import supervisor
from distilld.services.steps import Step, delete_file, write_file

assert sys.platform == "win32"

import winreg  # noqa: E402

RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
# Windows passes over a longer command without a word.
_LONGEST_COMMAND = 260


class LogonEntry:
    def __init__(self, home: Home, suffix: str) -> None:
        self._home = home
        self._name = f"distilld{suffix}"

    @property
    def location(self) -> str:
        return f"HKCU\\{RUN_KEY}\\{self._name}"

    def environment(self) -> dict[str, str] | None:
        try:
            with winreg.OpenKey(winreg.HKEY_CURRENT_USER, RUN_KEY) as key:
                line: str = winreg.QueryValueEx(key, self._name)[0]
        except FileNotFoundError:
            return None
        served = line.rpartition(" distilld.supervisor ")[2].strip('"')
        return supervisor.environment_of(Home(served))

    def install(self, environment: Mapping[str, str]) -> list[Step]:
        python, *arguments = python_command("distilld.supervisor")
        # pythonw opens no console window.
        command = [str(Path(python).with_name("pythonw.exe")), *arguments, str(self._home.dsh)]
        line = system.shell_line(command)
        if len(line) > _LONGEST_COMMAND:
            raise Refused(f"Windows runs at most {_LONGEST_COMMAND} characters at logon; shorten a path in: {line}")
        return [
            *self._stop(),
            *write_file(self._home.service_environment, json.dumps(dict(environment), indent=2) + "\n"),
            Step(f"add {self.location}", lambda: self._register(line), f"+{line}"),
            Step("start the daemon", lambda: _start_detached(command)),
        ]

    def uninstall(self) -> list[Step]:
        return [
            *self._stop(),
            Step(f"delete {self.location}", self._unregister),
            *delete_file(self._home.service_environment),
        ]

    def _stop(self) -> list[Step]:
        if not supervisor.is_running(self._home):
            return []
        return [Step("stop the daemon", lambda: supervisor.stop(self._home))]

    def _register(self, line: str) -> None:
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, RUN_KEY) as key:
            winreg.SetValueEx(key, self._name, 0, winreg.REG_SZ, line)

    def _unregister(self) -> None:
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, RUN_KEY) as key, suppress(FileNotFoundError):
            winreg.DeleteValue(key, self._name)

    def caveat(self) -> str:
        return ""


def _start_detached(command: list[str]) -> None:
    subprocess.Popen(
        command,
        cwd=Path.home(),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        creationflags=subprocess.DETACHED_PROCESS | subprocess.CREATE_NEW_PROCESS_GROUP,
    )
