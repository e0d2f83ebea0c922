"""Running the pipeline in the foreground: on old logs, or on turns that are to be tried again."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from distilld.config.layers import Config
from distilld.config.settings import BUILTIN
from distilld.core.errors import NotFound, Refused
from distilld.core.outcome import PURGED, Outcome
from distilld.dsh.logs import log_of_session
from distilld.pipeline.admission import BATCH_TURNS, Admission, Pause
from distilld.pipeline.estimate import Estimate
from distilld.pipeline.journal import Arrival, Journal
from distilld.pipeline.precedence import Precedence
from distilld.pipeline.selection import Selection
from distilld.pipeline.sighting import Admit, sight

if TYPE_CHECKING:
    from distilld.pipeline.pipeline import Pipeline

Progress = Callable[[int], object]
Report = dict[str, Any]


class Replay:
    """It needs a connection to the journal of its own. `pipeline` is given a budget, or None for the daily one."""

    def __init__(
        self,
        journal: Journal,
        config: Config,
        roots: Callable[[], list[Path]],
        admit: Admit,
        admit_in_helper: Admit,
        pipeline: "Callable[[int | None], Pipeline]",
    ) -> None:
        self._journal = journal
        self._config = config
        self._roots = roots
        self._admit = admit
        self._admit_in_helper = admit_in_helper
        self._pipeline = pipeline

    def require_enabled(self) -> None:
        if not self._config.settings.enabled:
            raise Refused("distilld is off; `distilld config enabled=true` turns it on")

    def estimate(self, selection: Selection) -> Estimate:
        estimate = self._estimate(selection)
        if selection.redo and self._journal.chosen.is_part_way_through_redo():
            estimate = self._estimate(replace(selection, redo=False))
            estimate.resumes_redo = True
        return estimate

    def _estimate(self, selection: Selection) -> Estimate:
        chosen = self._journal.chosen
        chosen.clear()
        estimate = Estimate(selection, chosen)
        logs = selection.logs(self._roots())
        for log, sightings in sight(logs, selection, self._admit, self._admit_in_helper, estimate.log_problems):
            estimate.add_log(log, sightings)
        if selection.is_everything:
            # Their logs may be gone, but the journal still has their text.
            estimate.counts.to_distill += chosen.add_unfinished()
        if self._config.settings.model == BUILTIN:
            estimate.counts.estimated_tokens = 0
        return estimate

    async def run(self, estimate: Estimate, budget: int, progress: Progress = lambda _: None) -> Report:
        """Distil the estimated turns, trying each once."""
        await self._queue(estimate)
        report = await self._distill_chosen(budget, progress)
        if estimate.selection.is_everything:
            await asyncio.to_thread(self._journal.set_note, "old_logs", 0)
        return report

    async def retry(self, turn_ids: Sequence[str] = (), *, redo: bool = False) -> Report:
        """Try waiting and failed turns now: all, or those named.

        Named ones may also have been skipped or, with `redo`, distilled already.
        """
        await self._queue(await asyncio.to_thread(self._estimate_again, turn_ids, redo))
        return await self._distill_chosen(None, lambda _: None)

    def close(self) -> None:
        self._journal.close()

    def _estimate_again(self, turn_ids: Sequence[str], redo: bool) -> Estimate:
        self.require_enabled()
        turns = self._named(turn_ids) if turn_ids else self._stuck()
        selection = Selection(redo=redo)
        estimate = self._estimate_from_logs([turn for turn in turns if turn.state in selection.replaces], selection)
        refusals = [*estimate.counts.skipped, *(turn.reason for turn in turns if redo and turn.reason == PURGED)]
        if refusals:
            raise Refused(f"that turn is not sent: {refusals[0]}")
        self._journal.chosen.add([turn.id for turn in turns])
        return estimate

    def _stuck(self) -> list[Outcome]:
        return self._journal.outcomes(state="waiting") + self._journal.outcomes(state="failed")

    def _named(self, turn_ids: Sequence[str]) -> list[Outcome]:
        named = self._journal.outcomes(ids=turn_ids)
        unknown = set(turn_ids) - {turn.id for turn in named}
        if unknown:
            raise NotFound(f"no turn has the id {min(unknown)!r}; `distilld turns --json` gives ids")
        return named

    def _estimate_from_logs(self, turns: Sequence[Outcome], selection: Selection) -> Estimate:
        """The journal has none of their text, so their logs are read again."""
        if not turns:
            self._journal.chosen.clear()
            return Estimate(selection, self._journal.chosen)
        logs = [self._log_of(session) for session in {turn.session for turn in turns}]
        return self._estimate(replace(selection, paths=logs, turn_ids={turn.id for turn in turns}))

    def _log_of(self, session: str) -> Path:
        log = log_of_session(self._roots(), session)
        if log is None:
            raise NotFound(f"DSH no longer has the session {session}")
        return Path(log)

    async def _queue(self, estimate: Estimate) -> None:
        precedence = Precedence()
        try:
            await asyncio.to_thread(self._admit_all, estimate, precedence.pauser())
        finally:
            precedence.stop()

    def _admit_all(self, estimate: Estimate, pause: Pause) -> None:
        self.require_enabled()
        selection = estimate.selection
        admission = self._admit(tuple(selection.waived))
        arrivals = (
            arrival for log in estimate.logs_with_news for arrival in self._arrivals(log, selection, admission, pause)
        )
        while batch := list(islice(arrivals, BATCH_TURNS)):
            self._journal.admit(batch, "redo" if selection.redo else "replay", selection.replaces)
        self._journal.cursors.set_problems(estimate.log_problems)
        self._journal.chosen.start()

    def _arrivals(self, log: str, selection: Selection, admission: Admission, pause: Pause) -> Iterator[Arrival]:
        reader = admission.reader(log)
        reader.pause = pause
        for candidate in selection.candidates(reader, admission):
            turn = candidate.turn
            obstacle = admission.obstacle(candidate)
            # A turn that ended since the estimate was not priced, and stays out.
            if turn.id in self._journal.chosen and selection.wants(self._journal.recorded(turn.id), obstacle):
                yield admission.arrival(turn, obstacle, pause)

    async def _distill_chosen(self, budget: int | None, progress: Progress) -> Report:
        pipeline = await asyncio.to_thread(self._pipeline, budget)
        await pipeline.drain(progress)
        return await asyncio.to_thread(self._conclude, pipeline.distillers.calls, pipeline.distillers.tokens)

    def _conclude(self, calls: int, tokens: int) -> Report:
        states = Counter[str]()
        reasons = Counter[str]()
        remarks = Counter[str]()
        for state, reason, turns in self._journal.chosen.tally():
            states[state] += turns
            if state in ("waiting", "failed"):
                reasons[f"{state}: {reason}"] += turns
            elif state == "stored" and reason:
                remarks[reason] += turns
        # Turns that wait although no call was made are not waiting for one more run.
        if not (states["waiting"] and calls):
            self._journal.chosen.end_redo()
        counts = {state: states[state] for state in ("stored", "nothing", "waiting", "failed")}
        return counts | {"reasons": dict(reasons), "remarks": dict(remarks), "calls": calls, "tokens": tokens}
