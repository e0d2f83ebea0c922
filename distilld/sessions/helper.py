"""A second process, for when someone is waiting on a large backlog of logs."""

import json
import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from distilld.core import system

# Of logs as they are on disk. Less than this is read sooner than a process starts.
_WORTH_BYTES = 8 << 20


def is_worth_it(logs: Sequence[str]) -> bool:
    if len(logs) < 2 or (os.cpu_count() or 1) < 2:
        return False
    with suppress(OSError):
        return sum(map(os.path.getsize, logs)) >= _WORTH_BYTES
    return False


@contextmanager
def indexing(command: Sequence[str], logs: Sequence[str]) -> Iterator[None]:
    """The command indexes these logs meanwhile. How it fares does not matter: what it leaves is still new."""
    quiet = subprocess.DEVNULL
    folders = [os.path.dirname(log) for log in logs]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, creationflags=system.NO_WINDOW
    ) as process:
        assert process.stdin
        with suppress(OSError), process.stdin:
            process.stdin.write(json.dumps(folders).encode())
        try:
            yield
        except BaseException:
            process.kill()
            raise
