"""A log's lines by type. Most of a log is of no interest, and is passed over without being decoded."""

import io
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain
from typing import BinaryIO

from distilld.dsh import records
from distilld.dsh.cursor import Position
from distilld.dsh.frames import Span, plain_spans, zstd_spans

MAX_LINE_BYTES = 16 << 20
# Damage comes as lines of these types, whose text says what is wrong.
GAP = b"gap"
TOO_LONG = b"too long"

_TYPE = re.compile(rb'\{"type": ?"([^"]{1,80})"')
_FAILED = re.compile(rb'"isError": ?true')

Line = tuple[bytes, bytes]


class Lines:
    """Iterating gives each wanted line with its type, while `after` is the position just past it."""

    def __init__(
        self,
        file: BinaryIO,
        after: Position,
        wanted: Collection[bytes],
        pause: Callable[[], object],
        *,
        compressed: bool,
    ) -> None:
        self.after = after
        # The end of the last whole span, and the start of a line that has no end yet.
        self.end = 0
        self.partial = bytearray()
        # Tool results are most of a log's bytes, and as a rule only failures matter.
        self.wants_every_result = False
        self._file = file
        self._wanted = wanted
        self._pause = pause
        self._compressed = compressed

    def __iter__(self) -> Iterator[Line]:
        return chain.from_iterable(self._by_chunk())

    def _by_chunk(self) -> Iterator[Iterable[Line]]:
        offset, already_read = self.after
        spans = zstd_spans if self._compressed else plain_spans
        for span in spans(self._file, offset, os.fstat(self._file.fileno()).st_size):
            self.end = span.end
            if span.damage:
                self.partial.clear()
                self.after = (span.end, 0)
                already_read = 0
                yield [(GAP, span.damage.encode())]
            length = 0
            for chunk in span.chunks:
                self._pause()
                if already_read < length + len(chunk):
                    yield self._split(chunk, max(0, already_read - length), span, length)
                length += len(chunk)
            already_read = max(0, already_read - length)
            if not self.partial and not already_read:
                self.after = (span.end, 0)
        yield self._unterminated()

    def _split(self, chunk: bytes, start: int, span: Span, base: int) -> Iterator[Line]:
        """`base` is the count of the span's bytes before this chunk."""
        end = chunk.rfind(b"\n", start) + 1
        if end:
            first_end = chunk.index(b"\n", start) + 1
            if len(self.partial) + first_end - start > MAX_LINE_BYTES:
                self.partial.clear()
                start = first_end
                yield TOO_LONG, f"a line of more than {MAX_LINE_BYTES:,} bytes was skipped".encode()
            offset = base + start - len(self.partial)
            whole_lines = io.BytesIO(b"".join((self.partial, memoryview(chunk)[start:end])))
            self.partial.clear()
            for line in whole_lines:
                typed = _TYPE.match(line)
                kind = typed[1] if typed else _type_of(line)
                if kind in self._wanted and (kind != b"tool/result" or self._wants_result(line)):
                    self.after = (span.start, offset + whole_lines.tell())
                    yield kind, line
            self.after = (span.start, base + end)
        if len(self.partial) <= MAX_LINE_BYTES:
            self.partial += chunk[max(start, end) :]

    def _wants_result(self, line: bytes) -> bool:
        flag = line.rfind(b'"isError"')
        return self.wants_every_result or (flag >= 0 and _FAILED.match(line, flag) is not None)

    def _unterminated(self) -> Iterator[Line]:
        """An editor may leave off the last newline. A torn line is never a whole JSON object."""
        if self._compressed or not self.partial.rstrip().endswith(b"}"):
            return
        line = bytes(self.partial)
        kind = _type_of(line)
        if kind:
            self.after = (self.end, 0)
        if kind in self._wanted:
            yield kind, line


def _type_of(line: bytes) -> bytes:
    return records.string(records.loads(line).get("type")).encode()
