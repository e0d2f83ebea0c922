"""Sending the backlog on its way, for the daemon and for a replay alike."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager

from distilld.config.layers import Config
from distilld.config.settings import Settings
from distilld.core import clock
from distilld.core.logs import log
from distilld.core.waiting import wait_at_most
from distilld.distill.distiller import Distiller
from distilld.llm.errors import Unavailable
from distilld.pipeline.backlog import Backlog, Group, Pack
from distilld.pipeline.job import Jobs

TICK_SECONDS = 2.0
# How long calls in flight may go on after a request to stop. What is cut off is paid for again.
GRACE_SECONDS = 1.0


class Pipeline:
    """`is_active` says whether a session has written to its log within so many seconds."""

    def __init__(
        self,
        backlog: Backlog,
        jobs: Jobs,
        config: Config,
        finish_interrupted: Callable[[], object],
        is_active: Callable[[str, float], bool] = lambda *_: False,
    ) -> None:
        self.wake = asyncio.Event()
        self.distillers = jobs.distillers
        self._backlog = backlog
        self._jobs = jobs
        self._config = config
        self._finish_interrupted = finish_interrupted
        self._is_active = is_active
        # The session of each job in flight.
        self._running: dict[asyncio.Task[None], str | None] = {}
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
                progress(await asyncio.to_thread(self._backlog.remaining))
                await asyncio.sleep(0.5)

        reporting = asyncio.create_task(report())
        try:
            async with self._working():
                while self._running or await asyncio.to_thread(self._backlog.remaining) > 0:
                    await self._sweep()
                    await self._rest(0.1)
        finally:
            reporting.cancel()
        progress(0)

    @asynccontextmanager
    async def _working(self) -> AsyncIterator[None]:
        with ExitStack() as lease:
            await asyncio.to_thread(lease.enter_context, self._backlog.leasing())
            await asyncio.to_thread(self._finish_interrupted)
            try:
                yield
            finally:
                if self._running:
                    await asyncio.wait(self._running, timeout=GRACE_SECONDS)
                for task in self._running:
                    task.cancel()
                await asyncio.gather(*self._running, return_exceptions=True)
                await self.distillers.close()

    async def _rest(self, seconds: float) -> None:
        await wait_at_most(self.wake, seconds)
        self.wake.clear()
        self._collect()

    def _collect(self) -> None:
        for task in [task for task in self._running if task.done()]:
            del self._running[task]
            task.result()

    async def _sweep(self) -> None:
        settings, groups = await asyncio.to_thread(lambda: (self._config.settings, self._backlog.groups()))
        blocked: dict[tuple[str, str], str] = {}
        for group in groups:
            if not self._is_due(group, settings):
                continue
            route = group.provider, group.model
            reason = blocked.get(route) or await self._start_jobs(group, settings)
            if reason:
                blocked[route] = reason
                await asyncio.to_thread(self._backlog.hold_up, group, reason)
        for reason in set(blocked.values()) - self._announced:
            log.warning("waiting", reason=reason)
        self._announced = set(blocked.values())

    async def _start_jobs(self, group: Group, settings: Settings) -> str:
        """Returns why the group's route cannot be used now, if it cannot."""
        while self._is_due(group, settings):
            while len(self._running) >= settings.concurrency:
                await asyncio.wait(self._running, return_when=asyncio.FIRST_COMPLETED)
                self._collect()
            try:
                distiller = await asyncio.to_thread(self._distiller, group)
            except Unavailable as error:
                return str(error)
            except Exception as error:
                # One route must not end the daemon. Its error may hold a key or a URL's password.
                return f"the route to {group.provider} cannot be used ({type(error).__name__}); see `distilld doctor`"
            pack = await asyncio.to_thread(self._backlog.claim, group)
            if pack is None:
                break
            self._start_job(distiller, pack, group)
        return ""

    def _start_job(self, distiller: Distiller, pack: Pack, group: Group) -> None:
        task = asyncio.create_task(self._jobs.run(self._backlog, distiller, pack))
        task.add_done_callback(lambda _: self.wake.set())
        self._running[task] = group.session
        group.load.turns -= len(pack.turns)
        group.load.chars -= sum(turn.chars for turn in pack.turns)

    def _distiller(self, group: Group) -> Distiller:
        switch = self._config.settings.switched_off
        if switch == "enabled" or (switch and not self._backlog.foreground):
            raise Unavailable(f"{switch} is off; `distilld config {switch}=true` turns it on")
        return self.distillers.ready(group.provider, group.model)

    def _is_due(self, group: Group, settings: Settings) -> bool:
        if group.load.turns <= 0:
            return False
        if group.session is None or group.load.is_full:
            return True
        # A session's next call is better for seeing what its last one stored.
        if group.session in self._running.values():
            return False
        is_idle = abs(clock.now() - group.last_ended) >= settings.idle_seconds * 1000
        if group.held:
            return is_idle and not self._is_active(group.session, settings.idle_seconds)
        is_enough = group.load.chars >= settings.distill_min_chars and group.load.turns > settings.cooldown_turns
        return is_enough or is_idle
