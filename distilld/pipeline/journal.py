"""What became of each turn, how far each log was read, and what was spent. Every method blocks, and is thread-safe."""

import json
import sqlite3
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from distilld.core import clock
from distilld.core.database import Database
from distilld.core.home import Home
from distilld.core.outcome import PURGED, Outcome, Recorded, State
from distilld.events.log import Event, EventLog
from distilld.pipeline.chosen import Chosen
from distilld.pipeline.cursors import Cursors
from distilld.pipeline.erasing import Eraser
from distilld.pipeline.migrations import MIGRATIONS, UNFINISHED
from distilld.pipeline.rebuild import rebuild

if TYPE_CHECKING:
    from distilld.events.models import Usage

# A turn is from a `redo` until that has run to its end, and then from a `replay`.
Source = Literal["live", "replay", "redo"]
_RECENT_TURNS = 200
_OUTCOME = "id, session, number AS turn, ended, nullif(project, '') AS project, state, reason, slugs"


@dataclass(slots=True)
class Arrival:
    """A turn as it enters the journal: queued with its excerpt, or skipped with the reason."""

    id: str
    session: str
    number: int
    ended: int
    project: str
    provider: str
    model: str
    state: State = "queued"
    # For a queued turn, why it is held.
    reason: str = ""
    chars: int = 0
    excerpt: str | None = None
    footprints: str | None = None


class Tally(NamedTuple):
    state: State
    reason: str
    source: Source
    turns: int


