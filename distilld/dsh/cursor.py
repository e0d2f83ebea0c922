"""How far a log has been read. None of the conversation is saved: what is needed again is read again."""

import json
from dataclasses import asdict, dataclass, field
from typing import NamedTuple, Self

# The offset of a span in the file, and a count of its decompressed bytes.
Position = tuple[int, int]


@dataclass(frozen=True)
class Session:
    """What must be known to go on reading between two turns."""

    id: str
    cwd: str
    provider: str = ""
    model: str = ""
    # A fork's inherited turns end at a `seq` (formats 0 and 1) or after so many markers.
    seed_length: int = 0
    seed_markers: int = 0
    parent: str = ""
    first_cwd: str = ""
    # The agent has asked for a password or the like, and the human has not spoken since.
    awaits_secret: bool = False


class Bookmark(NamedTuple):
    """A place between two turns, where reading can start afresh."""

    position: Position = (0, 0)
    session: Session | None = None


@dataclass
class Cursor:
    bookmark: Bookmark = field(default_factory=Bookmark)
    # How far the file had been read, and a checksum of the bytes just before, to notice a rewrite.
    end: int = 0
    checksum: int = 0
    problem: str = ""

    @property
    def session(self) -> Session | None:
        return self.bookmark.session

    def dumps(self) -> str:
        saved = {
            "position": self.bookmark.position,
            "session": asdict(self.session) if self.session else None,
            "end": self.end,
            "checksum": self.checksum,
            "problem": self.problem,
        }
        return json.dumps(saved)

    @classmethod
    def loads(cls, text: str) -> Self:
        saved = json.loads(text)
        offset, skipped = saved["position"]
        session = Session(**saved["session"]) if saved["session"] else None
        return cls(Bookmark((offset, skipped), session), saved["end"], saved["checksum"], saved["problem"])
