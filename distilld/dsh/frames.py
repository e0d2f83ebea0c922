"""A log's bytes, decompressed, from any frame boundary to the last complete frame."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import BinaryIO

import zstandard

MAGIC = b"\x28\xb5\x2f\xfd"
MAX_FRAME_BYTES = 1 << 30
MAX_WINDOW_BYTES = 32 << 20
CHUNK_BYTES = 1 << 20
_BATCH_BYTES = 256 << 10
_HELD_CHUNKS = 8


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
    while offset < size and (chunk := os.pread(file.fileno(), min(CHUNK_BYTES, size - offset), offset)):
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
    """The end of the complete frames that start within `wanted` bytes of `offset`, by their block headers alone."""
    end, stop, seek, read = offset, min(size, offset + wanted), file.seek, file.read
    while end < stop:
        seek(end)
        head = read(5)
        if len(head) < 5 or not head.startswith(MAGIC):
            break
        flags = head[4]
        single_segment = flags >> 5 & 1
        position = end + 6 - single_segment + (0, 1, 2, 4)[flags & 3] + (single_segment, 2, 4, 8)[flags >> 6]
        last = 0
        while not last and position + 3 <= size:
            seek(position)
            block = int.from_bytes(read(3), "little")
            last = block & 1
            position += 3 + (1 if block & 6 == 2 else block >> 3)
        position += flags & 4
        if not last or position > size:
            break
        end = position
    return end


class _Slice:
    def __init__(self, file: BinaryIO, start: int, end: int) -> None:
        self._descriptor, self._position, self._end = file.fileno(), start, end

    def read(self, size: int) -> bytes:
        data = os.pread(self._descriptor, min(size, self._end - self._position), self._position)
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
    held, count, total = [], 0, 0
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
        window = os.pread(file.fileno(), CHUNK_BYTES + len(MAGIC) - 1, start)
        found = -1
        while (found := window.find(MAGIC, found + 1)) >= 0:
            try:
                _verified(file, start + found, _frames_end(file, start + found, size, 1))
            except _Unreadable:
                continue
            return start + found
    return None
