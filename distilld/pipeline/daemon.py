"""The daemon: one for each DSH home, running until it is told to stop."""

import asyncio
import gc
import os
import socket
import sys
import threading
from collections.abc import Callable, Coroutine, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import aiofiles.os
import tenacity

from distilld.config.layers import Config
from distilld.core import clock, files, heap, system
from distilld.core.errors import Refused
from distilld.core.home import Home
from distilld.core.logs import log
from distilld.core.waiting import wait_at_most
from distilld.pipeline.journal import Journal
from distilld.pipeline.pipeline import GRACE_SECONDS, TICK_SECONDS
from distilld.pipeline.withholding import overrides_in

# More than there can be jobs, so that those which wait on a lock never hold up the rest. They start only as needed.
_MAX_THREADS = 80
# A thread that computes keeps the interpreter for this many seconds at a time, which every other step then waits.
_SWITCH_SECONDS = 0.001
# Python's own default, which the command line raises. Garbage that piles up once leaves the heap larger for good.
_OBJECTS_BETWEEN_COLLECTIONS = 700

# Runs until it is cancelled.
Worker = Callable[[], Coroutine[None, None, None]]


class Daemon:
    def __init__(
        self,
        home: Home,
        config: Config,
        roots: Callable[[], list[Path]],
        journal: Callable[[], Journal],
        workers: Callable[[Journal], Sequence[Worker]],
    ) -> None:
        self._home = home
        self._config = config
        self._roots = roots
        self._open_journal = journal
        self._workers = workers
        self._has_served = False

    def run(self) -> None:
        with self._as_only_daemon():
            files.remove(self._home.stop_request)
            sys.setswitchinterval(_SWITCH_SECONDS)
            gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
            heap.share_among_threads()
            asyncio.run(self._until_stopped())

    @contextmanager
    def _as_only_daemon(self) -> Iterator[None]:
        with ExitStack() as stack:
            # `status` holds the lock for an instant to see whether a daemon runs.
            retrying = tenacity.Retrying(
                retry=tenacity.retry_if_exception_type(BlockingIOError),
                stop=tenacity.stop_after_attempt(4),
                wait=tenacity.wait_fixed(0.05),
            )
            try:
                retrying(lambda: stack.enter_context(files.locked(self._home.daemon_lock, wait=False)))
            except tenacity.RetryError:
                raise Refused(f"a daemon is already running for {self._home.dsh}; `distilld status` shows it") from None
            yield

    async def _until_stopped(self) -> None:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_MAX_THREADS))
        stop = asyncio.Event()
        system.on_stop_signal(stop.set)
        serving = asyncio.create_task(self._serve_through_faults())
        serving.add_done_callback(lambda _: stop.set())
        while not stop.is_set() and not await aiofiles.os.path.exists(self._home.stop_request):
            await wait_at_most(stop, TICK_SECONDS / 2)
        if serving.done():
            serving.result()
        _notify("STOPPING=1")
        _exit_within(GRACE_SECONDS + 0.5)
        serving.cancel()
        await asyncio.wait([serving])
        log.info("stopped")

    async def _serve_through_faults(self) -> None:
        while True:
            try:
                await self._serve()
            except Exception as error:
                if isinstance(error, Refused) and not self._has_served:
                    raise
                # A full disk, a journal that was damaged or deleted, or a bug: all resumes from what is on disk.
                log.error("cannot go on; trying again shortly", reason=_first_cause(error))
            _notify("WATCHDOG=1")
            await asyncio.sleep(TICK_SECONDS * 2)

    async def _serve(self) -> None:
        journal, workers, roots = await asyncio.to_thread(self._prepare)
        self._has_served = True
        async with asyncio.TaskGroup() as group:
            for worker in workers:
                group.create_task(worker())
            _notify("READY=1")
            log.info("watching", folders=roots)
            while await asyncio.to_thread(lambda: journal.db.is_current):
                _notify("WATCHDOG=1")
                await asyncio.sleep(TICK_SECONDS)
                await asyncio.to_thread(heap.give_back)
            raise OSError(f"{self._home.journal} was damaged or deleted, and is being rebuilt")

    def _prepare(self) -> tuple[Journal, Sequence[Worker], list[str]]:
        roots = [str(root) for root in self._roots()]
        journal = self._open_journal()
        workers = self._workers(journal)
        about = {"pid": os.getpid(), "started": clock.iso(clock.now()), "overrides": overrides_in(self._config)}
        journal.set_note("daemon", about)
        gc.collect()
        # What is left stays for good, so the collector need not look at it.
        gc.freeze()
        return journal, workers, roots


def _first_cause(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return f"{type(error).__name__}: {error}"


def _exit_within(seconds: float) -> None:
    """A thread that waits on a lock cannot be cancelled. Leaving it behind is safe, as a kill at any moment is."""
    timer = threading.Timer(seconds, os._exit, [0])
    timer.daemon = True
    timer.start()


def _notify(state: str) -> None:
    """systemd's notification protocol."""
    address = os.environ.get("NOTIFY_SOCKET")
    if address and sys.platform != "win32":
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
            sender.setblocking(False)
            sender.sendto(state.encode(), "\0" + address[1:] if address.startswith("@") else address)
