"""Getting changed logs read: a live session's at once, and a backlog or a large log out of its way."""

import asyncio
import os
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import aclosing, suppress
from pathlib import Path

from distilld.dsh.watch import changed_folders
from distilld.pipeline.intake import Change, Intake
from distilld.pipeline.precedence import Precedence, Stopped

_SMALL_BYTES = 1 << 20
_LIVE_READERS = 4
# How long other work stands back for a log that has changed, and for a turn that is on its way to a model.
_READING_SECONDS = 0.02
_SENDING_SECONDS = 0.1


class Tail:
    """The `listeners` are told, on the loop, the folder of each log that had new turns."""

    def __init__(
        self,
        intake: Intake,
        roots: Callable[[], list[Path]],
        precedence: Precedence,
        listeners: Sequence[Callable[[str], object]],
        watch_failed: Callable[[str], object],
    ) -> None:
        self._intake = intake
        self._roots = roots
        self._precedence = precedence
        self._listeners = listeners
        self._watch_failed = watch_failed
        self._live_threads = ThreadPoolExecutor(_LIVE_READERS)
        # The logs being read, and whether each has changed again since.
        self._reading: dict[str, bool] = {}
        self._backlog: dict[str, Change] = {}
        self._has_backlog = asyncio.Event()

    async def run(self) -> None:
        """Until cancelled."""
        watching = changed_folders(self._roots, self._intake.recent_folders, self._watch_failed)
        try:
            async with asyncio.TaskGroup() as reads, aclosing(watching):
                reads.create_task(self._work_off_backlog())
                async for folders in watching:
                    changes = await asyncio.to_thread(self._intake.changes_in, folders)
                    for path in self._sort_out(changes):
                        reads.create_task(self._read(path, self._live_threads))
        finally:
            self._precedence.stop()
            self._live_threads.shutdown(wait=False, cancel_futures=True)

    def _sort_out(self, changes: list[Change]) -> list[str]:
        """Returns the logs to read at once."""
        live: list[str] = []
        for change in changes:
            if change.path in self._reading:
                self._reading[change.path] = True
            elif change.unread_bytes <= _SMALL_BYTES and len(live) < _LIVE_READERS:
                self._precedence.claim(_READING_SECONDS)
                self._reading[change.path] = False
                self._backlog.pop(change.path, None)
                live.append(change.path)
            else:
                self._backlog[change.path] = change
                self._has_backlog.set()
        return live

    async def _work_off_backlog(self) -> None:
        while True:
            await self._has_backlog.wait()
            self._has_backlog.clear()
            for change in sorted(self._backlog.values(), key=lambda change: change.unread_bytes):
                if self._backlog.pop(change.path, None):
                    self._reading[change.path] = False
                    await self._read(change.path, None)

    async def _read(self, path: str, threads: Executor | None) -> None:
        loop = asyncio.get_running_loop()

        def arrived() -> None:
            if threads is self._live_threads:
                self._precedence.claim(_SENDING_SECONDS)
            for listener in self._listeners:
                loop.call_soon_threadsafe(listener, os.path.dirname(path))

        def read() -> None:
            with suppress(Stopped):
                self._intake.read(path, arrived, self._precedence.pauser())

        await loop.run_in_executor(threads, read)
        while self._reading[path]:
            self._reading[path] = False
            await loop.run_in_executor(threads, read)
        del self._reading[path]
