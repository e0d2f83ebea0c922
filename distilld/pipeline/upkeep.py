"""The daemon's background work. None of it may delay a live turn, or end the daemon."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from distilld.config.layers import Config
from distilld.core import files
from distilld.core.logs import log
from distilld.core.scope import Scope
from distilld.core.waiting import wait_at_most
from distilld.llm.light_import import import_openai
from distilld.llm.router import RouteStatus
from distilld.pipeline.pipeline import TICK_SECONDS
from distilld.pipeline.precedence import Precedence
from distilld.privacy.withheld import Withheld
from distilld.sessions.service import Sessions
from distilld.store.store import Store

_SWEEP_SECONDS = 120.0
# Turns are indexed once they have had this long to reach a model.
_INDEX_DELAY_SECONDS = 0.5

Chore = Callable[[], object]


def load_for_first_call(routes: Callable[[], list[RouteStatus]]) -> None:
    """So that the first turn does not wait for it. Turns that go through DSH never need it."""
    # A route that cannot be worked out is reported when a turn needs it.
    with suppress(Exception):
        if any(route.via == "direct" for route in routes()):
            import_openai()


class Chores:
    def __init__(self, at_start: Sequence[Chore], each_tick: Sequence[Chore]) -> None:
        self._at_start = at_start
        self._each_tick = each_tick
        self._faults: dict[Chore, str] = {}

    async def run(self) -> None:
        await asyncio.to_thread(self._do, self._at_start)
        while True:
            await asyncio.sleep(TICK_SECONDS)
            await asyncio.to_thread(self._do, self._each_tick)

    def _do(self, chores: Sequence[Chore]) -> None:
        for chore in chores:
            try:
                chore()
            except Exception as error:
                if self._faults.get(chore) != str(error):
                    log.warning("background work failed", reason=str(error))
                self._faults[chore] = str(error)


class HandEdits:
    """Keeps the derived files in step with edits made by hand, and reports a bad edit of the settings."""

    def __init__(self, store: Store, config: Config) -> None:
        self._store = store
        self._config = config
        self._stamps: dict[Scope, int] = {}
        self._projects_stamp = 0
        self._swept = 0.0
        self._reported = ""

    def follow(self) -> None:
        projects_stamp = files.stamp(self._store.projects.folder)
        # An edit in place leaves its folder's stamp as it was, so now and then every file is checked.
        if projects_stamp != self._projects_stamp or abs(time.time() - self._swept) >= _SWEEP_SECONDS:
            self._projects_stamp = projects_stamp
            self._swept = time.time()
            self._stamps = dict.fromkeys(self._store.every_scope(), 0)
        stamps = {scope: files.stamp(scope.folder) for scope in self._stamps}
        changed = [scope for scope, stamp in stamps.items() if stamp != self._stamps[scope]]
        self._stamps = stamps
        if changed:
            self._store.problems(changed)

    def report_settings(self) -> None:
        problem = self._config.problem
        if problem and problem != self._reported:
            log.warning("keeping the last good settings", reason=problem)
        self._reported = problem


class Indexing:
    """Keeps the session index current."""

    def __init__(self, sessions: Sessions, config: Config, withheld: Withheld, precedence: Precedence) -> None:
        self._sessions = sessions
        self._config = config
        self._withheld = withheld
        self._precedence = precedence
        self._folders: set[str] = set()
        self._noted = asyncio.Event()
        self._last_stamp: object = None
        self._swept = 0.0
        self._fault = ""

    def note(self, folder: str) -> None:
        self._folders.add(folder)
        self._noted.set()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_INDEX_DELAY_SECONDS)
            self._noted.clear()
            folders = self._folders
            self._folders = set()
            await asyncio.to_thread(self._catch_up, folders)
            await wait_at_most(self._noted, TICK_SECONDS)

    def _catch_up(self, folders: set[str]) -> None:
        try:
            stamp = self._stamp()
            if stamp != self._last_stamp or abs(time.time() - self._swept) >= _SWEEP_SECONDS:
                self._last_stamp = stamp
                self._swept = time.time()
                self._sessions.catch_up(self._stopping)
            elif folders:
                self._sessions.catch_up(self._stopping, folders)
            self._sessions.drop_caches()
        except Exception as error:
            # A search first indexes what is new, so nothing is lost.
            if self._fault != str(error):
                log.warning("cannot index sessions", reason=str(error))
            self._fault = str(error)

    def _stamp(self) -> object:
        """Changes when any turn may have to enter or leave the index."""
        rules = self._withheld.rules()
        return self._config.settings, rules.ignoring_stamp, rules.sessions_off, rules.purged

    def _stopping(self) -> bool:
        self._precedence.give_way()
        return self._precedence.stopped
