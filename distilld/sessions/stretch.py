"""The unit that is ranked, and that an asker may or may not see."""

from dataclasses import dataclass

# A turn's key is its stretch's id, followed by its position there in so many bits.
POSITION_BITS = 8
# The last position stays free, so that no two stretches' turns have neighbouring keys.
MAX_TURNS = (1 << POSITION_BITS) - 1


@dataclass(frozen=True, slots=True)
class Setting:
    """Where a turn took place."""

    session: str
    provider: str
    # The project's root when the turn was indexed; empty outside any.
    project: str
    # Where the turn ended, then every other directory that it worked in.
    directories: tuple[str, ...]


@dataclass(slots=True)
class Stretch:
    """Consecutive turns with the same setting. Most sessions are one stretch."""

    id: int
    setting: Setting
    started: int
    ended: int
    # The words in each turn, by position; 0 for a turn that was removed.
    lengths: list[int]

    @property
    def turn_count(self) -> int:
        return len(self.lengths) - self.lengths.count(0)

    @property
    def word_count(self) -> int:
        return sum(self.lengths)

    def turn_keys(self) -> list[int]:
        first = self.id << POSITION_BITS
        return [first + position for position, length in enumerate(self.lengths) if length]
