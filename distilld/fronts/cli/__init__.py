"""The command line. Each command imports what it needs when it runs, so that the others start quickly."""

import atexit
import gc
import io
import os
import sqlite3
import sys

from distilld.core import files
from distilld.core.errors import Refused
from distilld.fronts.cli.daemon import commands
from distilld.fronts.cli.output import warn


def main() -> None:
    # Most commands end within a moment, and would spend a tenth of it looking for garbage.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    _prepare_streams()
    try:
        # On Windows, click would expand `*`, `~` and `%NAME%` in the text of a memory or a query.
        commands(prog_name="distilld", windows_expand_args=False)
    except BrokenPipeError:
        os._exit(0)
    except (Refused, OSError, UnicodeError, sqlite3.Error) as error:
        warn(str(error))
        sys.exit(1)


def _prepare_streams() -> None:
    """Output is UTF-8 everywhere, though a Windows pipe defaults to the local code page."""
    if sys.stderr is None:
        # Under pythonw there are no streams.
        from distilld.core.home import Home

        log = Home().daemon_log
        files.private_dir(log.parent)
        sys.stdout = sys.stderr = open(log, "a", 1, encoding="utf-8", opener=files.private_opener)  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
