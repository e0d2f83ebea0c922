"""What became of each turn, how far each log was read, and what was spent."""

import json
import sqlite3
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, Self

from distilld.core import clock
from distilld.core.database import Database
from distilld.core.home import Home
from distilld.core.outcome import Outcome, State
from distilld.core.turn import Turn
from distilld.events.log import EventLog

if TYPE_CHECKING:
    from distilld.events.models import Usage

# A turn is from a `redo` until that has run to its end, and then from a `replay`.
Source = Literal["live", "replay", "redo"]
UNFINISHED = "state IN ('queued', 'waiting', 'failed')"
PURGED = "purged"
# The most that goes into one call.
PACK_TURNS = 20
PACK_CHARS = 28_000

_MIGRATIONS = [
    f"""
    CREATE TABLE turns (
        id TEXT PRIMARY KEY, session TEXT, number INTEGER, ended INTEGER, state TEXT, reason TEXT DEFAULT '',
        project TEXT DEFAULT '', cwd TEXT DEFAULT '', provider TEXT DEFAULT '', model TEXT DEFAULT '',
        source TEXT DEFAULT 'live', slugs TEXT DEFAULT '', job TEXT DEFAULT '', owner TEXT,
        attempts INTEGER DEFAULT 0, due INTEGER DEFAULT 0, chars INTEGER DEFAULT 0, excerpt TEXT
    );
    CREATE INDEX turns_unfinished ON turns (session, project, provider, model, ended) WHERE {UNFINISHED};
    CREATE INDEX turns_owner ON turns (owner) WHERE owner IS NOT NULL;
    CREATE INDEX turns_ended ON turns (ended);
    CREATE INDEX turns_state ON turns (state, reason, source);
    CREATE TABLE jobs (id TEXT PRIMARY KEY, plan TEXT);
    CREATE TABLE cursors (log BLOB PRIMARY KEY, stamp INTEGER, cursor TEXT, problem TEXT, floor INTEGER);
    CREATE TABLE spend (
        day TEXT, source TEXT, calls INTEGER, prompt INTEGER, completion INTEGER, cached INTEGER,
        PRIMARY KEY (day, source)
    );
    CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT)
    """
]


@dataclass(slots=True)
class Arrival:
    """A turn as it enters the journal: queued with its excerpt, or skipped with the reason."""

    id: str
    session: str
    number: int
    ended: int
    project: str
    cwd: str
    provider: str
    model: str
    state: State = "queued"
    reason: str = ""
    chars: int = 0
    excerpt: str | None = None

    @classmethod
    def of(cls, turn: Turn, project: str) -> Self:
        return cls(turn.id, turn.session, turn.number, turn.ended, project, turn.cwd, turn.provider, turn.model)


