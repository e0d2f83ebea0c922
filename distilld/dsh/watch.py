"""Noticing which logs may have changed."""

import asyncio
import os
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing, suppress
from pathlib import Path

import structlog
import watchfiles

from .logs import is_log

RESCAN_SECONDS = 120.0
POLL_SECONDS = 2.0
_STEP_MS = 30

log = structlog.get_logger()


async def changed_folders(roots: Callable[[], list[Path]], stop: asyncio.Event) -> AsyncIterator[set[str]]:
    """Folders to look in: those that file notification names, and now and then every root, as a safety net."""

    def present() -> set[str]:
        return {str(root) for root in roots() if root.is_dir()}

    warned = False
    while not stop.is_set():
        watched = present()
        yield watched
        try:
            if watched:
                async with aclosing(_notifications(watched, stop)) as notifications:
                    # The first rescan covers what was written while the watch was being set up.
                    rescan_at = 0.0
                    async for folders in notifications:
                        if present() != watched or not folders.isdisjoint(watched):
                            break
                        if folders:
                            yield folders
                        if time.time() >= rescan_at:
                            rescan_at = time.time() + RESCAN_SECONDS
                            yield watched
                continue
        except (OSError, RuntimeError, ExceptionGroup) as error:
            if not warned:
                log.warning("file notification failed; polling instead", reason=str(error))
            warned = True
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), POLL_SECONDS if watched else POLL_SECONDS / 4)


async def _notifications(roots: set[str], stop: asyncio.Event) -> AsyncGenerator[set[str], None]:
    async for changes in watchfiles.awatch(
        *roots,
        watch_filter=None,
        debounce=_STEP_MS // 2,
        step=_STEP_MS,
        stop_event=stop,
        rust_timeout=int(POLL_SECONDS * 1000),
        yield_on_timeout=True,
        ignore_permission_denied=True,
    ):
        # A new folder can hold a log before its own watch is in place.
        yield {os.path.dirname(path) if is_log(path) else path for _, path in changes}
