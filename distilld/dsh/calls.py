"""A turn's tool calls. They are most of a log's lines, so they are decoded only if someone reads them."""

from collections.abc import Collection, Iterator

from distilld.core.turn import ToolCall
from distilld.dsh import records

# Past this, as when files are written, calls take less room decoded.
_UNDECODED_BYTES = 256 << 10


class Calls(Collection[ToolCall]):
    def __init__(self) -> None:
        self._decoded: list[tuple[str, ToolCall]] = []
        self._lines: list[bytes] = []
        self._bytes = 0

    def add(self, line: bytes) -> None:
        self._lines.append(line)
        self._bytes += len(line)
        if self._bytes > _UNDECODED_BYTES:
            self._all()

    def fail(self, call_id: str, error: str) -> None:
        for candidate, call in reversed(self._all()):
            if candidate == call_id:
                call.error = error
                return

    def _all(self) -> list[tuple[str, ToolCall]]:
        for line in self._lines:
            data = records.part(records.loads(line), "data")
            self._decoded.append((records.string(data.get("callId")), records.tool_call(data)))
        self._lines = []
        self._bytes = 0
        return self._decoded

    def __iter__(self) -> Iterator[ToolCall]:
        return (call for _, call in self._all() if call.name)

    def __len__(self) -> int:
        return len(self._decoded) + len(self._lines)

    def __contains__(self, call: object) -> bool:
        return call in list(self)
