"""Sending the backlog on its way, for the daemon and for a replay alike."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import structlog

from distilld.app import App
from distilld.core import clock
from distilld.core.waiting import wait_at_most
from distilld.distill.distiller import Distiller
from distilld.llm.budget import Unavailable
from distilld.pipeline.backlog import Backlog, Group
from distilld.pipeline.distillers import Distillers
from distilld.pipeline.job import Job
from distilld.pipeline.journal import PACK_CHARS, PACK_TURNS, Journal

TICK_SECONDS = 2.0
# How long calls in flight may go on after a request to stop. What is cut off is paid for again.
_GRACE_SECONDS = 2.0

log = structlog.get_logger()


class Pipeline:
    def __init__(self, app: App, journal: Journal, *, foreground: bool, own_budget: int | None = None) -> None:
        self.wake = asyncio.Event()
        self.distillers = Distillers(app, journal, own_budget)
        self._app, self._foreground = app, foreground
        self._backlog = Backlog(journal, app.home.locks, foreground=foreground)
        self._jobs: dict[asyncio.Task[None], str] = {}
        self._announced: set[str] = set()

    async def serve(self) -> None:
        """Until cancelled."""
        async with self._working():
            while True:
                await self._sweep()
                await self._rest(TICK_SECONDS)

    async def drain(self, progress: Callable[[int], object]) -> None:
        """Until each chosen turn has been tried. `progress` is told how many remain."""

        async def report() -> None:
            while True:
                progress(self._backlog.remaining())
                await asyncio.sleep(0.5)

        reporting = asyncio.create_task(report())
        try:
            async with self._working():
                while self._jobs or self._backlog.remaining():
                    await self._sweep()
                    await self._rest(0.1)
        finally:
            reporting.cancel()
        progress(0)

    @asynccontextmanager
    async def _working(self) -> AsyncIterator[None]:
        with self._backlog.leasing():
            await asyncio.to_thread(self._app.store.finish_interrupted)
            try:
                yield
            finally:
                if self._jobs:
                    await asyncio.wait(self._jobs, timeout=_GRACE_SECONDS)
                for task in self._jobs:
                    task.cancel()
                await asyncio.gather(*self._jobs, return_exceptions=True)
                await self.distillers.close()

    async def _rest(self, seconds: float) -> None:
        await wait_at_most(self.wake, seconds)
        self.wake.clear()
        for task in [task for task in self._jobs if task.done()]:
            del self._jobs[task]
            task.result()

    async def _sweep(self) -> None:
        blocked: dict[tuple[str, str], str] = {}
        for group in self._backlog.groups():
            route = group.provider, group.model
            while route not in blocked and self._is_due(group):
                while len(self._jobs) >= self._app.settings.concurrency:
                    await self._rest(TICK_SECONDS)
                try:
                    distiller = self._distiller(group)
                except Unavailable as error:
                    blocked[route] = str(error)
                    break
                if not (pack := self._backlog.claim(group)):
                    break
                task = asyncio.create_task(Job(self._app, self._backlog, distiller, pack).run())
                task.add_done_callback(lambda _: self.wake.set())
                self._jobs[task] = group.session
                group.turns -= len(pack.turns)
                group.chars -= sum(turn.chars for turn in pack.turns)
            if route in blocked and group.turns > 0:
                self._backlog.hold_up(group, blocked[route])
        for reason in set(blocked.values()) - self._announced:
            log.warning("waiting", reason=reason)
        self._announced = set(blocked.values())

    def _distiller(self, group: Group) -> Distiller:
        if not self._foreground and (switch := self._app.settings.switched_off):
            raise Unavailable(f"{switch} is off; `distilld config {switch}=true` turns it on")
        return self.distillers.ready(group.provider, group.model)

    def _is_due(self, group: Group) -> bool:
        if group.turns <= 0:
            return False
        if self._foreground or group.job or group.turns >= PACK_TURNS or group.chars >= PACK_CHARS:
            return True
        # A session's next call is better for seeing what its last one stored.
        if group.session in self._jobs.values():
            return False
        settings = self._app.settings
        enough = group.chars >= settings.distill_min_chars and group.turns > settings.cooldown_turns
        return enough or abs(clock.now() - group.last_ended) >= settings.idle_seconds * 1000
