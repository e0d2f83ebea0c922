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
from distilld.dsh.logs import log_of_session
from distilld.pipeline.admission import BATCH_TURNS, Admission, Pause
from distilld.pipeline.journal import Arrival, Journal
from distilld.pipeline.precedence import Precedence
from distilld.pipeline.selection import Selection
from distilld.pipeline.sighting import Admit, sight
from distilld.pipeline.survey import Survey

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
        self._journal, self._config, self._roots = journal, config, roots
        self._admit, self._admit_in_helper, self._pipeline = admit, admit_in_helper, pipeline

    def require_enabled(self) -> None:
        if not self._config.settings.enabled:
            raise Refused("distilld is off; `distilld config enabled=true` turns it on")

    def survey(self, selection: Selection) -> Survey:
        survey = self._survey(selection)
        if selection.redo and self._journal.chosen.is_part_way_through_redo():
            survey = self._survey(replace(selection, redo=False))
            survey.resumes_redo = True
        return survey

    def _survey(self, selection: Selection) -> Survey:
        chosen = self._journal.chosen
        chosen.clear()
        survey = Survey(selection, chosen)
        logs = selection.logs(self._roots())
        for log, sightings in sight(logs, selection, self._admit, self._admit_in_helper, survey.log_problems):
            survey.add_log(log, sightings)
        if selection.is_everything:
            # Their logs may be gone, but the journal still has their text.
            survey.counts.to_distill += chosen.add_unfinished()
        if self._config.settings.model == BUILTIN:
            survey.counts.estimated_tokens = 0
        return survey

    async def run(self, survey: Survey, budget: int, progress: Progress = lambda _: None) -> Report:
        """Distil the surveyed turns, trying each once."""
        await self._queue(survey)
        report = await self._distill_chosen(budget, progress)
        if survey.selection.is_everything:
            await asyncio.to_thread(self._journal.set_note, "old_logs", 0)
        return report

    async def retry(self, turn_ids: Sequence[str] = ()) -> Report:
        """Try waiting and failed turns now: all, or those named. Named ones may also have been skipped."""
        await self._queue(await asyncio.to_thread(self._survey_again, turn_ids))
        return await self._distill_chosen(None, lambda _: None)

    def close(self) -> None:
        self._journal.close()

    def _survey_again(self, turn_ids: Sequence[str]) -> Survey:
        self.require_enabled()
        journal = self._journal
        named = journal.outcomes(ids=turn_ids)
        unknown = set(turn_ids) - {turn.id for turn in named}
        if unknown:
            raise NotFound(f"no turn has the id {min(unknown)!r}; `distilld turns --json` gives ids")
        skipped = [turn for turn in named if turn.state == "skipped"]
        logs = [self._log_of(session) for session in {turn.session for turn in skipped}]
        if logs:
            survey = self._survey(Selection(logs, turn_ids={turn.id for turn in skipped}))
        else:
            journal.chosen.clear()
            survey = Survey(Selection(), journal.chosen)
        if survey.counts.skipped:
            raise Refused(f"that turn is not sent: {min(survey.counts.skipped)}")
        if turn_ids:
            journal.chosen.add(turn_ids)
        else:
            journal.chosen.add([turn.id for state in ("waiting", "failed") for turn in journal.outcomes(state=state)])
        return survey

    def _log_of(self, session: str) -> Path:
        log = log_of_session(self._roots(), session)
        if log is None:
            raise NotFound(f"DSH no longer has the session {session}")
        return Path(log)

    async def _queue(self, survey: Survey) -> None:
        precedence = Precedence()
        try:
            await asyncio.to_thread(self._admit_all, survey, precedence.pauser())
        finally:
            precedence.stop()

    def _admit_all(self, survey: Survey, pause: Pause) -> None:
        self.require_enabled()
        selection = survey.selection
        admission = self._admit(tuple(selection.waived))
        arrivals = (
            arrival for log in survey.logs_with_news for arrival in self._arrivals(log, selection, admission, pause)
        )
        while batch := list(islice(arrivals, BATCH_TURNS)):
            self._journal.admit(batch, "redo" if selection.redo else "replay", selection.replaces)
        self._journal.cursors.set_problems(survey.log_problems)
        self._journal.chosen.start()

    def _arrivals(self, log: str, selection: Selection, admission: Admission, pause: Pause) -> Iterator[Arrival]:
        reader = admission.reader(log)
        reader.pause = pause
        for candidate in selection.candidates(reader, admission):
            turn, obstacle = candidate.turn, admission.obstacle(candidate)
            # A turn that ended since the survey was not priced, and stays out.
            if turn.id in self._journal.chosen and selection.wants(self._journal.recorded(turn.id), obstacle):
                yield admission.arrival(turn, obstacle, pause)

    async def _distill_chosen(self, budget: int | None, progress: Progress) -> Report:
        pipeline = await asyncio.to_thread(self._pipeline, budget)
        await pipeline.drain(progress)
        return await asyncio.to_thread(self._conclude, pipeline.distillers.calls, pipeline.distillers.tokens)

    def _conclude(self, calls: int, tokens: int) -> Report:
        states, reasons = Counter[str](), Counter[str]()
        for state, reason, turns in self._journal.chosen.tally():
            states[state] += turns
            if state in ("waiting", "failed"):
                reasons[f"{state}: {reason}"] += turns
        # Turns that wait although no call was made are not waiting for one more run.
        if not (states["waiting"] and calls):
            self._journal.chosen.end_redo()
        counts = {state: states[state] for state in ("stored", "nothing", "waiting", "failed")}
        return counts | {"reasons": dict(reasons), "calls": calls, "tokens": tokens}
