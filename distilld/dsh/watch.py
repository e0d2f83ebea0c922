"""Noticing which logs may have changed."""

import asyncio
import os
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import closing
from pathlib import Path

import structlog
from watchdog import events
from watchdog.observers import Observer

from distilld.core.waiting import wait_at_most
from distilld.dsh.logs import is_log

RESCAN_SECONDS = 300.0
POLL_SECONDS = 2.0
_WATCHED: list[type[events.FileSystemEvent]] = [
    *(events.FileCreatedEvent, events.FileModifiedEvent, events.FileMovedEvent),
    *(events.DirCreatedEvent, events.DirMovedEvent, events.DirDeletedEvent),
]

log = structlog.get_logger()


class _Watch(events.FileSystemEventHandler):
    """Collects the folders that file notification names."""

    def __init__(self, roots: set[str]) -> None:
        self._loop = asyncio.get_running_loop()
        self._folders: set[str] = set()
        self._noticed = asyncio.Event()
        self._observer = Observer()
        self.failure = ""
        try:
            for root in roots:
                self._observer.schedule(self, root, recursive=True, event_filter=_WATCHED)
            self._observer.start()
        except OSError as error:
            self.failure = str(error)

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


async def changed_folders(roots: Callable[[], list[Path]]) -> AsyncGenerator[set[str], None]:
    """Folders to look in: those that file notification names, and now and then every root, as a safety net."""

    def present() -> set[str]:
        return {os.path.realpath(root) for root in roots() if root.is_dir()}

    while True:
        watched = present()
        with closing(watch := _Watch(watched)):
            if watch.failure:
                log.warning("file notification failed; polling instead", reason=watch.failure)
            rescan_at = 0.0
            while True:
                # By the wall clock, which goes on while the machine sleeps.
                if watch.failure or time.time() >= rescan_at:
                    rescan_at = time.time() + RESCAN_SECONDS
                    yield watched
                folders = await watch.take(POLL_SECONDS if watched else POLL_SECONDS / 8)
                if watch.is_lost or present() != watched or not folders.isdisjoint(watched):
                    break
                if folders:
                    yield folders
