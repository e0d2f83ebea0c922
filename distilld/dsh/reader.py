"""Reading one session log onwards from a cursor."""

import json
import os
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import BinaryIO, Self

from distilld.core.turn import Turn
from distilld.dsh import records
from distilld.dsh.fold import WANTED, Confide, Fold, Session, is_seed_marker
from distilld.dsh.frames import plain_spans, zstd_spans

NEWEST_FORMAT = 4
MAX_LINE_BYTES = 16 << 20

_TYPE = re.compile(rb'\{"type": ?"([^"]{1,80})"')
_READ = WANTED | {b"session"}
_FAILED = re.compile(rb'"isError": ?true')

# The offset of a span in the file, and a count of its decompressed bytes.
Position = tuple[int, int]


@dataclass
class Cursor:
    """Where reading can start afresh: between turns, so that a restart needs no saved conversation."""

    position: Position = (0, 0)
    session: Session | None = None
    # How far the file had been read, and a checksum of the bytes just before, to notice a rewrite.
    end: int = 0
    checksum: int = 0
    problem: str = ""

    def dumps(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def loads(cls, text: str) -> Self:
        saved = json.loads(text)
        return cls(
            **saved
            | {"position": tuple(saved["position"]), "session": saved["session"] and Session(**saved["session"])}
        )


@dataclass
class _Lines:
    """Splits a log into lines, and passes on those of the wanted types without copying the others."""

    file: BinaryIO
    compressed: bool
    after: Position
    end: int = 0
    partial: bytearray = field(default_factory=bytearray)

    def read(self, wants: Callable[[bytes, bytes, int, int], bool]) -> Iterator[tuple[bytes, bytes]]:
        """Yields (type, line), with `after` just past that line; damage comes as the types `gap` and `long`."""
        offset, skip = self.after
        spans = zstd_spans if self.compressed else plain_spans
        size = os.fstat(self.file.fileno()).st_size
        for span in spans(self.file, offset, size):
            self.end = span.end
            if span.damage:
                self.partial.clear()
                self.after, skip = (span.end, 0), 0
                yield b"gap", span.damage.encode()
            base = 0
            for chunk in span.chunks:
                start, skip = min(skip, len(chunk)), max(0, skip - len(chunk))
                while (stop := chunk.find(b"\n", start)) >= 0:
                    buffer, begin, finish, start = chunk, start, stop, stop + 1
                    if self.partial:
                        self.partial += chunk[begin:stop]
                        buffer, begin, finish = bytes(self.partial), 0, len(self.partial)
                        self.partial.clear()
                        if finish > MAX_LINE_BYTES:
                            yield b"long", f"a line of more than {MAX_LINE_BYTES:,} bytes was skipped".encode()
                            continue
                    found = _TYPE.match(buffer, begin)
                    kind = found[1] if found else _type_of(buffer[begin:finish])
                    if kind in _READ and wants(kind, buffer, begin, finish):
                        self.after = (span.start, base + start)
                        yield kind, buffer[begin:finish]
                if start and not skip:
                    self.after = (span.start, base + start)
                if len(self.partial) <= MAX_LINE_BYTES:
                    self.partial += chunk[start:]
                base += len(chunk)
            if not self.partial and not skip:
                self.after = (span.end, 0)
        # An editor may leave off the last newline. A torn line is never a whole JSON object.
        if not self.compressed and self.partial.rstrip().endswith(b"}") and (kind := _type_of(bytes(self.partial))):
            self.after = (self.end, 0)
            yield kind, bytes(self.partial)


def _type_of(line: bytes) -> bytes:
    return records.string(records.loads(line).get("type")).encode()


class LogReader:
    """Call `read` again as the file grows: it goes on from where it stopped."""

    def __init__(
        self,
        path: Path,
        asks: "Callable[[str], bool] | Cursor | None" = None,
        cursor: Cursor | None = None,
        ignores: Callable[[str], bool] = lambda _: False,
        confide: Confide = lambda *_: (),
        pause: Callable[[], object] = lambda: None,
    ) -> None:
        if not callable(asks):
            cursor, asks = cursor or asks, lambda _: False
        self.restarted = False
        self.path = path
        self.ignored = False
        self._asks, self._ignores, self._confide = asks, ignores, confide
        self._start(cursor or Cursor())

    def _start(self, cursor: Cursor) -> None:
        self.cursor = cursor
        self._position = cursor.position
        self._fold = Fold(replace(cursor.session), self._asks, self._confide) if cursor.session else None

    @property
    def at_rest(self) -> bool:
        """The cursor says all that this reader knows."""
        return self._fold is None or self._fold.at_rest

    def read(self) -> Iterator[Turn]:
        with open(self.path, "rb", buffering=1 << 16) as file:
            self.restarted = self.cursor.checksum != _checksum(file, self.cursor.end)
            if self.restarted:
                self._start(Cursor())
            lines = _Lines(file, self.path.suffix == ".zstd", self._position, self.cursor.end)
            for kind, line in lines.read(self._wants):
                if kind in (b"gap", b"long"):
                    self.cursor.problem = line.decode()
                    if self._fold and kind == b"gap":
                        self._fold.lose_track()
                elif self._fold is None:
                    if not self._begin(file, records.loads(line), lines.compressed):
                        return
                    self._settle(lines.after)
                elif turn := self._fold.feed(kind, line):
                    self._settle(lines.after)
                    yield turn
                elif kind == b"turn/end":
                    self._settle(lines.after)
            if self._fold is None:
                self._without_header(file, lines)
                return
            if self._fold.malformed_lines:
                self.cursor.problem = self.cursor.problem or "a line that is not valid JSON was skipped"
            self._position = lines.after
            self._settle(lines.after)
            self.cursor.end, self.cursor.checksum = lines.end, _checksum(file, lines.end)

    def _wants(self, kind: bytes, buffer: bytes, start: int, end: int) -> bool:
        if kind == b"tool/result" and self._fold and not self._fold.awaits_answer:
            flag = buffer.rfind(b'"isError"', start, end)
            return flag >= 0 and _FAILED.match(buffer, flag) is not None
        return True

    def _settle(self, position: Position) -> None:
        if self._fold and self._fold.at_rest:
            self.cursor.position, self.cursor.session = position, replace(self._fold.session)

    def _without_header(self, file: BinaryIO, lines: _Lines) -> None:
        head = os.pread(file.fileno(), 4, 0)
        if (
            lines.after != (0, 0)
            or b"\r{" in lines.partial
            or (lines.compressed and not b"\x28\xb5\x2f\xfd".startswith(head))
        ):
            self.cursor.problem = self.cursor.problem or "it is not a DSH session log, in UTF-8 with one record a line"

    def _begin(self, file: BinaryIO, header: records.Json, compressed: bool) -> bool:
        """Whether the log is one to read."""
        session = Session(records.string(header.get("id")), records.string(header.get("cwd")))
        if header.get("type") != "session" or not session.id:
            self.cursor.problem = self.cursor.problem or "it does not start with a session header"
            return False
        if (version := records.integer(header.get("version"))) > NEWEST_FORMAT:
            self.cursor.problem = f"its format {version} is newer than this release reads; upgrade distilld"
            return False
        self.ignored = self._ignores(session.cwd)
        if self.ignored or header.get("origin") == "subagent" or records.integer(header.get("delegationDepth")):
            return False
        session.seed_length = records.integer(header.get("seedLength"))
        if not session.seed_length and (header.get("isSeeded") or header.get("parentSession")):
            # A fork of a fork has several markers, and only the last ends what it inherited.
            markers = _Lines(file, compressed, (0, 0)).read(lambda kind, *_: kind == b"session/end-seed")
            session.seed_markers = sum(is_seed_marker(line) for _, line in markers)
            if header.get("isSeeded") and not session.seed_markers:
                return False
        self.cursor.problem = ""
        self._fold = Fold(session, self._asks, self._confide)
        return True


def _checksum(file: BinaryIO, end: int) -> int:
    start = max(0, end - 512)
    return zlib.crc32(os.pread(file.fileno(), end - start, start))
