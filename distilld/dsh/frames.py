"""A log's bytes, decompressed, from any frame boundary to the last complete frame."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import BinaryIO

import zstandard

from distilld.core import files

MAGIC = b"\x28\xb5\x2f\xfd"
MAX_FRAME_BYTES = 1 << 30
MAX_WINDOW_BYTES = 32 << 20
CHUNK_BYTES = 1 << 17
_BATCH_BYTES = 128 << 10
_HELD_CHUNKS = 64
_LAST_BLOCK = 1
_HAS_CHECKSUM = 4


@dataclass
class Span:
    """What the file holds from `start` to `end`: its text, or why it cannot be read."""

    start: int
    end: int
    chunks: Iterable[bytes] = ()
    damage: str = ""


class _Unreadable(Exception):
    pass


def plain_spans(file: BinaryIO, offset: int, size: int) -> Iterator[Span]:
    while offset < size:
        chunk = files.read_at(file, min(CHUNK_BYTES, size - offset), offset)
        if not chunk:
            return
        yield Span(offset, offset + len(chunk), [chunk])
        offset += len(chunk)


def zstd_spans(file: BinaryIO, offset: int, size: int) -> Iterator[Span]:
    """Only frames whose checksum holds. A torn last frame is left for the next read."""
    singly_until = 0
    while offset < size:
        # Frames are small and many, so they are decompressed in batches until one fails.
        end = _frames_end(file, offset, size, 1 if offset < singly_until else _BATCH_BYTES)
        try:
            span = Span(offset, end, _verified(file, offset, end))
        except _Unreadable as error:
            if end > _frames_end(file, offset, size, 1):
                singly_until = end
                continue
            resume = _next_good_frame(file, offset + 1, size)
            if resume is None and end == offset:
                return
            span = Span(offset, resume or end, damage=f"the frame at byte {offset:,} was skipped: {error}")
        yield span
        offset = span.end


def _frames_end(file: BinaryIO, offset: int, size: int, wanted: int) -> int:
    """The end of the complete frames that start within `wanted` bytes of `offset`."""
    end = offset
    stop = min(size, offset + wanted)
    while end < stop:
        next_end = _frame_end(file, end, size)
        if next_end is None:
            break
        end = next_end
    return end


def _frame_end(file: BinaryIO, start: int, size: int) -> int | None:
    """By its headers alone, as RFC 8878 lays them out. None unless a complete frame starts here."""
    file.seek(start)
    head = file.read(5)
    if len(head) < 5 or not head.startswith(MAGIC):
        return None
    flags = head[4]
    position = start + _HEADER_BYTES[flags]
    while position + 3 <= size:
        file.seek(position)
        block = int.from_bytes(file.read(3), "little")
        is_one_byte_repeated = block & 6 == 2
        position += 3 + (1 if is_one_byte_repeated else block >> 3)
        if block & _LAST_BLOCK:
            position += 4 if flags & _HAS_CHECKSUM else 0
            return position if position <= size else None
    return None


def _header_bytes(flags: int) -> int:
    single_segment = flags >> 5 & 1
    window = 0 if single_segment else 1
    dictionary_id = (0, 1, 2, 4)[flags & 3]
    content_size = (single_segment, 2, 4, 8)[flags >> 6]
    return len(MAGIC) + 1 + window + dictionary_id + content_size


_HEADER_BYTES = [_header_bytes(flags) for flags in range(256)]


class _Slice:
    def __init__(self, file: BinaryIO, start: int, end: int) -> None:
        self._file = file
        self._position = start
        self._end = end

    def read(self, size: int) -> bytes:
        data = files.read_at(self._file, min(size, self._end - self._position), self._position)
        self._position += len(data)
        return data


def _decompress(file: BinaryIO, start: int, end: int) -> Iterator[bytes]:
    decompressor = zstandard.ZstdDecompressor(max_window_size=MAX_WINDOW_BYTES)
    reader = decompressor.stream_reader(_Slice(file, start, end), _BATCH_BYTES, read_across_frames=True)  # type: ignore[arg-type]
    while chunk := reader.read(CHUNK_BYTES):
        yield chunk


def _verified(file: BinaryIO, start: int, end: int) -> Iterable[bytes]:
    if start == end:
        raise _Unreadable("it is not a whole zstd frame")
    held = []
    count = 0
    total = 0
    try:
        for count, chunk in enumerate(_decompress(file, start, end), 1):
            total += len(chunk)
            if total > MAX_FRAME_BYTES:
                raise _Unreadable(f"it holds more than {MAX_FRAME_BYTES:,} bytes")
            if count <= _HELD_CHUNKS:
                held.append(chunk)
    except zstandard.ZstdError as error:
        raise _Unreadable(str(error)) from None
    # The checksum comes last, so a frame too large to hold is decompressed twice.
    return held if count <= _HELD_CHUNKS else _decompress(file, start, end)


def _next_good_frame(file: BinaryIO, offset: int, size: int) -> int | None:
    """The magic number also occurs inside frames, so a candidate counts only if it decompresses."""
    for start in range(offset, size, CHUNK_BYTES):
        window = files.read_at(file, CHUNK_BYTES + len(MAGIC) - 1, start)
        for magic in re.finditer(re.escape(MAGIC), window):
            candidate = start + magic.start()
            with suppress(_Unreadable):
                _verified(file, candidate, _frames_end(file, candidate, size, 1))
                return candidate
    return None
