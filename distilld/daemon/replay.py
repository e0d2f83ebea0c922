"""Old logs as a source of turns, and trying unfinished turns again."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..app import App
from ..distill import gate, prompts
from ..distill.excerpt import rough_text
from ..dsh.logs import find_logs
from ..dsh.turn import Turn
from ..errors import NotFound
from ..settings import BUILTIN
from ..text import estimate_tokens
from .admission import BATCH_TURNS, Admission, reader_of
from .backlog import PACK_CHARS, PACK_TURNS
from .journal import PURGED, UNFINISHED, Arrival, State

_CALL_TOKENS = estimate_tokens(prompts.DISTILL) + prompts.kept_room(1) // 3
# A turn's share of the merge candidates, its tags and the reply.
_TURN_TOKENS = 100


@dataclass(frozen=True)
class Selection:
    paths: Sequence[Path] = ()
    since: int = 0
    project: Path | None = None
    redo: bool = False

    @property
    def is_everything(self) -> bool:
        return not (self.paths or self.since or self.project)


@dataclass
class Survey:
    logs: int = 0
    eligible: int = 0
    already_done: int = 0
    to_distill: int = 0
    estimated_tokens: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)


def survey(app: App, selection: Selection, *, queue: bool) -> Survey:
    """Count and price the selected turns. With `queue`, also put those that need a call into the journal."""
    journal, admission, found = app.journal, Admission(app), Survey()
    replacing: list[State] = ["skipped", "stored", "nothing"] if selection.redo else ["skipped"]
    batch: list[Arrival] = []
    session, pack_turns, pack_chars = "", 0, 0
    journal.db.run("DELETE FROM chosen")
    for turn in _selected(app, selection, admission, found):
        if not journal.db.run("INSERT OR IGNORE INTO chosen VALUES (?, 0) RETURNING 1", [turn.id]):
            continue
        obstacle = admission.obstacle(turn)
        state, reason = journal.state_of(turn.id)
        found.eligible += obstacle in ("", gate.PLEASANTRY)
        if obstacle:
            found.skipped[obstacle] += 1
        elif state in ("stored", "nothing") and (reason == PURGED or not selection.redo):
            found.already_done += 1
            continue
        else:
            text = rough_text(turn)
            if turn.session != session or pack_turns >= PACK_TURNS or pack_chars + len(text) > PACK_CHARS:
                session, pack_turns, pack_chars = turn.session, 0, 0
                found.estimated_tokens += _CALL_TOKENS
            pack_turns, pack_chars = pack_turns + 1, pack_chars + len(text)
            found.to_distill += 1
            found.estimated_tokens += estimate_tokens(text) + _TURN_TOKENS
        if queue and (not state or (state in replacing and not obstacle)):
            batch.append(admission.arrival(turn, obstacle))
        if len(batch) >= BATCH_TURNS:
            journal.admit(batch, "replay", replacing)
            batch.clear()
    if selection.is_everything:
        # Their logs may be gone, but the journal still has their text.
        left = journal.db.run(f"INSERT OR IGNORE INTO chosen SELECT id, 0 FROM turns WHERE {UNFINISHED} RETURNING 1")
        found.to_distill += len(left)
    if queue:
        journal.admit(batch, "replay", replacing)
    if app.settings.model == BUILTIN:
        found.estimated_tokens = 0
    return found


def _selected(app: App, selection: Selection, admission: Admission, found: Survey) -> Iterator[Turn]:
    root = selection.project and admission.place(str(selection.project.resolve())).root
    for log in _logs(app, selection.paths):
        found.logs += 1
        reader = reader_of(app, log)
        try:
            for turn in reader.read():
                if turn.ended >= selection.since and (not selection.project or admission.place(turn.cwd).root == root):
                    yield turn
        except OSError as error:
            reader.cursor.problem = error.strerror or str(error)
        if reader.cursor.problem:
            found.problems.append(f"{log}: {reader.cursor.problem}")


def _logs(app: App, paths: Sequence[Path]) -> list[str]:
    logs = set() if paths else set(find_logs(app.session_roots()))
    for path in paths:
        if not path.is_dir() and not path.is_file():
            raise NotFound(f"{path} is not a session log or a folder of them")
        logs |= set(find_logs([path])) if path.is_dir() else {str(path)}
    return sorted(set(map(os.path.abspath, logs)))


async def distill_chosen(
    app: App, budget: int | None, progress: Callable[[int], object] = lambda _: None
) -> dict[str, Any]:
    """Try each chosen turn once, and count the outcomes. Without a `budget`, the daily one applies."""
    from .pipeline import Pipeline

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
    counts = {state: states[state] for state in ("stored", "nothing", "waiting", "failed")}
    return counts | {"reasons": dict(reasons), "calls": pipeline.distillers.calls, "tokens": pipeline.distillers.tokens}


async def retry(app: App, turn_ids: Sequence[str] = ()) -> dict[str, Any]:
    """Try waiting and failed turns now: those named, or all."""
    app.journal.db.run("DELETE FROM chosen")
    for state in ("waiting", "failed"):
        for outcome in app.journal.outcomes(state=state, ids=turn_ids or None):
            app.journal.db.run("INSERT OR IGNORE INTO chosen VALUES (?, 0)", [outcome.id])
    return await distill_chosen(app, None)