class Journal:
    def __init__(self, home: Home, events: EventLog, *, dry_run: bool = False) -> None:
        self.db = Database(None if dry_run and not home.journal.exists() else home.journal, _MIGRATIONS, durable=True)
        self.db.run("PRAGMA temp.journal_mode = MEMORY")
        self.db.run("CREATE TEMP TABLE chosen (id TEXT PRIMARY KEY, tried INTEGER DEFAULT 0) WITHOUT ROWID")
        if not self.note("seeded"):
            with self.db.transaction():
                if not self.note("seeded"):
                    self._reseed(events)

    def _reseed(self, events: EventLog) -> None:
        """After the journal was lost, the event log still tells which turns were paid for."""
        for event in events.read():
            from distilld.distill.replies import keeps_nothing
            from distilld.events.models import Usage

            data, state = event["data"], "stored"
            if not self.note("first_run"):
                self.set_note("first_run", event["time"])
            if event["type"] == "memory/distill-call":
                self.spend("live", Usage(**data["usage"]), event["time"])
                if not keeps_nothing(data["output"]):
                    continue
                state = "nothing"
            for turn_id in data.get("turn_ids", ()):
                self.db.run(
                    "INSERT OR REPLACE INTO turns (id, session, number, ended, state, reason, slugs) "
                    "VALUES (?, ?, ?, ?, ?, ?, ?)",
                    [
                        *(turn_id, data.get("session") or "", data.get("turn") or 0, event["time"], state),
                        *(PURGED if event["type"] == "memory/purged" else "", data.get("slug") or ""),
                    ],
                )
        self.set_note("seeded", True)

    def note(self, key: str) -> Any:
        return json.loads(self.db.value("SELECT value FROM notes WHERE key = ?", [key]) or "null")

    def set_note(self, key: str, value: object) -> None:
        self.db.run("INSERT OR REPLACE INTO notes VALUES (?, ?)", [key, json.dumps(value)])

    # Turns

    def state_of(self, turn_id: str) -> tuple[str, str]:
        """The state and its reason; both empty for a turn that is not recorded."""
        rows = self.db.run("SELECT state, reason FROM turns WHERE id = ?", [turn_id])
        return (rows[0][0], rows[0][1]) if rows else ("", "")

    def project_of(self, turn_id: str) -> str:
        return str(self.db.value("SELECT project FROM turns WHERE id = ?", [turn_id]) or "")

    def admit(self, arrivals: Iterable[Arrival], source: Source, replacing: Sequence[State] = ()) -> None:
        """A turn that is already recorded stays as it is, unless it is in one of the states `replacing`."""
        with self.db.transaction():
            for arrival in arrivals:
                if replacing:
                    self.db.run(
                        "DELETE FROM turns WHERE id = ? AND state IN (SELECT value FROM json_each(?))",
                        [arrival.id, json.dumps(replacing)],
                    )
                values = {name: getattr(arrival, name) for name in Arrival.__slots__} | {"source": source}
                self.db.run(f"INSERT OR IGNORE INTO turns ({', '.join(values)}) VALUES (:{', :'.join(values)})", values)

    def outcomes(
        self,
        limit: int = -1,
        *,
        session: str | None = None,
        state: str | None = None,
        ids: Sequence[str] | None = None,
    ) -> list[Outcome]:
        """Newest first."""
        rows = self.db.run(
            "SELECT id, session, number, ended, nullif(project, ''), state, reason, slugs FROM turns "
            "WHERE session = coalesce(?, session) AND state = coalesce(?, state) "
            f"{'' if ids is None else 'AND id IN (SELECT value FROM json_each(?))'} "
            "ORDER BY ended DESC, number DESC LIMIT ?",
            [session, state, *([] if ids is None else [json.dumps(list(ids))]), limit],
        )
        return [Outcome(row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7].split()) for row in rows]

    def purge(
        self,
        turn_ids: Collection[str],
        slugs: Collection[str],
        uids: Collection[str] = (),
        is_its_slug: Callable[[str], bool] | None = None,
    ) -> list[str]:
        """Forget these turns' text, and what kept replies say of the entry. Returns more turns that were behind it."""
        from distilld.distill.plan import Plan

        with self.db.transaction():
            for job, saved in self.db.run("SELECT id, plan FROM jobs"):
                plan = Plan.model_validate_json(saved)
                for item in plan.items:
                    if {item.slug, item.merge_with, item.repeats} & set(slugs) or set(item.turn_ids) & set(turn_ids):
                        item.blank()
                self.db.run("UPDATE jobs SET plan = ? WHERE id = ?", [plan.model_dump_json(), job])
            for outcome in self.outcomes(ids=list(turn_ids)):
                kept = " ".join(slug for slug in outcome.slugs if slug not in slugs)
                self.db.run(
                    f"UPDATE turns SET slugs = ?, reason = ?, state = iif({UNFINISHED}, 'skipped', state), "
                    "excerpt = NULL, job = '', owner = NULL WHERE id = ?",
                    [kept, PURGED, outcome.id],
                )
        self.db.scrub()
        return []

    def forget_slugs(self, turn_ids: Collection[str]) -> None:
        self.db.run(
            "UPDATE turns SET slugs = '' WHERE id IN (SELECT value FROM json_each(?))", [json.dumps(list(turn_ids))]
        )
        self.db.scrub()

    def tally(self, where: str = "1") -> list[sqlite3.Row]:
        return self.db.run(
            f"SELECT state, reason, source, count(*) AS turns FROM turns WHERE {where} GROUP BY state, reason, source"
        )

    # The turns that this process was asked to see through

    def choose(self, ids: Sequence[str], *, afresh: bool = False) -> dict[str, tuple[str, str]]:
        """Returns the `state_of` each turn that was not chosen before."""
        if afresh:
            self.db.run("DELETE FROM chosen")
        rows = self.db.run(
            "INSERT OR IGNORE INTO chosen SELECT value, 0 FROM json_each(?) RETURNING id, "
            "(SELECT state FROM turns WHERE turns.id = chosen.id), "
            "(SELECT reason FROM turns WHERE turns.id = chosen.id)",
            [json.dumps(ids)],
        )
        return {turn_id: (state or "", reason or "") for turn_id, state, reason in rows}

    def choose_unfinished(self) -> int:
        return len(self.choose([row[0] for row in self.db.run(f"SELECT id FROM turns WHERE {UNFINISHED}")]))

    def is_part_way_through_redo(self) -> bool:
        return bool(self.tally("source = 'redo' AND id IN (SELECT id FROM chosen)"))

    def end_redo(self) -> None:
        self.db.run("UPDATE turns SET source = 'replay' WHERE source = 'redo'")

    def is_chosen(self, turn_id: str) -> bool:
        return bool(self.db.run("SELECT 1 FROM chosen WHERE id = ?", [turn_id]))

    # Logs

    def log_problems(self) -> dict[bytes, str]:
        return {row[0]: row[1] for row in self.db.run("SELECT log, problem FROM cursors WHERE problem != ''")}

    # Spending

    def spend(self, source: Source, usage: "Usage", moment: int) -> None:
        self.db.run(
            "INSERT INTO spend VALUES (?, ?, 1, ?, ?, ?) ON CONFLICT DO UPDATE SET calls = calls + 1, "
            "prompt = prompt + excluded.prompt, completion = completion + excluded.completion, "
            "cached = cached + excluded.cached",
            [clock.day(moment), source, usage.prompt_tokens, usage.completion_tokens, usage.cached_tokens],
        )

    def spending(self, days: int) -> list[dict[str, Any]]:
        """One row for each of the last days, oldest first. The daily budget counts only `budgeted` tokens."""
        return [self._spent_on(clock.day(clock.now() - age * clock.DAY)) for age in reversed(range(days))]

    def spent_today(self) -> dict[str, Any]:
        return self._spent_on(clock.day(clock.now()))

    def _spent_on(self, day: str) -> dict[str, Any]:
        (row,) = self.db.run(
            "SELECT total(calls) AS calls, total(prompt + completion) AS tokens, total(cached) AS cached, "
            "total((prompt + completion) * (source = 'live')) AS budgeted FROM spend WHERE day = ?",
            [day],
        )
        return {"day": day} | {key: int(value) for key, value in dict(row).items()}
