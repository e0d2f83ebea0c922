"""How much goes into one model call."""

from dataclasses import dataclass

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
