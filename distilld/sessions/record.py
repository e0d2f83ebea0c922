"""What the index keeps of a turn: masked first, then cut."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from distilld.core import directories
from distilld.core.text import head_and_tail, one_line, printable
from distilld.core.turn import Turn
from distilld.privacy.redact import Redactor
from distilld.sessions import words

SPOKEN_CHARS = 32_000
LINE_CHARS = 300
MAX_LINES = 200
_POLITE_ANSWER_CHARS = 120
_SMALL_TALK = re.compile(
    r"(?i)(?:\W|thanks|thank you|thx|a lot|so much|very much|okay|ok|got it|great|nice|cool|perfect|good ?(?:night|bye)"
    r"|bye|see you|that's all|for (?:now|today)|hello|hi"
    r"|好的?|嗯|收到|明白了?|谢谢你?|多谢|感谢|辛苦了|再见|你好|先这样|[啦哈])++"
)
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,32}m")
_BETWEEN_ITEMS = "\n\x1e\n"


@dataclass
class Record:
    id: str
    number: int
    ended: int
    reason: str
    human: str
    answer: str
    commands: list[str]
    errors: list[str]
    # From the project's root, if they lie within it.
    files: list[str]

    @property
    def joined(self) -> str:
        return " ".join([self.human, self.answer, *self.commands, *self.files, *self.errors])

    @property
    def is_small_talk(self) -> bool:
        """It says nothing of what its session was about."""
        did_work = self.commands or self.files or len(self.answer) > _POLITE_ANSWER_CHARS
        return not did_work and _SMALL_TALK.fullmatch(self.human) is not None

    @cached_property
    def searched(self) -> str:
        return words.spaced(self.joined)


def record_of(turn: Turn, checkout: Path | None, redactor: Redactor, pause: Callable[[], object]) -> Record:
    # A search of the past would otherwise find every earlier search for the same thing.
    calls = [call for call in turn.tools if not call.is_memory_tool]
    commands = [call.command for call in calls]
    files = [_from_root(path, turn.cwd, checkout) for path in dict.fromkeys(call.path for call in calls) if path]
    errors = [call.error for call in calls]
    # Masking costs as much for each text as for a paragraph, so each list is masked as one.
    texts = [*turn.human, turn.answer, _joined(commands), _joined(files), _joined(errors)]
    # Before masking, as a colour can stand in the middle of a secret.
    texts = [_COLOUR.sub("", text) for text in texts]
    *human, answer, ran, touched, failed = redactor.mask_together(texts, turn.secrets, pause)
    return Record(
        id=turn.id,
        number=turn.number,
        ended=turn.ended,
        reason=turn.reason,
        human=_spoken("\n\n".join(human)),
        answer=_spoken(answer),
        commands=_lines(ran),
        errors=_lines(failed),
        files=_lines(touched),
    )


def _joined(items: Iterable[str]) -> str:
    return _BETWEEN_ITEMS.join([item for item in dict.fromkeys(items) if item][-MAX_LINES:])


def _from_root(path: str, cwd: str, checkout: Path | None) -> str:
    file = directories.resolve(cwd, path)
    inside = directories.relative(file, checkout) if checkout else None
    return directories.text(file) if inside is None else inside


def _spoken(text: str) -> str:
    return printable(head_and_tail(text, SPOKEN_CHARS))


def _lines(joined: str) -> list[str]:
    return [one_line(item[: LINE_CHARS * 4], LINE_CHARS) for item in joined.split(_BETWEEN_ITEMS) if item]
