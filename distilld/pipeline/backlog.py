"""Leasing the journal's unfinished turns to one process at a time. Every method blocks, and is thread-safe."""

import itertools
import json
import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from distilld.core import clock, files
from distilld.core.outcome import PURGED, State
from distilld.distill.excerpt import Excerpt
from distilld.distill.plan import Plan
from distilld.pipeline.erasing import CLEARED
from distilld.pipeline.journal import Journal
from distilld.pipeline.migrations import UNFINISHED
from distilld.pipeline.packing import PACK_TURNS, Load
from distilld.privacy import withheld
from distilld.privacy.footprint import Footprint

# After this many tries a turn goes alone, so that one which the provider chokes on holds up no other.
_SUSPECT_ATTEMPTS = 3
_LONGEST_DELAY = 3_600_000
_ROUTE = "project = :project AND provider = :provider AND model = :model AND job = :job"
_LISTED = "id IN (SELECT value FROM json_each(:ids))"
# These were judged, or waived, when the turn was queued, and nothing since can change them.
_SETTLED = (withheld.WAS_OFF, withheld.WAS_IGNORED, withheld.UNTRACED)


@dataclass
class Group:
    """Turns that may share a call: one project's, on one route."""

    # None if they may be of any session.
    session: str | None
    project: str
    provider: str
    model: str
    # Set once a reply to them is kept.
    job: str
    load: Load
    last_ended: int
    # Why they wait, if all wait for the same reason.
    reason: str | None
    # None of them needs to go before its session's next turn.
    held: bool


@dataclass
class Pack:
    project: str
    # Session by session, each oldest first.
    turns: list[Excerpt]
    job: str

    @property
    def ids(self) -> list[str]:
        return [turn.id for turn in self.turns]


