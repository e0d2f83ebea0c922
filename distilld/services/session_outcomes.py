"""Waiting until a session's turns have been dealt with."""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path

from distilld.core import files
from distilld.core.outcome import Outcome
from distilld.dsh.logs import log_of_session
from distilld.dsh.reader import LogReader
from distilld.pipeline.journal import Journal
from distilld.privacy.withheld import Withheld

# DSH writes its log up to 200 ms after the fact.
_FLUSH_SECONDS = 0.35
_POLL_SECONDS = 0.05


class SessionOutcomes:
    def __init__(
        self, journal: Callable[[], Journal], roots: Callable[[], list[Path]], withheld: Withheld, daemon_lock: Path
    ) -> None:
        self._journal = journal
        self._roots = roots
        self._withheld = withheld
        self._daemon_lock = daemon_lock

    async def wait(self, session: str, timeout: float | None) -> list[Outcome]:
        """Oldest first. A turn that is held for the session's next one is not waited for."""
        await asyncio.sleep(_FLUSH_SECONDS)
        ended = await asyncio.to_thread(self._logged_turns, session)
        deadline = float("inf") if timeout is None else time.monotonic() + timeout
        while True:
            outcomes = await asyncio.to_thread(self._outcomes_once_all_have_one, ended)
            if outcomes is not None:
                return outcomes
            if time.monotonic() >= deadline:
                break
            await asyncio.sleep(_POLL_SECONDS)
        if await asyncio.to_thread(files.is_locked, self._daemon_lock):
            raise TimeoutError(f"session {session} has turns left")
        raise TimeoutError(f"session {session} has turns left, and no daemon is running")

    def _logged_turns(self, session: str) -> dict[str, int]:
        """When each ended, by id."""
        log = log_of_session(self._roots(), session)
        if log is None:
            return {}
        return {turn.id: turn.ended for turn in LogReader(Path(log), ignores=self._withheld.rules().ignores).read()}

    def _outcomes_once_all_have_one(self, ended: dict[str, int]) -> list[Outcome] | None:
        journal = self._journal()
        outcomes = journal.outcomes(ids=ended)
        done = {outcome.id for outcome in outcomes if outcome.state != "queued" or outcome.is_held}
        # The daemon leaves earlier turns to a replay.
        first_run = journal.note("first_run") or 0
        if all(turn_id in done or moment < first_run for turn_id, moment in ended.items()):
            return outcomes[::-1]
        return None
