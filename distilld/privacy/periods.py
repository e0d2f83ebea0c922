"""The times during which turns were not to be kept, in a file that outlives the journal."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

from distilld.core import files
from distilld.core.errors import NewerFormat, Refused

FORMAT = 1


@dataclass(frozen=True)
class Period:
    # `enabled` was off; `auto_distill` was; the folder `subject` was ignored; or that session was under `/memory off`.
    kind: Literal["off", "manual", "ignored", "session"]
    subject: str
    start: int
    # None while it lasts.
    end: int | None = None
    # It comes from the daemon's environment, which no other process can see.
    daemons_own: bool = False

    def overlaps(self, started: int, ended: int) -> bool:
        return self.start <= ended and (self.end is None or started < self.end)


def read(path: Path) -> list[Period]:
    """A damaged file is refused: to go on without it would send what it withholds."""
    try:
        saved = json.loads(path.read_bytes())
        if saved["format"] > FORMAT:
            raise NewerFormat(path, saved["format"])
        return [Period(**period) for period in saved["periods"]]
    except FileNotFoundError:
        return []
    except (ValueError, TypeError, KeyError):
        raise Refused(
            f"{path} is damaged; restore it, or delete it to forget when memory was off and what used to be ignored"
        ) from None


def write(path: Path, periods: list[Period]) -> None:
    """Call it under a lock."""
    for left_by_a_crash in path.parent.glob(files.TEMPORARY.format("*")):
        files.remove(left_by_a_crash)
    saved = {"format": FORMAT, "periods": [asdict(period) for period in periods]}
    files.write_atomic(path, json.dumps(saved, indent=1) + "\n")
