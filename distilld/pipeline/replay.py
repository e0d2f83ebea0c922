"""Running the pipeline in the foreground: on old logs, or on turns that are to be tried again."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

from distilld.app import App
from distilld.pipeline.admission import BATCH_TURNS, Admission
from distilld.pipeline.journal import UNFINISHED
from distilld.pipeline.pipeline import Pipeline
from distilld.pipeline.survey import Survey

Progress = Callable[[int], object]


def queue(app: App, survey: Survey) -> None:
    """Put the surveyed turns into the journal. Any that ended since the survey were not priced, and stay out."""
    journal, admission, selection = app.journal, Admission(app), survey.selection
    for log in survey.logs_with_news:
        obstacles = (
            (turn, admission.obstacle(turn)) for turn in selection.turns(app, admission, log, [], to_send=True)
        )
        arrivals = (
            admission.arrival(turn, obstacle)
            for turn, obstacle in obstacles
            if selection.wants(*journal.state_of(turn.id), obstacle) and journal.is_chosen(turn.id)
        )
        while batch := list(islice(arrivals, BATCH_TURNS)):
            journal.admit(batch, "redo" if selection.redo else "replay", selection.replaces)


async def distill_chosen(app: App, budget: int | None, progress: Progress = lambda _: None) -> dict[str, Any]:
    """Try each chosen turn once, and count the outcomes. Without a `budget`, the daily one applies."""
    journal = app.journal
    with journal.db.transaction():
        journal.db.run(f"DELETE FROM chosen WHERE id NOT IN (SELECT id FROM turns WHERE {UNFINISHED})")
        journal.db.run(
            "UPDATE turns SET state = 'queued', reason = '' WHERE state = 'failed' AND id IN (SELECT id FROM chosen)"
        )
    pipeline = Pipeline(app, journal, foreground=True, own_budget=budget)
    await pipeline.drain(progress)
    states, reasons = Counter[str](), Counter[str]()
    for row in journal.tally("id IN (SELECT id FROM chosen)"):
        states[row["state"]] += row["turns"]
        if row["state"] in ("waiting", "failed"):
            reasons[f"{row['state']}: {row['reason']}"] += row["turns"]
    # Turns that wait although no call was made are not waiting for one more run.
    if not (states["waiting"] and pipeline.distillers.calls):
        journal.end_redo()
    counts = {state: states[state] for state in ("stored", "nothing", "waiting", "failed")}
    return counts | {"reasons": dict(reasons), "calls": pipeline.distillers.calls, "tokens": pipeline.distillers.tokens}


async def retry(app: App, turn_ids: Sequence[str] = ()) -> dict[str, Any]:
    """Try waiting and failed turns now: those named, or all."""
    stuck = (
        turn for state in ("waiting", "failed") for turn in app.journal.outcomes(state=state, ids=turn_ids or None)
    )
    app.journal.choose([turn.id for turn in stuck], afresh=True)
    return await distill_chosen(app, None)