class Backlog:
    """The daemon's backlog is every live turn; a foreground run's is the turns that it chose, each tried once."""

    def __init__(self, journal: Journal, locks: Path, rules: Callable[[], withheld.Rules], *, foreground: bool) -> None:
        self.journal = journal
        self.foreground = foreground
        self._db = journal.db
        self._locks = locks
        self._rules = rules
        self._owner = ""
        if foreground:
            whose = "EXISTS (SELECT 1 FROM chosen WHERE chosen.id = turns.id AND NOT tried)"
        else:
            # A delay longer than any was set while the clock was ahead.
            whose = f"source = 'live' AND due NOT BETWEEN :now + 1 AND :now + {_LONGEST_DELAY}"
        self._mine = f"{UNFINISHED} AND state != 'failed' AND {whose}"

    @contextmanager
    def leasing(self) -> Iterator[None]:
        """An owner is a lock file, so a lease ends with its process however that dies."""
        with ExitStack() as stack:
            for number in itertools.count():
                with suppress(BlockingIOError):
                    stack.enter_context(files.locked(self._locks / f"worker-{number}", wait=False))
                    break
            self._owner = f"worker-{number}"
            self._release(self._owner)
            yield

    def _release(self, owner: str) -> None:
        self._db.run("UPDATE turns SET owner = NULL WHERE owner = ?", [owner])

    def _release_dead_owners(self) -> None:
        for (owner,) in self._db.run("SELECT DISTINCT owner FROM turns WHERE owner IS NOT NULL"):
            with suppress(BlockingIOError), files.locked(self._locks / owner, wait=False):
                self._release(owner)

    def groups(self) -> list[Group]:
        """The daemon keeps sessions apart, so that none waits for another. A foreground run packs them together."""
        self._release_dead_owners()
        session = "NULL" if self.foreground else "iif(job = '', session, NULL)"
        rows = self._db.run(
            f"SELECT {session}, project, provider, model, job, count(*), sum(chars), max(ended), "
            "iif(min(reason) = max(reason), min(reason), NULL) AS common_reason, "
            "min(state = 'queued' AND reason != '') AS all_held "
            f"FROM turns INDEXED BY turns_route WHERE {self._mine} AND owner IS NULL "
            "GROUP BY 1, 2, 3, 4, 5 ORDER BY min(attempts), min(ended)",
            {"now": clock.now()},
        )
        return [
            Group(session, project, provider, model, job, Load(turns, chars), last_ended, reason, bool(held))
            for session, project, provider, model, job, turns, chars, last_ended, reason, held in rows
        ]

    def remaining(self) -> int:
        """Turns in other processes' hands count too."""
        return int(self._db.value(f"SELECT count(*) FROM turns WHERE {self._mine}", {"now": clock.now()}))

    def claim(self, group: Group) -> Pack | None:
        """The group's next pack. What has been withheld since it was queued is left out here, at the last moment."""
        rules = self._rules()
        with self._db.transaction():
            while True:
                rows = self._rows_of_job(group) if group.job else self._next_rows(group)
                if not rows:
                    return None
                turns = self._sendable(rows, rules)
                if turns:
                    break
            pack = Pack(group.project, turns, group.job)
            self._db.run(
                f"UPDATE turns SET owner = :owner, attempts = attempts + 1 WHERE {_LISTED}",
                {"owner": self._owner, "ids": json.dumps(pack.ids)},
            )
        return pack

    def _rows_of_job(self, group: Group) -> list[sqlite3.Row]:
        """A kept reply is applied for all its turns at once, whichever of them this process asked for."""
        if not self._select(group, self._mine):
            return []
        return self._select(group, UNFINISHED)

    def _next_rows(self, group: Group) -> list[sqlite3.Row]:
        oldest = self._select(group, self._mine, group.session)
        trusted = [row for row in oldest if row["attempts"] < _SUSPECT_ATTEMPTS]
        if not trusted:
            return sorted(oldest, key=lambda row: row["attempts"])[:1]
        # A session's turns stay together, as each is the context of the next.
        rows: list[sqlite3.Row] = []
        load = Load()
        for session in dict.fromkeys(row["session"] for row in trusted):
            for row in self._select(group, f"{self._mine} AND attempts < {_SUSPECT_ATTEMPTS}", session):
                if not load.take(row["chars"]):
                    return rows
                rows.append(row)
        return rows

    def _select(self, group: Group, condition: str, session: str | None = None) -> list[sqlite3.Row]:
        index, narrowed = ("turns_route", "") if session is None else ("turns_unfinished", "AND session = :session")
        return self._db.run(
            f"SELECT id, session, job, chars, attempts, excerpt, footprints FROM turns INDEXED BY {index} "
            f"WHERE {condition} AND {_ROUTE} {narrowed} AND owner IS NULL ORDER BY ended, number LIMIT {PACK_TURNS}",
            vars(group) | {"session": session, "now": clock.now()},
        )

    def _sendable(self, rows: Sequence[sqlite3.Row], rules: withheld.Rules) -> list[Excerpt]:
        turns = []
        reasons = {}
        for row in rows:
            own, *earlier = (Footprint(**saved) for saved in json.loads(row["footprints"]))
            # A purge has already taken its entry out of a kept reply.
            reason = rules.reason_for(own, waived=(*_SETTLED, PURGED) if row["job"] else _SETTLED)
            if reason:
                reasons[row["id"]] = reason
                continue
            excerpt = Excerpt.loads(row["excerpt"])
            excerpt.session = row["session"]
            if any(rules.reason_for(footprint, waived=_SETTLED) for footprint in earlier):
                excerpt.earlier = []
            turns.append(excerpt)
        self.journal.eraser.skip(reasons)
        return turns

    def _update(self, ids: Sequence[str], assignments: str, **values: object) -> None:
        """A turn that was purged or turned off meanwhile is no longer this process's, and stays as it is."""
        self._db.run(
            f"UPDATE turns SET {assignments} WHERE {_LISTED} AND owner = :owner",
            values | {"ids": json.dumps(ids), "owner": self._owner},
        )

    def plan(self, pack: Pack) -> Plan | None:
        saved = self._db.value("SELECT plan FROM jobs WHERE id = ?", [pack.job])
        return Plan.model_validate_json(saved) if saved else None

    def keep(self, pack: Pack, plan: Plan) -> None:
        """A reply is kept before it is applied, so that a crash does not pay for it again."""
        with self._db.transaction():
            pack.job = pack.job or os.urandom(8).hex()
            self._db.run("INSERT OR REPLACE INTO jobs VALUES (?, ?)", [pack.job, plan.model_dump_json()])
            self._update(pack.ids, "job = :job", job=pack.job)

    def hold_up(self, group: Group, reason: str) -> None:
        """The group cannot even be tried."""
        if group.reason == reason and not self.foreground:
            return
        values = vars(group) | {"now": clock.now(), "reason": reason}
        matching = f"{self._mine} AND {_ROUTE} AND session = coalesce(:session, session) AND owner IS NULL"
        with self._db.transaction():
            self._db.run(
                f"UPDATE turns SET state = 'waiting', reason = :reason WHERE {matching} AND reason != :reason", values
            )
            self._db.run(f"UPDATE chosen SET tried = 1 WHERE id IN (SELECT id FROM turns WHERE {matching})", values)

    def put_back(self, pack: Pack, state: State, reason: str, *, delay: bool = False) -> None:
        """With `delay` the daemon leaves the turns alone for twice as long after each try."""
        due = f":now + min({_LONGEST_DELAY}, 1000 << min(attempts, 20))" if delay else "0"
        with self._db.transaction():
            assignments = f"state = :state, reason = :reason, owner = NULL, due = {due}"
            self._update(pack.ids, assignments, state=state, reason=reason, now=clock.now())
            self._db.run(f"UPDATE chosen SET tried = 1 WHERE {_LISTED}", {"ids": json.dumps(pack.ids)})
            self.journal.eraser.drop_idle_plans()
            self.journal.note_error(reason)

    def finish(self, pack: Pack, outcomes: dict[str, tuple[State, str, list[str]]]) -> None:
        """`outcomes` gives turns their state, reason and slugs. Their text goes."""
        assignments = f"state = :state, reason = iif(purged, '{PURGED}', :reason), slugs = :slugs, {CLEARED}"
        with self._db.transaction():
            for turn_id, (state, reason, slugs) in outcomes.items():
                self._update([turn_id], assignments, state=state, reason=reason, slugs=" ".join(slugs))
            if outcomes.keys() >= set(pack.ids):
                self._db.run("DELETE FROM jobs WHERE id = ?", [pack.job])
