"""Seeing one pack of turns through: the call, then each memory, then the outcomes."""

import asyncio
from dataclasses import dataclass, replace

import structlog

from distilld.app import App
from distilld.core.errors import Refused
from distilld.core.outcome import State
from distilld.core.scope import Place
from distilld.core.text import one_line
from distilld.distill.distiller import Distiller, TooMuch
from distilld.distill.fusion import Fusion
from distilld.distill.plan import Plan, candidates, plan_of
from distilld.distill.replies import Unusable
from distilld.llm.budget import MaybeBilled, Unavailable
from distilld.pipeline.admission import IGNORED
from distilld.pipeline.backlog import Backlog, Pack
from distilld.store.writer import Cause

log = structlog.get_logger()


@dataclass
class Job:
    app: App
    backlog: Backlog
    distiller: Distiller
    pack: Pack

    async def run(self) -> None:
        try:
            await self._work()
        except TooMuch:
            half = len(self.pack.turns) // 2
            for turns in (self.pack.turns[:half], self.pack.turns[half:]):
                await replace(self, pack=replace(self.pack, turns=turns)).run()
        except Unusable as error:
            self._put_back("failed", str(error))
        except (MaybeBilled, OSError, Refused) as error:
            self._put_back("waiting", str(error), delay=True)
        except Unavailable as error:
            self._put_back("waiting", str(error))
        except Exception as error:
            if not self.backlog.journal.db.is_current:
                raise
            # A damaged search index is rebuilt for the next try. Anything else is a fault in distilld.
            state: State = "waiting" if hasattr(error, "sqlite_errorcode") else "failed"
            self._put_back(state, f"{type(error).__name__}: {error}", delay=True)

    def _put_back(self, state: State, reason: str, *, delay: bool = False) -> None:
        reason = one_line(self.app.redactor.mask(reason), 600)
        log.warning(state, session=self.pack.group.session, turns=len(self.pack.turns), reason=reason)
        self.backlog.put_back(self.pack, state, reason, delay=delay)

    async def _work(self) -> None:
        pack, store = self.pack, self.app.store
        place = store.projects.named(pack.group.project)
        # The project may have been ignored since its turns were queued.
        if ignored := [id for id in pack.ids if self.app.settings.ignores(pack.directories[id], place.root)]:
            ignored = pack.ids if pack.job else ignored
            self.backlog.finish(pack, dict.fromkeys(ignored, ("skipped", IGNORED, [])))
            pack.turns = [turn for turn in pack.turns if turn.id not in ignored]
            if not pack.turns:
                return
        if plan := self.backlog.plan(pack):
            await asyncio.to_thread(self._mark_committed, plan)
        else:
            plan = await self._propose(place)
        await self._apply(plan, place)
        self.backlog.finish(pack, {turn_id: _outcome(plan, turn_id) for turn_id in pack.ids})

    async def _propose(self, place: Place) -> Plan:
        pack = self.pack
        # A reply that could not be logged would be paid for in vain.
        self.app.events.last_seq()
        kept = await asyncio.to_thread(candidates, self.app.store, place, pack.turns)
        cause = Cause("", pack.group.session, pack.turns[-1].number, pack.ids)
        plan = plan_of(await self.distiller.distill(pack.turns, kept, cause), pack.turns, kept)
        if plan.items:
            self.backlog.keep(pack, plan)
        return plan

    def _mark_committed(self, plan: Plan) -> None:
        """A write's event carries its job and number, and so shows what was done before a crash."""
        self.app.store.finish_interrupted()
        for number, item in enumerate(plan.items):
            if not item.applied and (event := self.app.events.change(f"{self.pack.job}-{number}")):
                item.applied, item.slug = True, event["data"].get("slug", "")

    async def _apply(self, plan: Plan, place: Place) -> None:
        pack, judged = self.pack, set(plan.shown)
        postponed: Unavailable | None = None
        for number, item in enumerate(plan.items):
            if item.applied:
                continue
            cause = Cause(f"{pack.job}-{number}", pack.group.session, item.turn, item.turn_ids)
            fusion = Fusion(
                self.app.store, self.distiller, place, item, cause, judged, lambda: self.backlog.keep(pack, plan)
            )
            try:
                entry = await fusion.apply()
            except Unavailable as error:
                postponed = error
                continue
            item.applied = True
            if entry:
                item.slug = entry.slug
                judged.add(entry.version)
                log.info("stored", slug=entry.slug, scope=entry.scope.kind, session=pack.group.session, turn=item.turn)
        if postponed:
            self.backlog.keep(pack, plan)
            raise postponed


def _outcome(plan: Plan, turn_id: str) -> tuple[State, str, list[str]]:
    items = [item for item in plan.items if turn_id in item.turn_ids]
    slugs = list(dict.fromkeys(filter(None, (item.slug or item.repeats for item in items))))
    if any(item.slug for item in items):
        return "stored", "", slugs
    return "nothing", "already known" if items else "", slugs
