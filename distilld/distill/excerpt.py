"""What is kept of a turn until it is distilled: masked first, then cut."""

import json
import os
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from itertools import islice
from typing import Self

from distilld.core.scope import Place
from distilld.core.text import head_and_tail, one_line, printable
from distilld.core.turn import Turn
from distilld.privacy.redact import Redactor

HUMAN_CHARS = 12_000
ANSWER_CHARS = 8_000
_CONTEXT_CHARS = 1_500
_TOOL_CHARS = 3_000
_LINE_CHARS = 160
_SAVING_TOOLS = ("memory_save", "memory_write_topic")


@dataclass
class Exchange:
    """Part of an earlier turn, which is sent only as context."""

    id: str
    human: str
    answer: str


@dataclass
class Excerpt:
    id: str
    number: int
    ended: int
    # Pairs of the human's words and the agent's question, from the turns that this one answers.
    context: list[list[str]]
    human: str
    answer: str
    tools: str
    saved: list[str]
    # The subdirectory that the turn worked in.
    path: str
    # The name of its project, if the turn worked in others too.
    only_about: str = ""
    session: str = ""
    earlier: list[Exchange] = field(default_factory=list)

    @property
    def human_spoke(self) -> bool:
        return bool(self.human or self.context)

    @property
    def date(self) -> str:
        return time.strftime("%Y-%m-%d %a", time.localtime(self.ended / 1000))

    @property
    def human_words(self) -> str:
        return "\n".join([*(human for human, _ in self.context), self.human])

    @property
    def chars(self) -> int:
        return sum(map(len, (self.human, self.answer, self.tools, *self.saved, *sum(self.context, []))))  # noqa: RUF017

    def dumps(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)

    @classmethod
    def loads(cls, text: str) -> Self:
        saved = json.loads(text)
        saved["earlier"] = [Exchange(**exchange) for exchange in saved.get("earlier", ())]
        return cls(**saved)


def rough_text(turn: Turn) -> str:
    """About what would be sent, for an estimate. It is not masked."""
    tools = " " * min(_TOOL_CHARS, len(turn.tools) * _LINE_CHARS // 2)
    return "".join(turn.human)[:HUMAN_CHARS] + turn.answer[:ANSWER_CHARS] + tools


def excerpt_of(turn: Turn, place: Place, redactor: Redactor) -> Excerpt:
    # Memory tools would feed the store back to itself; what they saved is shown as already kept.
    calls = [call for call in turn.tools if "memory_" not in call.name]
    saves = [call.subject for call in turn.tools if call.name.endswith(_SAVING_TOOLS) and not call.error]
    exchanges = [*turn.context, turn]
    spoken = [text for exchange in exchanges for text in (*exchange.human, exchange.answer)]
    texts = [*spoken, *saves, *(text for call in calls for text in (call.subject, call.error))]
    masked = map(printable, redactor.mask_together(texts, turn.secrets))
    *context, (human, answer) = [("\n\n".join(islice(masked, len(e.human))), next(masked)) for e in exchanges]
    saved = [one_line(next(masked), _LINE_CHARS) for _ in saves]
    lines = dict.fromkeys(_tool_line(call.name, masked) for call in calls)
    return Excerpt(
        id=turn.id,
        session=turn.session,
        number=turn.number,
        ended=turn.ended,
        context=[[head_and_tail(text, _CONTEXT_CHARS) for text in pair] for pair in context],
        human=head_and_tail(human, HUMAN_CHARS),
        answer=head_and_tail(answer, ANSWER_CHARS),
        tools=head_and_tail("\n".join(lines), _TOOL_CHARS),
        saved=saved[:5],
        path=redactor.mask(_worked_in(turn, place)),
    )


def _tool_line(name: str, masked: Iterator[str]) -> str:
    subject, error = (one_line(next(masked)[:2000], _LINE_CHARS) for _ in range(2))
    return f"{one_line(name, 40)}: {subject}" + (f" -> {error}" if error else "")


def _worked_in(turn: Turn, place: Place) -> str:
    touched = {os.path.join(turn.cwd, call.path) for call in turn.tools if call.path and "memory_" not in call.name}
    folders = [path if os.path.isdir(path) else os.path.dirname(path) for path in touched] or [turn.cwd]
    inside = [folder for folder in map(place.relative, filter(None, folders)) if folder is not None]
    return one_line(os.path.commonpath(inside)) if inside else ""
