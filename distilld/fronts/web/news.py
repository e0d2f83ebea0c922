"""Telling an open page that something has changed. It asks for the rest, so a dropped connection loses nothing."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path

from distilld.core import files
from distilld.core.home import Home
from distilld.core.waiting import wait_at_most
from distilld.fronts.web.site import Site

_LOOK_SECONDS = 0.5


async def news(site: Site) -> AsyncIterator[str]:
    last = await asyncio.to_thread(_state, site.app.home)
    yield "retry: 2000\n\n"
    while not site.stopping.is_set():
        await wait_at_most(site.stopping, _LOOK_SECONDS)
        state = await asyncio.to_thread(_state, site.app.home)
        if state != last:
            yield "data: changed\n\n"
        last = state


def _state(home: Home) -> list[object]:
    """Not only the event log: a daemon that stops, a call that times out and a turn that waits write no event."""
    databases = [Path(f"{path}{suffix}") for path in (home.journal, home.session_index) for suffix in ("", "-wal")]
    return [files.is_locked(home.daemon_lock), *map(files.stamp, [home.events, home.config, *databases])]