class Journal:
    def __init__(self, home: Home, events: EventLog, *, dry_run: bool = False) -> None:
        self.db = Database(None if dry_run and not home.journal.exists() else home.journal, MIGRATIONS, durable=True)
        # The system caches the file too, and the daemon would hold on to a copy for good.
        self.db.run("PRAGMA cache_size = -256")
        self.cursors = Cursors(self.db)
        self.chosen = Chosen(self.db)
        self.eraser = Eraser(self.db)
        if not self.note("seeded"):
            with self.db.transaction():
                # Another process may have done it meanwhile.
                if not self.note("seeded"):
                    rebuild(self, events)
                    self.set_note("seeded", True)

    def close(self) -> None:
        self.db.close()

    def note(self, key: str) -> Any:
        return json.loads(self.db.value("SELECT value FROM notes WHERE key = ?", [key]) or "null")

    def set_note(self, key: str, value: object) -> None:
        self.db.run("INSERT OR REPLACE INTO notes VALUES (?, ?)", [key, json.dumps(value)])

    def note_error(self, message: str) -> None:
        self.set_note("last_error", {"time": clock.iso(clock.now()), "message": message})

    # Recording turns

    def admit(self, arrivals: Iterable[Arrival], source: Source, replacing: Sequence[State] = ("skipped",)) -> None:
        """A turn that is already recorded stays as it is, unless it is in one of the states `replacing`."""
        with self.db.transaction():
            for arrival in arrivals:
                self.db.run(
                    "DELETE FROM turns WHERE id = ? AND state IN (SELECT value FROM json_each(?)) AND reason != ?",
                    [arrival.id, json.dumps(replacing), PURGED],
                )
                values = asdict(arrival) | {"source": source}
                self.db.run(f"INSERT OR IGNORE INTO turns ({', '.join(values)}) VALUES (:{', :'.join(values)})", values)

    def recover(self, event: Event, moment: int, state: State, *, purged: bool = False) -> None:
        """Record the turns that an event's payload names."""
        for turn_id in event.get("turn_ids", ()):
            self.db.run(
                "INSERT OR REPLACE INTO turns (id, session, number, ended, state, reason, slugs, project) "
                "VALUES (:id, :session, :number, :ended, :state, :reason, :slugs, :project)",
                {
                    "id": turn_id,
                    "session": event.get("session") or "",
                    "number": event.get("turn") or 0,
                    "ended": moment,
                    "state": state,
                    "reason": PURGED if purged else "",
                    "slugs": event.get("slug") or "",
                    "project": event.get("project") or "",
                },
            )

    # Asking about turns

    def recorded(self, turn_id: str) -> Recorded:
        rows = self.db.run("SELECT state, reason FROM turns WHERE id = ?", [turn_id])
        return Recorded(*rows[0]) if rows else Recorded()

    def project_of(self, turn_id: str) -> str:
        return str(self.db.value("SELECT project FROM turns WHERE id = ?", [turn_id]) or "")

    def outcomes(
        self,
        limit: int = -1,
        *,
        session: str | None = None,
        state: str | None = None,
        project: str | None = None,
        ids: Collection[str] | None = None,
    ) -> list[Outcome]:
        """Newest first. The `project` of turns outside any is empty."""
        wanted = {"session": session, "state": state, "project": project}
        conditions = [f"{column} = :{column}" for column, value in wanted.items() if value is not None]
        if ids is not None:
            conditions.append("id IN (SELECT value FROM json_each(:ids))")
        rows = self.db.run(
            f"SELECT {_OUTCOME} FROM turns WHERE {' AND '.join(conditions) or 'TRUE'} "
            "ORDER BY ended DESC, number DESC LIMIT :limit",
            wanted | {"ids": json.dumps(list(ids or ())), "limit": limit},
        )
        return list(map(_outcome, rows))

    def sessions_starting(self, prefix: str) -> list[str]:
        rows = self.db.run(
            "SELECT DISTINCT session FROM turns WHERE session >= :prefix AND session < :prefix || char(1114111)",
            {"prefix": prefix},
        )
        return [session for (session,) in rows]

    def tally(self, session: str | None = None) -> list[Tally]:
        condition = "TRUE" if session is None else "session = :session"
        rows = self.db.run(
            f"SELECT state, reason, source, count(*) FROM turns WHERE {condition} GROUP BY state, reason, source",
            {"session": session},
        )
        return [Tally(*row) for row in rows]

    def recent_routes(self) -> list[tuple[str, str]]:
        """Providers and models, the latest first."""
        rows = self.db.run(
            "SELECT provider, model FROM turns WHERE provider != '' ORDER BY ended DESC LIMIT ?", [_RECENT_TURNS]
        )
        return list(dict.fromkeys((provider, model) for provider, model in rows))

    def live_turns(self) -> list[Outcome]:
        """Those that the daemon recorded, oldest first."""
        rows = self.db.run(f"SELECT {_OUTCOME} FROM turns WHERE source = 'live' ORDER BY ended")
        return list(map(_outcome, rows))

    # Forgetting

    def purge(
        self,
        turn_ids: Collection[str],
        slugs: Collection[str],
        uids: Collection[str] = (),
        is_its_slug: Callable[[str], bool] | None = None,
    ) -> list[str]:
        """Forget these turns' text, and what kept replies say of the entry. Returns more turns that were behind it."""
        return self.eraser.purge(turn_ids, slugs, uids, is_its_slug or slugs.__contains__)

    def skip_session(self, session: str, reason: str) -> None:
        """Drop the text of its turns that have not been distilled."""
        rows = self.db.run(f"SELECT id FROM turns WHERE session = ? AND {UNFINISHED}", [session])
        self.eraser.skip({turn_id: reason for (turn_id,) in rows})
        self.db.scrub()

    def forget_slugs(self, turn_ids: Collection[str]) -> None:
        self.db.run(
            "UPDATE turns SET slugs = '' WHERE id IN (SELECT value FROM json_each(?))", [json.dumps(list(turn_ids))]
        )
        self.db.scrub()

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
            "total(prompt + completion) FILTER (WHERE source = 'live') AS budgeted FROM spend WHERE day = ?",
            [day],
        )
        return {"day": day} | {key: int(value) for key, value in dict(row).items()}


def _outcome(row: sqlite3.Row) -> Outcome:
    return Outcome(**dict(row) | {"slugs": row["slugs"].split()})
