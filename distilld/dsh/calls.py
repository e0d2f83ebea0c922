"""A turn's tool calls. They are most of a log's lines, so they are decoded only if someone reads them."""

from collections.abc import Collection, Iterator

from distilld.core.turn import ToolCall
from distilld.dsh import records
from distilld.dsh.records import loads, part, string

MAX_CALLS = 40
_HELD_BYTES = 16 << 10
_QUESTION = records.QUESTION_TOOL.encode()


class Calls(Collection[ToolCall]):
    def __init__(self) -> None:
        self.open_questions: set[str] = set()
        self._calls: list[bytes | tuple[str, ToolCall]] = []

    def add(self, line: bytes) -> None:
        self._calls.append(line)
        if len(line) > _HELD_BYTES or _QUESTION in line:
            call_id, call = self._decoded(-1)
            if call.name == records.QUESTION_TOOL:
                self.open_questions.add(call_id)
        if len(self._calls) > MAX_CALLS:
            del self._calls[MAX_CALLS // 2]

    def fail(self, call_id: str, error: str) -> None:
        for index in reversed(range(len(self))):
            if (found := self._decoded(index))[0] == call_id:
                found[1].error = error
                return

    def _decoded(self, index: int) -> tuple[str, ToolCall]:
        if isinstance(call := self._calls[index], bytes):
            data = part(loads(call), "data")
            call = self._calls[index] = string(data.get("callId")), records.tool_call(data)
        return call

    def __iter__(self) -> Iterator[ToolCall]:
        return (call for index in range(len(self)) if (call := self._decoded(index)[1]).name)

    def __len__(self) -> int:
        return len(self._calls)

    def __contains__(self, call: object) -> bool:
        return call in list(self)
