"""What the index keeps of a turn: masked first, then cut."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from distilld.core import directories
from distilld.core.text import head_and_tail, one_line, printable
from distilld.core.turn import Turn
from distilld.privacy.redact import Redactor

SPOKEN_CHARS = 32_000
LINE_CHARS = 300
MAX_LINES = 200


@dataclass(slots=True)
class Text:
    human: str
    answer: str
    commands: list[str]
    errors: list[str]

    def dumps(self) -> bytes:
        return json.dumps([self.human, self.answer, self.commands, self.errors], ensure_ascii=False).encode()

    @classmethod
    def loads(cls, data: bytes) -> Self:
        return cls(*json.loads(data))


@dataclass(slots=True)
class Record:
    id: str
    number: int
    ended: int
    reason: str
    # From the project's root, if they lie within it.
    files: list[str]
    text: Text

    @property
    def joined(self) -> str:
        text = self.text
        return " ".join([text.human, text.answer, *text.commands, *self.files, *text.errors])


def record_of(turn: Turn, checkout: Path | None, redactor: Redactor) -> Record:
    # A search of the past would otherwise find every earlier search for the same thing.
    calls = [call for call in turn.tools if not call.is_memory_tool]
    commands = [call.command for call in calls]
    files = [_from_root(path, turn.cwd, checkout) for path in dict.fromkeys(call.path for call in calls) if path]
    errors = [call.error for call in calls]
    groups = [turn.human, [turn.answer], *map(_distinct, (commands, files, errors))]
    masked = iter(redactor.mask_together([text for group in groups for text in group], turn.secrets))
    human, answer, commands, files, errors = ([next(masked) for _ in group] for group in groups)
    text = Text(_spoken(human), _spoken(answer), _lines(commands), _lines(errors))
    return Record(turn.id, turn.number, turn.ended, turn.reason, _lines(files), text)


def _distinct(texts: Iterable[str]) -> list[str]:
    return [text for text in dict.fromkeys(texts) if text][-MAX_LINES:]


def _from_root(path: str, cwd: str, checkout: Path | None) -> str:
    file = directories.resolve(cwd, path)
    inside = directories.relative(file, checkout) if checkout else None
    return directories.text(file) if inside is None else inside


def _spoken(messages: list[str]) -> str:
    return printable(head_and_tail("\n\n".join(messages), SPOKEN_CHARS))


def _lines(texts: list[str]) -> list[str]:
    return [one_line(text[: LINE_CHARS * 4], LINE_CHARS) for text in texts]
