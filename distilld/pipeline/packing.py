"""How much goes into one model call."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

PACK_TURNS = 20
PACK_CHARS = 28_000


@dataclass
class Load:
    turns: int = 0
    chars: int = 0

    @property
    def is_full(self) -> bool:
        return self.turns >= PACK_TURNS or self.chars >= PACK_CHARS

    def take(self, chars: int) -> bool:
        """Add a turn of this size if it fits. The first always does."""
        if self.turns and (self.turns >= PACK_TURNS or self.chars + chars > PACK_CHARS):
            return False
        self.turns += 1
        self.chars += chars
        return True

    def take_session(self, sizes: Sequence[int]) -> int:
        """Add the first of a session's turns, and return how many. The call for the rest has to wait for this one."""
        fits = self.turns + len(sizes) <= PACK_TURNS and self.chars + sum(sizes) <= PACK_CHARS
        if not fits and (self.turns >= PACK_TURNS / 2 or self.chars >= PACK_CHARS / 2):
            return 0
        return len(list(takewhile(self.take, sizes)))
