"""Noticing which logs may have changed. Notification only makes it quick: polling finds every change without it."""

import asyncio
import os
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import closing
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer

from distilld.core import system
from distilld.core.logs import log
from distilld.core.waiting import wait_at_most
from distilld.dsh.logs import is_log

# Seconds between looks at the recently active sessions, where notification is prompt and where it is not.
_POLL_SECONDS = 1.0
_QUICK_POLL_SECONDS = 0.1
# The share of a core that looking at every session may take, in the same two cases.
_SCAN_SHARE = 0.001
_QUICK_SCAN_SHARE = 0.01
_LONGEST_BETWEEN_SCANS = 300.0
_WATCHED: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
    events.DirCreatedEvent,
    events.DirMovedEvent,
    events.DirDeletedEvent,
]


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

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        path = os.fsdecode(event.dest_path or event.src_path)
        # A new folder can hold a log before its own watch is in place.
        if event.is_directory or is_log(path):
            self._loop.call_soon_threadsafe(self._note, path if event.is_directory else os.path.dirname(path))

    def _note(self, folder: str) -> None:
        self._folders.add(folder)
        self._noticed.set()

    @property
    def is_lost(self) -> bool:
        """A root was deleted, or the watch limit was reached on the way."""
        return not self.failure and not all(emitter.is_alive() for emitter in self._observer.emitters)

    async def take(self, patience: float) -> set[str]:
        await wait_at_most(self._noticed, patience)
        self._noticed.clear()
        folders, self._folders = self._folders, set()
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
            if notifications.failure:
                log.warning("file notification failed; polling instead", reason=notifications.failure)
            # On Windows notifications come late, and miss appends to a file that stays open.
            is_prompt = bool(watched) and not notifications.failure and not system.WINDOWS
            interval = _POLL_SECONDS if is_prompt else _QUICK_POLL_SECONDS
            share = _SCAN_SHARE if is_prompt else _QUICK_SCAN_SHARE
            scanned = polled = scan_interval = 0.0
            while not notifications.is_lost:
                # By the wall clock, which goes on while the machine sleeps.
                if abs(time.time() - scanned) >= scan_interval:
                    scanned = polled = time.time()
                    yield watched
                    scan_interval = min(max((time.time() - scanned) / share, 5 * interval), _LONGEST_BETWEEN_SCANS)
                folders = await notifications.take(interval)
                if not folders.isdisjoint(watched):
                    break
                if folders:
                    yield folders
                if abs(time.time() - polled) >= interval:
                    polled = time.time()
                    if await asyncio.to_thread(present) != watched:
                        break
                    yield recent()
