"""The command line. Each command imports what it needs when it runs, so that the others start quickly."""

import atexit
import gc
import os
import sqlite3
import sys

from distilld.core.errors import Refused
from distilld.fronts.cli import activity, daemon, memories, projects, sessions, setup, ui
from distilld.fronts.cli.output import warn


def main() -> None:
    # Most commands end within a moment, and would spend a tenth of it looking for garbage.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    commands = daemon.commands
    for group in (memories, sessions, activity, projects, setup, ui):
        commands.add_typer(group.commands)
    sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        commands(prog_name="distilld")
    except BrokenPipeError:
        os._exit(0)
    except (Refused, OSError, UnicodeError, sqlite3.Error) as error:
        warn(str(error))
        sys.exit(1)
