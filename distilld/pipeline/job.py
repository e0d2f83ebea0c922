"""Seeing one pack of turns through: the call, then each step of its plan, then the outcomes."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from distilld.core import clock
from distilld.core.entry import Entry
from distilld.core.errors import Refused
from distilld.core.logs import log
from distilld.core.outcome import State
from distilld.core.text import counted, one_line
from distilld.distill.applying import Applying
from distilld.distill.distiller import Distiller, SplitPack
from distilld.distill.excerpt import Excerpt
from distilld.distill.json_objects import Unusable
from distilld.distill.lookup import Lookup
from distilld.distill.plan import Plan, Retraction, Step
from distilld.distill.planning import plan_of
from distilld.distill.replies import Proposals
from distilld.llm.errors import MaybeBilled, Unavailable
from distilld.pipeline.backlog import Backlog, Pack
from distilld.pipeline.distillers import Distillers
from distilld.privacy.redact import Redactor
from distilld.store.store import Store
from distilld.store.writer import Cause

# A pack with these words is better off seeing the note. A match costs a wait, and a miss costs a call.
_MAY_TAKE_BACK = re.compile(r"\b(?:forget|no longer)\b|作废|忘[了掉]", re.IGNORECASE)


class Jobs:
    """The jobs of one daemon or replay."""

    def __init__(self, distillers: Distillers, store: Store, redactor: Redactor) -> None:
        self.distillers = distillers
        self._store = store
        self._redactor = redactor
        # Each is set when its job ends, and maps to that job's project.
        self._running: dict[asyncio.Event, str] = {}

    async def run(self, backlog: Backlog, distiller: Distiller, pack: Pack) -> None:
        """Gives each turn an outcome. Raises only if the journal was replaced, or cannot be written."""
        ahead = [ended for ended, project in self._running.items() if project == pack.project]
        ended = asyncio.Event()
        self._running[ended] = pack.project
        try:
            if ahead and any(_MAY_TAKE_BACK.search(turn.human_words) for turn in pack.turns):
                await _wait_for(ahead)
            in_order = replace(pack, turns=sorted(pack.turns, key=lambda turn: turn.ended))
            await _Job(self._store, self._redactor, backlog, distiller, in_order, ahead).run()
        finally:
            del self._running[ended]
            ended.set()


async def _wait_for(jobs: Sequence[asyncio.Event]) -> None:
    for ended in jobs:
        await ended.wait()


@dataclass
class _Job:
    store: Store
    redactor: Redactor
    backlog: Backlog
    distiller: Distiller
    pack: Pack
    # The ends of the project's jobs that began before this one.
    ahead: Sequence[asyncio.Event]

    async def run(self) -> None:
        try:
            await self._work()
        except SplitPack:
            half = len(self.pack.turns) // 2
            for turns in (self.pack.turns[:half], self.pack.turns[half:]):
                await replace(self, pack=replace(self.pack, turns=turns)).run()
        except Unusable as error:
            await self._put_back("failed", str(error))
        except (MaybeBilled, OSError, Refused) as error:
            await self._put_back("waiting", str(error), delay=True)
        except Unavailable as error:
            await self._put_back("waiting", str(error))
        except Exception as error:
            if not self.backlog.journal.db.is_current:
                raise
            # A damaged search index is rebuilt for the next try. Anything else is a fault in distilld.
            state: State = "waiting" if hasattr(error, "sqlite_errorcode") else "failed"
            await self._put_back(state, f"{type(error).__name__}: {error}", delay=True)

    async def _work(self) -> None:
        pack = self.pack
        plan = await asyncio.to_thread(self.backlog.plan, pack) or await self._propose()
        applying = Applying(self.store, self.distiller, pack.project, plan, self._keep, pack.job)
        try:
            if plan.items:
                await applying.begin()
                if any(step.replaces for step in plan.items):
                    # The note that holds the old value may be theirs to store.
                    await _wait_for(self.ahead)
                await applying.run()
            outcomes = {turn_id: _outcome(plan, turn_id) for turn_id in pack.ids}
            await asyncio.to_thread(self.backlog.finish, pack, outcomes)
        finally:
            if applying.purged_turns:
                await asyncio.to_thread(self.backlog.journal.purge, applying.purged_turns, ())

    async def _propose(self) -> Plan:
        turns = self.pack.turns
        asked = clock.now()
        kept = await asyncio.to_thread(self._candidates, turns)
        cause = Cause("", turns[-1].session or None, turns[-1].number, self.pack.ids)
        proposals = await self.distiller.distill(turns, kept, cause)
        plan = await asyncio.to_thread(self._plan, proposals, kept)
        plan.asked = asked
        return plan

    def _candidates(self, turns: Sequence[Excerpt]) -> list[Entry]:
        # A reply that could not be logged would be paid for in vain.
        self.store.events.last_seq()
        return self._lookup().candidates(turns)

    def _plan(self, proposals: Proposals, kept: Sequence[Entry]) -> Plan:
        turns = self.pack.turns
        if proposals == Proposals() and not any(turn.saved for turn in turns):
            return Plan(items=[], shown=[])
        lookup = self._lookup()
        purged = [entry for entry in kept if entry.uid in self.store.purged().uids]
        return plan_of(proposals, turns, kept, lookup.by_slug, list(lookup.saves(turns)), purged)

    def _lookup(self) -> Lookup:
        place = self.store.projects.named(self.pack.project)
        self.store.refresh(place.scopes(), quick=True)
        return Lookup(self.store, place)

    def _keep(self, plan: Plan) -> str:
        self.backlog.keep(self.pack, plan)
        return self.pack.job

    async def _put_back(self, state: State, reason: str, *, delay: bool = False) -> None:
        reason = one_line(await asyncio.to_thread(self.redactor.mask, reason), 600)
        log.warning(state, session=self.pack.turns[0].session, turns=len(self.pack.turns), reason=reason)
        await asyncio.to_thread(self.backlog.put_back, self.pack, state, reason, delay=delay)


def _outcome(plan: Plan, turn_id: str) -> tuple[State, str, list[str]]:
    steps = [step for step in plan.items if turn_id in step.turn_ids]
    slugs = list(dict.fromkeys(filter(None, (step.slug or step.repeats for step in steps))))
    changes = [step for step in steps if step.slug]
    if changes:
        return "stored", _remark_on(changes), slugs
    return "nothing", "already known" if slugs else "", slugs


def _remark_on(changes: Sequence[Step]) -> str:
    evicted = sum(step.evicted for step in changes)
    if evicted:
        return f"the cap moved {counted(evicted, 'memory', 'memories')} to history; raise max_entries"
    if all(isinstance(step, Retraction) for step in changes):
        return "retracted"
    return ""
