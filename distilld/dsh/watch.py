"""Noticing which logs may have changed. Notification only makes it quick: polling finds every change without it."""

import asyncio
import os
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from watchdog import events
from watchdog.observers import Observer

from distilld.core import system
from distilld.core.logs import log
from distilld.core.waiting import wait_at_most
from distilld.dsh.logs import is_log

_LONGEST_BETWEEN_SCANS = 300.0
_WATCHED: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
    events.DirCreatedEvent,
    events.DirMovedEvent,
    events.DirDeletedEvent,
]


class _Pace(NamedTuple):
    # Between looks at the recently active sessions.
    poll_seconds: float
    # The share of a core that looking at every session may take.
    scan_share: float

    def between_scans(self, scan_seconds: float) -> float:
        return min(max(scan_seconds / self.scan_share, 5 * self.poll_seconds), _LONGEST_BETWEEN_SCANS)


_RELAXED = _Pace(poll_seconds=1.0, scan_share=0.001)
_QUICK = _Pace(poll_seconds=0.1, scan_share=0.01)


class _Timer:
    """By the wall clock, which goes on while the machine sleeps. It starts out due."""

    def __init__(self) -> None:
        self.set(0)

    def set(self, seconds: float) -> None:
        self._set_at = time.time()
        self._seconds = seconds

    @property
    def is_due(self) -> bool:
        return abs(time.time() - self._set_at) >= self._seconds


class _Notifications(events.FileSystemEventHandler):
    """Collects the folders that the system says have changed."""

    def __init__(self, roots: set[str], loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._folders: set[str] = set()
        self._noticed = asyncio.Event()
        self._observer = Observer()
        self.failure = ""
        try:
            for root in roots:
                self._observer.schedule(self, root, recursive=True, event_filter=_WATCHED)
            self._observer.start()
        except OSError as error:
            self.failure = error.strerror or str(error)
            log.warning("file notification failed; polling instead", reason=self.failure)

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        path = os.fsdecode(event.dest_path or event.src_path)
        # A new folder can hold a log before its own watch is in place.
        if event.is_directory or is_log(path):
            self._loop.call_soon_threadsafe(self._note, path if event.is_directory else os.path.dirname(path))

    def _note(self, folder: str) -> None:
        self._folders.add(folder)
        self._noticed.set()

    @property
    def is_prompt(self) -> bool:
        """On Windows notifications come late, and miss appends to a file that stays open."""
        return not self.failure and not system.WINDOWS

    @property
    def is_lost(self) -> bool:
        """A root was deleted, or the watch limit was reached on the way."""
        return not self.failure and not all(emitter.is_alive() for emitter in self._observer.emitters)

    async def take(self, patience: float) -> set[str]:
        await wait_at_most(self._noticed, patience)
        self._noticed.clear()
        folders = self._folders
        self._folders = set()
        return folders

    def close(self) -> None:
        self._observer.stop()


async def changed_folders(
    roots: Callable[[], list[Path]], recent: Callable[[], set[str]], failed: Callable[[str], object]
) -> AsyncGenerator[set[str], None]:
    """Folders to look in. `failed` is told, in a thread, why there is no notification, or "" if there is."""

    def present() -> set[str]:
        return {os.path.realpath(root) for root in roots() if root.is_dir()}

    while True:
        watched = await asyncio.to_thread(present)
        with closing(await asyncio.to_thread(_Notifications, watched, asyncio.get_running_loop())) as notifications:
            await asyncio.to_thread(failed, notifications.failure)
            async for folders in _while_watching(notifications, watched, present, recent):
                yield folders


async def _while_watching(
    notifications: _Notifications, roots: set[str], present: Callable[[], set[str]], recent: Callable[[], set[str]]
) -> AsyncGenerator[set[str], None]:
    """Ends when the roots have to be watched anew."""
    pace = _RELAXED if roots and notifications.is_prompt else _QUICK
    scan = _Timer()
    poll = _Timer()
    while not notifications.is_lost:
        if scan.is_due:
            started = time.monotonic()
            yield roots
            scan.set(pace.between_scans(time.monotonic() - started))
        folders = await notifications.take(pace.poll_seconds)
        if not folders.isdisjoint(roots):
            return
        if folders:
            yield folders
        if poll.is_due:
            poll.set(pace.poll_seconds)
            if await asyncio.to_thread(present) != roots:
                return
            yield recent()
