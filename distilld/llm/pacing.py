"""How many calls one route is given at once, and how long it is left alone after a failure."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from distilld.llm.errors import Unavailable

_FIRST_OUTAGE_SECONDS = 5.0
_LONGEST_OUTAGE_SECONDS = 300.0


class Pacing:
    def __init__(self) -> None:
        self._failures = 0
        self._outage = ""
        self._down_until = 0.0
        self._paused_until = 0.0
        self._in_flight = 0
        self._window = 64.0
        self._freed = asyncio.Event()

    def check(self) -> None:
        if time.monotonic() < self._down_until:
            raise Unavailable(self._outage)

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        """One probe at a time after a failure, and fewer calls at once after a rate limit."""
        while True:
            self.check()
            pause = self._paused_until - time.monotonic()
            if pause > 0:
                await asyncio.sleep(pause)
            elif self._in_flight < (1 if self._failures else int(self._window)):
                break
            else:
                self._freed.clear()
                await self._freed.wait()
        self._in_flight += 1
        try:
            yield
        finally:
            self._in_flight -= 1
            self._freed.set()

    def succeeded(self) -> None:
        self._failures = 0
        self._window += 1 / self._window

    def slow_down(self, seconds: float) -> None:
        # Calls that were in flight together count as one rate limit.
        if time.monotonic() >= self._paused_until:
            self._window = max(1.0, min(self._window, self._in_flight) / 2)
        self._paused_until = time.monotonic() + seconds

    def go_down(self, reason: str, at_least: float = 0) -> None:
        """Keep every turn away from this route for a while, and for longer each time."""
        if time.monotonic() >= self._down_until:
            pause = min(_LONGEST_OUTAGE_SECONDS, _FIRST_OUTAGE_SECONDS * 2 ** min(self._failures, 10))
            self._down_until = time.monotonic() + max(pause, at_least)
            self._failures += 1
        self._outage = reason
