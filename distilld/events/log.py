"""Appending to, reading and rotating the JSON Lines event log."""

import json
import os
import re
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any

from distilld.core import clock, files
from distilld.core.errors import NewerFormat

FORMAT = 2
ROTATE_BYTES = 8 << 20
KEPT_FILES = 5
_FOLLOW_SECONDS = 0.2
_FOLDER = re.compile(rb'"file":"([^"]+)(?:/|\\\\)[^"/\\]+"')

Event = dict[str, Any]


def encode(event: Event) -> bytes:
    return json.dumps(event, ensure_ascii=False, separators=(",", ":")).encode(errors="replace") + b"\n"


def parse(line: bytes) -> Event | None:
    with suppress(ValueError):
        event = json.loads(line)
        if isinstance(event, dict) and "seq" in event and "data" in event:
            return event
    return None


def slugs_of(event: Event) -> list[str]:
    data = event["data"]
    if data.get("slug"):
        return [data["slug"]]
    return [entry["slug"] for entry in data.get("entries", ())]


def is_change(event: Event) -> bool:
    return event["type"] in ("memory/distilled", "memory/removed")


def with_data(event: Event, **changes: object) -> Event:
    return event | {"data": event["data"] | changes}


@dataclass(frozen=True)
class Filter:
    type: str | None = None
    session: str | None = None
    slug: str | None = None
    since: int | None = None
    until: int | None = None

    def __call__(self, event: Event) -> bool:
        if self.type and self.type not in (event["type"], event["type"].removeprefix("memory/")):
            return False
        if self.session and event["data"].get("session") != self.session:
            return False
        if self.slug and self.slug not in slugs_of(event):
            return False
        if self.since is not None and event["time"] < self.since:
            return False
        return self.until is None or event["time"] <= self.until


class EventLog:
    def __init__(self, path: Path) -> None:
        self.path = path

    def _files(self) -> list[Path]:
        """Newest first."""
        return [self.path, *(self.path.with_suffix(f".{age}.jsonl") for age in range(1, KEPT_FILES))]

    def _locked(self) -> AbstractContextManager[None]:
        return files.locked(self.path.parent / "locks" / "events")

    def append(self, kind: str, data: Event, *, durable: bool = True) -> None:
        self.append_all([(kind, data)], durable=durable)

    def append_all(self, events: Sequence[tuple[str, Event]], *, durable: bool = True) -> None:
        from distilld.events.models import validate

        if not events:
            return
        for kind, data in events:
            validate(kind, data)
        with self._locked():
            lines = [
                encode({"type": kind, "seq": seq, "time": clock.now(), "format": FORMAT, "data": data})
                for seq, (kind, data) in enumerate(events, self.last_seq() + 1)
            ]
            if self.path.exists() and self.path.stat().st_size >= ROTATE_BYTES:
                self._rotate()
            with open(self.path, "a+b", opener=files.private_opener) as file:
                size = file.tell()
                if size and files.read_at(file, 1, size - 1) != b"\n":
                    # A crash or a full disk tore the last line.
                    file.truncate(self.path.read_bytes().rfind(b"\n") + 1)
                file.write(b"".join(lines))
                file.flush()
                if durable:
                    files.sync(file.fileno())

    def _rotate(self) -> None:
        """While Windows keeps an open file from being renamed, the log grows a little longer."""
        paths = self._files()
        # Only as far as the first gap, so that a rotation that stopped half-way does not drop another file.
        kept = list(takewhile(Path.exists, paths[:-1]))
        with suppress(PermissionError):
            for age in reversed(range(len(kept))):
                os.replace(paths[age], paths[age + 1])

    def last_seq(self) -> int:
        """-1 for an empty log. Refuses a log that a later release wrote to."""
        last = next(self.newest_first(), None)
        if last and last.get("format", FORMAT) > FORMAT:
            raise NewerFormat(self.path, last["format"])
        return last["seq"] if last else -1

    def lines(self) -> Iterator[bytes]:
        """Every whole line, oldest first."""
        for path in reversed(self._files()):
            with suppress(FileNotFoundError), open(path, "rb") as file:
                yield from (line for line in file if line.endswith(b"\n"))

    def read(self) -> Iterator[Event]:
        return filter(None, map(parse, self.lines()))

    def newest_first(self) -> Iterator[Event]:
        for path in self._files():
            with suppress(FileNotFoundError):
                yield from filter(None, map(parse, _lines_backwards(path)))

    def change(self, change_id: str) -> Event | None:
        """The event of the write with this id, if it was logged."""
        return next((event for event in self.mentioning([change_id]) if event["data"].get("id") == change_id), None)

    def mentioning(self, ids: Iterable[str]) -> Iterator[Event]:
        """The events in which one of these strings is a whole value. Other lines are not decoded."""
        needles = [json.dumps(text, ensure_ascii=False).encode() for text in ids]
        lines = (line for line in self.lines() if any(needle in line for needle in needles))
        return filter(None, map(parse, lines))

    def changes_in(self, is_wanted: Callable[[Path], bool]) -> Iterator[Event]:
        """The changes to files in the wanted folders. Other lines are not decoded."""

        @cache
        def is_wanted_folder(text: bytes) -> bool:
            return is_wanted(Path(json.loads(b'"' + text + b'"')))

        for line in self.lines():
            found = _FOLDER.search(line)
            event = parse(line) if found and is_wanted_folder(found[1]) else None
            if event:
                yield event

    def after(self, seq: int) -> list[Event]:
        """Oldest first."""
        newer = takewhile(lambda event: event["seq"] > seq, self.newest_first())
        return list(newer)[::-1]

    async def follow(self, after: int) -> AsyncIterator[Event]:
        """Events with a `seq` above `after`, as they are written, across rotation."""
        import asyncio

        import aiofiles.os

        seen = 0
        while True:
            try:
                stamp = files.stamp_of(await aiofiles.os.stat(self.path))
            except FileNotFoundError:
                stamp = seen
            if stamp != seen:
                seen = stamp
                for event in await asyncio.to_thread(self.after, after):
                    after = event["seq"]
                    yield event
            await asyncio.sleep(_FOLLOW_SECONDS)

    def rewrite(self, change: Callable[[Event], Event]) -> None:
        """`change` returns a new event or the same one. Torn lines go too, as they may hold any text."""
        with self._locked():
            self.last_seq()
            for path in filter(Path.exists, self._files()):
                before = path.read_bytes()
                events = filter(None, map(parse, before.split(b"\n")))
                after = b"".join(encode(change(event)) for event in events)
                if after != before:
                    files.write_atomic(path, after)


def _lines_backwards(path: Path) -> Iterator[bytes]:
    """Whole lines only: what follows the last newline is torn, or still being written."""
    with open(path, "rb") as file:
        position = file.seek(0, os.SEEK_END)
        block = 4096
        rest = b""
        torn = True
        while position:
            start = max(0, position - block)
            rest, *lines = (files.read_at(file, position - start, start) + rest).split(b"\n")
            if torn and lines:
                lines.pop()
                torn = False
            yield from reversed(lines)
            position = start
            block = block * 2
        if not torn:
            yield rest
