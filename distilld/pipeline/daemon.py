"""The daemon: one for each DSH home, running until it is told to stop."""

import asyncio
import gc
import importlib
import os
import signal
import socket
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, aclosing, contextmanager, suppress

import structlog
import tenacity

from distilld.app import App
from distilld.config.settings import BUILTIN
from distilld.core import clock, files
from distilld.core.errors import Refused
from distilld.core.scope import Scope
from distilld.core.waiting import wait_at_most
from distilld.dsh.watch import changed_folders
from distilld.pipeline.intake import Intake
from distilld.pipeline.pipeline import TICK_SECONDS, Pipeline

_SWEEP_SECONDS = 120.0

log = structlog.get_logger()


def run(app: App) -> None:
    with _only_daemon(app):
        asyncio.run(_until_stopped(app))


@contextmanager
def _only_daemon(app: App) -> Iterator[None]:
    with ExitStack() as stack:
        # `status` holds the lock for an instant to see whether a daemon runs.
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(BlockingIOError),
            stop=tenacity.stop_after_attempt(4),
            wait=tenacity.wait_fixed(0.05),
        )
        try:
            retrying(lambda: stack.enter_context(files.locked(app.home.daemon_lock, wait=False)))
        except tenacity.RetryError:
            raise Refused(f"a daemon is already running for {app.home.dsh}; `distilld status` shows it") from None
        yield


async def _until_stopped(app: App) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    app.events.last_seq()
    while not stop.is_set():
        try:
            await _serve(app, stop)
        except* (OSError, sqlite3.Error) as errors:
            # A full disk, or a journal that was damaged or deleted: everything resumes from what is on disk.
            log.error("cannot go on; trying again shortly", reason=str(errors.exceptions[0]))
            _notify("WATCHDOG=1")
            await wait_at_most(stop, TICK_SECONDS * 2)
    _notify("STOPPING=1")
    log.info("stopped")


async def _serve(app: App, stop: asyncio.Event) -> None:
    journal = app.journal
    intake, pipeline = Intake(app, journal), Pipeline(app, journal, foreground=False)
    if app.settings.model != BUILTIN:
        # Now, so that the first turn does not wait for `openai` to load.
        importlib.import_module("distilld.distill.model")
    gc.freeze()
    journal.set_note("daemon", {"pid": os.getpid(), "started": clock.iso(clock.now())})
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(work) for work in (_tail(app, intake, pipeline, stop), pipeline.serve(), _tend(app))]
        _notify("READY=1")
        log.info("watching", folders=[str(root) for root in app.session_roots()])
        while not stop.is_set():
            if not journal.db.is_current:
                raise OSError(f"{app.home.journal} was damaged or deleted, and is being rebuilt")
            _notify("WATCHDOG=1")
            await wait_at_most(stop, TICK_SECONDS)
        for task in tasks:
            task.cancel()


async def _tail(app: App, intake: Intake, pipeline: Pipeline, stop: asyncio.Event) -> None:
    loop = asyncio.get_running_loop()
    async with aclosing(changed_folders(app.session_roots)) as changes:
        async for folders in changes:
            await asyncio.to_thread(
                intake.look_in, folders, lambda: loop.call_soon_threadsafe(pipeline.wake.set), stop.is_set
            )


async def _tend(app: App) -> None:
    """Keep the derived files in step with edits made by hand, and report a bad edit of the settings."""
    stamps: dict[Scope, int] = {}
    problem, projects_stamp, sweep_at = "", 0, 0.0
    while True:
        await asyncio.sleep(TICK_SECONDS)
        if (stamp := files.stamp(app.store.projects.folder)) != projects_stamp or time.time() >= sweep_at:
            # An edit in place leaves its folder's stamp as it was, so now and then every file is checked.
            projects_stamp, sweep_at = stamp, time.time() + _SWEEP_SECONDS
            stamps = dict.fromkeys(app.store.every_scope(), 0)
        if changed := {scope: new for scope, old in stamps.items() if (new := files.stamp(scope.folder)) != old}:
            stamps |= changed
            await asyncio.to_thread(app.store.problems, list(changed))
        if app.config.problem != problem and (problem := app.config.problem):
            log.warning("keeping the last good settings", reason=problem)


def _notify(state: str) -> None:
    """systemd's notification protocol."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
            sender.setblocking(False)
            sender.sendto(state.encode(), "\0" + address[1:] if address.startswith("@") else address)
