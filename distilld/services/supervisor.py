"""What systemd and launchd do elsewhere, for Windows: giving the daemon its variables and a log, and restarting it."""

import json
import os
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from distilld.core import files, system
from distilld.core.errors import Refused
from distilld.core.home import Home

RESTART_SECONDS = 10.0
_STOP_SECONDS = 30.0
_POLL_SECONDS = 0.1
_LOG_BYTES = 4 << 20


def supervise(home: Home) -> None:
    """Returns when the daemon stops by request, or at once if this home has a supervisor already."""
    with ExitStack() as stack:
        try:
            stack.enter_context(files.locked(home.supervisor_lock, wait=False))
        except BlockingIOError:
            return
        files.remove(home.stop_request)
        while _run_daemon(home) != 0:
            if _asked_to_stop_within(home, RESTART_SECONDS):
                return


def environment_of(home: Home) -> dict[str, str]:
    """The variables that `install` noted for the daemon."""
    file = home.service_environment
    try:
        noted = dict(json.loads(files.read_text(file))) if file.exists() else {}
    except (ValueError, TypeError):
        raise Refused(f"{file} is not a JSON object; delete it and run `distilld install`") from None
    return noted | {"DSH_HOME": str(home.dsh)}


def is_running(home: Home) -> bool:
    return files.is_locked(home.supervisor_lock)


def stop(home: Home) -> None:
    deadline = time.monotonic() + _STOP_SECONDS
    while is_running(home):
        if time.monotonic() > deadline:
            raise Refused(f"the daemon did not stop within {_STOP_SECONDS:g} s; end it in Task Manager")
        # Each time, as a daemon that is just starting clears an earlier request.
        with suppress(PermissionError):
            home.stop_request.touch()
        time.sleep(_POLL_SECONDS)
    files.remove(home.stop_request)


def _run_daemon(home: Home) -> int:
    _rotate(home.daemon_log)
    with open(home.daemon_log, "ab", opener=files.private_opener) as log:
        daemon = subprocess.run(
            system.python_command("distilld"),
            cwd=Path.home(),
            env=os.environ | environment_of(home),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            creationflags=system.NO_WINDOW,
        )
    return daemon.returncode


def _rotate(log: Path) -> None:
    # A log that someone has open just grows until the next start.
    with suppress(OSError):
        if log.stat().st_size > _LOG_BYTES:
            files.replace(log, log.with_suffix(".1.log"))


def _asked_to_stop_within(home: Home, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        if home.stop_request.exists():
            return True
        time.sleep(_POLL_SECONDS)
    return False
