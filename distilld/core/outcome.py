"""What became of a turn."""

from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple, get_args

from distilld.core import clock

State = Literal["queued", "waiting", "failed", "stored", "nothing", "skipped"]
STATES: tuple[str, ...] = get_args(State)
PURGED = "purged"
# Why a turn is skipped that can be distilled whenever a person asks.
LEFT_TO_REPLAY = "auto_distill was off"


class Recorded(NamedTuple):
    """Both are empty for a turn that the journal does not have."""

    state: str = ""
    reason: str = ""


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

    @property
    def is_held(self) -> bool:
        """It goes with its session's next turn, or once the session is idle."""
        return self.state == "queued" and bool(self.reason)

    def describe(self) -> dict[str, Any]:
        return asdict(self) | {"ended": clock.iso(self.ended)}
