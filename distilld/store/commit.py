"""Changing files and logging the change as one step, whenever the process may be killed.

Renaming or removing an entry's file is the commit. The intent, written before it, lets the next writer log it.
"""

import json
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from distilld.core import files
from distilld.events.log import Event, EventLog

_BLOCK = 4096


@dataclass(frozen=True)
class Step:
    """`source` is renamed to `target`, or removed if there is none."""

    source: str
    target: str
    type: str
    data: Event
    # The version in history that only this step gives a reason for.
    archived: str = ""

    def run(self) -> None:
        if self.target:
            files.replace(Path(self.source), Path(self.target))
        else:
            files.remove(Path(self.source))

    def is_done(self) -> bool:
        return not os.path.lexists(self.source) and (not self.target or os.path.lexists(self.target))


def commit(intent: Path, steps: Sequence[Step], archive: Callable[[], None], events: EventLog) -> None:
    """The steps are in one folder, whose lock the caller holds."""
    text = json.dumps([vars(step) for step in steps]).encode().ljust(_BLOCK)
    # Written over and then blanked, as making and deleting a file would each cost the disk another flush.
    with open(intent, "r+b" if intent.exists() else "wb", opener=files.private_opener) as file:
        file.write(text)
        file.flush()
        files.sync(file.fileno())
        archive()
        for step in steps:
            step.run()
        files.sync_dir(Path(steps[0].source).parent)
        events.append_all([(step.type, step.data) for step in steps])
        file.seek(0)
        file.write(b" " * _BLOCK)
        if len(text) > _BLOCK:
            file.truncate()


def finish(intent: Path, events: EventLog) -> None:
    """Log the steps that were done before a crash, and take back what the others had begun."""
    text = intent.read_bytes() if intent.exists() else b""
    if not text.strip():
        return
    logged = {event["data"].get("id") for event in events.read()}
    unlogged = [step for step in _steps_in(text) if step.data["id"] not in logged]
    done = []
    for step in unlogged:
        if step.is_done():
            done.append((step.type, step.data))
        elif step.archived:
            files.remove(Path(step.archived))
    events.append_all(done)
    files.remove(intent)


def _steps_in(intent: bytes) -> list[Step]:
    try:
        intended = json.loads(intent)
    except ValueError:
        return []  # Torn, so nothing had begun.
    if isinstance(intended, dict):
        return [Step(**intended)]  # Format 1 had a single step.
    return [Step(**step) for step in intended]


def finish_interrupted(locks: Path, events: EventLog) -> None:
    """In every scope."""
    for intent in locks.glob("scope-*.intent"):
        with files.locked(intent.with_suffix("")):
            finish(intent, events)


def write_unflushed(path: Path, data: bytes) -> None:
    """For a file that only repeats others: whole or not at all, but neither flushed nor retried."""
    staged = path.with_name(files.TEMPORARY.format(path.stem))
    try:
        with open(staged, "wb", opener=_fresh_opener) as file:
            file.write(data)
        os.replace(staged, path)
    except OSError:
        staged.unlink(missing_ok=True)
        raise


def _fresh_opener(path: str, flags: int) -> int:
    """What a killed writer left is removed, and never followed."""
    with suppress(FileNotFoundError):
        os.unlink(path)
    return files.private_opener(path, flags | os.O_EXCL)
