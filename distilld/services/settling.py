"""Waiting until a session's turns have been dealt with."""

import asyncio
import os
import time
from contextlib import suppress

from distilld.app import App
from distilld.core import files
from distilld.core.outcome import Outcome
from distilld.dsh.logs import find_logs, identify
from distilld.pipeline.admission import reader_of

# DSH writes its log up to 200 ms after the fact.
_FLUSH_SECONDS = 0.35
_POLL_SECONDS = 0.05


async def settled(app: App, session_id: str, timeout: float | None) -> list[Outcome]:
    await asyncio.sleep(_FLUSH_SECONDS)
    ended = await asyncio.to_thread(_logged_turns, app, session_id)
    deadline = None if timeout is None else time.monotonic() + timeout
    while True:
        outcomes = await asyncio.to_thread(app.journal.outcomes, ids=list(ended))
        done = {outcome.id for outcome in outcomes if outcome.state != "queued"}
        # The daemon leaves earlier turns to a replay.
        first_run = app.journal.note("first_run") or 0
        if all(turn_id in done or moment < first_run for turn_id, moment in ended.items()):
            return outcomes[::-1]
        if deadline and time.monotonic() >= deadline:
            running = files.is_locked(app.home.daemon_lock)
            raise TimeoutError(
                f"session {session_id} has turns left" + ("" if running else ", and no daemon is running")
            )
        await asyncio.sleep(_POLL_SECONDS)


def _logged_turns(app: App, session_id: str) -> dict[str, int]:
    for log in sorted(find_logs(app.session_roots()), key=lambda log: not os.path.dirname(log).endswith(session_id)):
        with suppress(OSError):
            if identify(log)[0] == session_id:
                return {turn.id: turn.ended for turn in reader_of(app, log).read()}
    return {}
