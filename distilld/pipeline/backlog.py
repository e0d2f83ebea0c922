"""Leasing the journal's unfinished turns to one process at a time."""

import itertools
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from distilld.core import clock, files
from distilld.core.outcome import State
from distilld.distill.excerpt import Excerpt
from distilld.distill.plan import Plan
from distilld.pipeline.journal import PACK_CHARS, PACK_TURNS, UNFINISHED, Journal

# After this many tries a turn goes alone, so that one which the provider chokes on holds up no other.
_SUSPECT_ATTEMPTS = 3
_LONGEST_DELAY_SECONDS = 3600
_GROUP = "session = :session AND project = :project AND provider = :provider AND model = :model AND job = :job"
_LISTED = "id IN (SELECT value FROM json_each(:ids))"


@dataclass
class Group:
    """Turns that may share a call: one session's, in one project, on one route."""

    session: str
    project: str
    provider: str
    model: str
    # Set once a reply to them is kept.
    job: str
    turns: int
    chars: int
    last_ended: int
    # Why they wait, if all wait for the same reason.
    reason: str | None


@dataclass
class Pack:
    group: Group
    turns: list[Excerpt]
    directories: dict[str, str]
    job: str

    @property
    def project(self) -> str:
        return self.group.project

    @property
    def ids(self) -> list[str]:
        return [turn.id for turn in self.turns]


class Backlog:
    """The daemon's backlog is every live turn; a foreground run's is the turns that it chose, each tried once."""

    def __init__(self, journal: Journal, locks: Path, *, foreground: bool) -> None:
        self.journal = journal
        self._db, self._locks, self._foreground = journal.db, locks, foreground
        self._owner = ""
        self._mine = f"{UNFINISHED} AND state != 'failed' AND " + (
            "EXISTS (SELECT 1 FROM chosen WHERE chosen.id = turns.id AND NOT tried)"
            if foreground
            else "source = 'live' AND due <= :now"
        )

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

    def groups(self) -> list[Group]:
        for (owner,) in self._db.run("SELECT DISTINCT owner FROM turns WHERE owner IS NOT NULL"):
            with suppress(BlockingIOError), files.locked(self._locks / owner, wait=False):
                self._release(owner)
        rows = self._db.run(
            "SELECT session, project, provider, model, job, count(*), sum(chars), max(ended), "
            "iif(min(reason) = max(reason), min(reason), NULL) "
            f"FROM turns INDEXED BY turns_unfinished WHERE {self._mine} AND owner IS NULL "
            "GROUP BY session, project, provider, model, job ORDER BY min(attempts), min(ended)",
            {"now": clock.now()},
        )
        return [Group(*row) for row in rows]

    def remaining(self) -> int:
        """Turns in other processes' hands count too."""
        return int(self._db.value(f"SELECT count(*) FROM turns WHERE {self._mine}", {"now": clock.now()}))

    def claim(self, group: Group) -> Pack | None:
        with self._db.transaction():
            rows = self._db.run(
                "SELECT id, cwd, chars, attempts, excerpt FROM turns INDEXED BY turns_unfinished "
                f"WHERE {UNFINISHED if group.job else self._mine} AND {_GROUP} AND owner IS NULL "
                f"AND EXISTS (SELECT 1 FROM turns WHERE {self._mine} AND {_GROUP}) ORDER BY ended LIMIT {PACK_TURNS}",
                vars(group) | {"now": clock.now()},
            )
            if rows and not group.job:
                rows = [row for row in rows if row["attempts"] < _SUSPECT_ATTEMPTS] or [
                    min(rows, key=lambda row: row["attempts"])
                ]
                sizes = itertools.accumulate(row["chars"] for row in rows)
                rows = rows[: max(1, sum(size <= PACK_CHARS for size in sizes))]
            if not rows:
                return None
            turns = [Excerpt.loads(row["excerpt"]) for row in rows]
            for turn in turns:
                turn.session = group.session
            pack = Pack(group, turns, {row["id"]: row["cwd"] for row in rows}, group.job)
            self._update(pack.ids, "owner = :owner, attempts = attempts + 1", owner=self._owner)
        return pack

    def _update(self, ids: Sequence[str], assignments: str, **values: object) -> None:
        self._db.run(f"UPDATE turns SET {assignments} WHERE {_LISTED}", values | {"ids": json.dumps(ids)})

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
        if group.reason == reason and not self._foreground:
            return
        values = vars(group) | {"now": clock.now(), "reason": reason}
        matching = f"{self._mine} AND {_GROUP} AND owner IS NULL"
        with self._db.transaction():
            self._db.run(
                f"UPDATE turns SET state = 'waiting', reason = :reason WHERE {matching} AND reason != :reason", values
            )
            self._db.run(f"UPDATE chosen SET tried = 1 WHERE id IN (SELECT id FROM turns WHERE {matching})", values)

    def put_back(self, pack: Pack, state: State, reason: str, *, delay: bool = False) -> None:
        """With `delay` the daemon leaves the turns alone for twice as long after each try."""
        with self._db.transaction():
            self._update(
                pack.ids,
                "state = :state, reason = :reason, owner = NULL, "
                f"due = :delay * (:now + 1000 * min({_LONGEST_DELAY_SECONDS}, 1 << min(attempts, 20)))",
                state=state,
                reason=reason,
                delay=delay,
                now=clock.now(),
            )
            self._db.run(f"UPDATE chosen SET tried = 1 WHERE {_LISTED}", {"ids": json.dumps(pack.ids)})
            self.journal.set_note("last_error", {"time": clock.iso(clock.now()), "message": reason})

    def finish(self, pack: Pack, outcomes: dict[str, tuple[State, str, list[str]]]) -> None:
        """`outcomes` gives turns their state, reason and slugs. Their text goes."""
        with self._db.transaction():
            for turn_id, (state, reason, slugs) in outcomes.items():
                self._update(
                    [turn_id],
                    "state = :state, reason = :reason, slugs = :slugs, owner = NULL, job = '', "
                    "cwd = '', excerpt = NULL",
                    state=state,
                    reason=reason,
                    slugs=" ".join(slugs),
                )
            if outcomes.keys() >= set(pack.ids):
                self._db.run("DELETE FROM jobs WHERE id = ?", [pack.job])
