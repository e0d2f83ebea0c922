"""What became of a turn."""

from dataclasses import asdict, dataclass
from typing import Any, Literal, get_args

from distilld.core import clock

State = Literal["queued", "waiting", "failed", "stored", "nothing", "skipped"]
STATES: tuple[str, ...] = get_args(State)


@dataclass(frozen=True)
class Outcome:
    id: str
    session: str
    turn: int
    ended: int
    project: str | None
    state: State
    reason: str
    slugs: list[str]

    def describe(self) -> dict[str, Any]:
        return asdict(self) | {"ended": clock.iso(self.ended)}
