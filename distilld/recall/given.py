"""What a session has been given.

It is read from distilld's own messages that the model can still see. So it survives a resume or a fork, ends with
compaction, and needs no record anywhere else.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, Self

from distilld.core.scope import Place
from distilld.core.text import short_hash
from distilld.dsh.step import MARK_CHARS, Message
from distilld.recall import wording

Kind = Literal["digest", "match"]


def mark(place: Place, kind: Kind) -> str:
    return short_hash(f"{kind} {place.private.folder}", MARK_CHARS)


@dataclass
class Given:
    has_digest: bool = False
    # Characters added after this project's digest.
    spent: int = 0
    # By label, the text of each note that has not been taken back.
    notes: dict[str, str] = field(default_factory=dict)
    taken_back: dict[str, str] = field(default_factory=dict)
    # The lines of titles that followed the digest.
    pointers: str = ""

    @classmethod
    def read(cls, messages: Iterable[Message], place: Place) -> Self:
        given = cls()
        digest_mark = mark(place, "digest")
        match_mark = mark(place, "match")
        for message in messages:
            if message.mark == digest_mark:
                given.has_digest = True
            elif message.mark == match_mark:
                given.spent += len(message.text)
                given.pointers += message.text.partition(f"\n{wording.POINTER}")[2]
            given._take(message.text, is_of_place=message.mark in (digest_mark, match_mark))
        return given

    def _take(self, message: str, *, is_of_place: bool) -> None:
        for label, text in wording.notes_in(message):
            if not is_of_place and wording.split_label(label)[1] == "project":
                continue
            if text is None:
                self.taken_back[label] = self.notes.pop(label, "")
            else:
                self.notes[label] = text
