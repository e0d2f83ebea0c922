"""From a turn to its excerpt: masked first, then cut."""

import os
import posixpath
from collections.abc import Callable, Sequence
from typing import NamedTuple

from distilld.core import directories
from distilld.core.scope import Place
from distilld.core.text import head_and_tail, one_line, printable
from distilld.core.turn import ToolCall, Turn
from distilld.distill import gate
from distilld.distill.excerpt import HUMAN_CHARS, Excerpt, Exchange

_MAX_CALLS = 40
_MAX_SAVES = 5
_LINE_CHARS = 160
# A short message leans on what came before it: "yes, the second one".
_SHORT_MESSAGE_BYTES = 400
_EARLIER_CHARS_IF_SHORT = 1_050
_EARLIER_CHARS = 450

# Masks the parts of one conversation together.
Mask = Callable[[Sequence[str]], list[str]]


class _Room(NamedTuple):
    answer: int
    tools: int


def _room_for(turn: Turn) -> _Room:
    if not gate.is_answered(turn):
        return _Room(answer=0, tools=0)
    if turn.human:
        return _Room(answer=8_000, tools=3_000)
    # Twenty rounds of a goal fit one call.
    return _Room(answer=1_100, tools=300) if turn.goal else _Room(answer=4_000, tools=500)


def rough_text(turn: Turn) -> str:
    """About what would be sent, for an estimate. It is not masked."""
    room = _room_for(turn)
    tools = " " * min(room.tools, len(turn.tools) * _LINE_CHARS // 2)
    return "".join(turn.human)[:HUMAN_CHARS] + turn.answer[: room.answer] + tools


def excerpt_of(turn: Turn, earlier: Turn | None, place: Place, mask: Mask) -> Excerpt:
    room = _room_for(turn)
    # Memory tools would feed the store back to itself.
    calls = _first_and_last([call for call in turn.tools if not call.is_memory_tool])
    earlier_id, earlier_human, earlier_answer = _context_parts(turn, earlier)
    texts = {
        "human": turn.human,
        "answer": [turn.answer],
        "earlier human": earlier_human,
        "earlier answer": [earlier_answer],
        "saves": _saves(turn),
        "subjects": [call.subject for call in calls],
        "errors": [call.error for call in calls],
        "path": [_worked_in(turn, place)],
    }
    masked = _mask_all(texts, mask)
    human = "\n\n".join(masked["human"])
    lines = dict.fromkeys(map(_tool_line, calls, masked["subjects"], masked["errors"]))
    context = Exchange(
        earlier_id,
        "\n\n".join(masked["earlier human"]),
        masked["earlier answer"][0],
    )
    return Excerpt(
        id=turn.id,
        session=turn.session,
        number=turn.number,
        ended=turn.ended,
        context=[],
        earlier=_cut_context(context, human),
        human=head_and_tail(human, HUMAN_CHARS),
        answer=_cut(masked["answer"][0], room.answer),
        tools=_cut("\n".join(lines), room.tools),
        saved=[one_line(text, _LINE_CHARS) for text in masked["saves"]],
        path=masked["path"][0],
    )


def _context_parts(turn: Turn, earlier: Turn | None) -> tuple[str, list[str], str]:
    """Its id, the human's words and the answer. A goal's objective stands in for a request that there was not."""
    if earlier:
        return earlier.id, earlier.human, earlier.answer
    return turn.reports_on, [turn.goal], ""


def _saves(turn: Turn) -> list[str]:
    """What the agent saved itself, which is shown as already kept."""
    return [call.subject for call in turn.tools if call.is_save and not call.error][:_MAX_SAVES]


def _mask_all(texts: dict[str, list[str]], mask: Mask) -> dict[str, list[str]]:
    masked = iter(mask([text for group in texts.values() for text in group]))
    return {name: [printable(next(masked)) for _ in group] for name, group in texts.items()}


def _cut(text: str, room: int) -> str:
    return head_and_tail(text, room) if room else ""


def _cut_context(context: Exchange, message: str) -> list[Exchange]:
    if not context.human and not context.answer:
        return []
    if not message:
        # A result answers the request; what the agent said on starting the work adds nothing.
        return [Exchange(context.id, head_and_tail(context.human, _EARLIER_CHARS_IF_SHORT), "")]
    is_short = len(message[:_SHORT_MESSAGE_BYTES].encode()) < _SHORT_MESSAGE_BYTES
    room = _EARLIER_CHARS_IF_SHORT if is_short else _EARLIER_CHARS
    human = head_and_tail(context.human, max(room // 5, room - len(context.answer)))
    room -= len(human)
    answer = context.answer if len(context.answer) <= room else "…" + context.answer[-(room - 1) :]
    return [Exchange(context.id, human, answer)]


def _first_and_last(calls: list[ToolCall]) -> list[ToolCall]:
    half = _MAX_CALLS // 2
    return calls if len(calls) <= _MAX_CALLS else calls[:half] + calls[-half:]


def _tool_line(call: ToolCall, subject: str, error: str) -> str:
    line = f"{one_line(call.name, 40)}: {one_line(subject[:2000], _LINE_CHARS)}"
    return f"{line} -> {one_line(error[:2000], _LINE_CHARS)}" if error else line


def _worked_in(turn: Turn, place: Place) -> str:
    if not turn.cwd:
        return ""
    named = {call.path for call in turn.tools if call.path and not call.is_memory_tool}
    touched = [directories.resolve(turn.cwd, path) for path in named]
    folders = [_folder_of(str(path)) for path in touched] or [turn.cwd]
    inside = [folder for folder in map(place.relative, folders) if folder is not None]
    return one_line(posixpath.commonpath(inside)) if inside else ""


def _folder_of(path: str) -> str:
    is_folder = directories.exists(path) and os.path.isdir(path)
    return path if is_folder else str(directories.pure(path).parent)
