"""Applying a plan, a step at a time: read, decide, and then write or ask the model."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

import tenacity

from distilld.core.entry import Entry
from distilld.core.errors import Conflict
from distilld.core.logs import log
from distilld.core.scope import Place, Scope
from distilld.distill import replaced, values
from distilld.distill.decide import MAX_FUSIONS, decide, decide_agent_save, may_rewrite
from distilld.distill.decide_endings import decide_open_retraction, decide_retraction, decide_revision
from distilld.distill.decisions import Archive, Ask, Decision, Leave
from distilld.distill.distiller import Distiller
from distilld.distill.json_objects import Unusable
from distilld.distill.lookup import Lookup, Seen
from distilld.distill.plan import AgentSave, Item, NoNote, Plan, Retraction, Revision, Step, Verdict
from distilld.distill.replies import Note
from distilld.distill.writing import Written, archive, write
from distilld.llm.errors import Unavailable
from distilld.store.records import Purged
from distilld.store.store import Store
from distilld.store.writer import Cause

_LOCK_WAIT_SECONDS = 60
_MAX_DECISIONS = MAX_FUSIONS * 4

_locks: WeakValueDictionary[tuple[int, str], asyncio.Lock] = WeakValueDictionary()


@dataclass
class Applying:
    store: Store
    distiller: Distiller
    project: str
    plan: Plan
    # Keeps the plan in the journal, and returns the name that it is kept under. It blocks.
    keep_plan: Callable[[Plan], str]
    job: str = ""
    # Turns that turned out to speak of an entry that was purged meanwhile.
    purged_turns: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._seen = Seen(set(self.plan.shown), self.plan.asked)

    async def begin(self) -> None:
        """Keep a new plan, or find out how far a kept one got."""
        await asyncio.to_thread(self._resume if self.job else self._keep)

    async def run(self) -> None:
        """Raises `Unavailable` if a step must wait, once all that can be done now is done."""
        proposed = len(self.plan.items)
        obstacles = await self._apply_from(0)
        # Only now, as a note that holds an old value may have come later in the same plan.
        for step in self.plan.items[:proposed]:
            if step.applied and (step.replaces or (step.slug and isinstance(step, Item))):
                await asyncio.to_thread(self._plan_revisions, step)
        obstacles += await self._apply_from(proposed)
        if obstacles:
            await asyncio.to_thread(self._keep)
            raise obstacles[-1]

    async def _apply_from(self, first: int) -> list[Unavailable]:
        obstacles = []
        for number, step in enumerate(self.plan.items[first:], first):
            try:
                await self._apply(step, f"{self.job}-{number}")
            except Unavailable as error:
                obstacles.append(error)
        return obstacles

    async def _apply(self, step: Step, change: str) -> None:
        for _ in range(_MAX_DECISIONS):
            question = await self._settle(step, change)
            if question is None:
                return
            # Fusions into one entry take turns: at once, all but one would be paid for in vain.
            async with self._lock(_stored_side(question, step)):
                # Again, because the entry may have changed while this waited.
                question = await self._settle(step, change)
                if question:
                    await self._ask(step, question, change)
                    await self._settle(step, change)
        raise Unavailable("the entry to fuse with keeps changing")

    # A thread that waited for another process's lock could not be stopped, so the waiting is done on the loop.
    @tenacity.retry(
        retry=tenacity.retry_if_exception_type((BlockingIOError, Conflict)),
        wait=tenacity.wait_exponential(0.005, max=0.2),
        stop=tenacity.stop_after_delay(_LOCK_WAIT_SECONDS),
        reraise=True,
    )
    async def _settle(self, step: Step, change: str) -> Ask | None:
        """Apply the step, unless the model must be asked first."""
        if step.applied:
            return None
        async with self._lock(self.project if step.scope == "project" else step.scope):
            return await asyncio.to_thread(self._decide_and_write, step, change)

    def _decide_and_write(self, step: Step, change: str) -> Ask | None:
        """Under the scope's lock, so that nothing can arrive in between."""
        # The project may have been shared, unshared or relinked during a call.
        place = self._place()
        with self.store.writing(place.target(step.scope), wait=False) as writer:
            if self._place() != place:
                raise Unavailable("the project's memory was being moved")
            self._forget_purged()
            decision = Leave() if step.applied else self._decide(step, place)
            match decision:
                case Ask():
                    return decision
                case Archive():
                    archive(self.store, decision)
                case Leave():
                    pass
                case _:
                    self._record(step, write(writer, decision, _cause(step, change), place.scopes(step.scope)))
            step.applied = True
        step.evicted += len(writer.evicted)
        for entry in writer.evicted:
            log.warning("evicted", slug=entry.slug, scope=entry.scope.kind)
        return None

    def _decide(self, step: Step, place: Place) -> Decision:
        target = place.target(step.scope)
        # The writer refreshes the target itself.
        self.store.refresh([scope for scope in place.scopes(step.scope) if scope != target], quick=True)
        lookup = Lookup(self.store, place, step.scope)
        match step:
            case Item():
                return self._decide_memory(step, lookup, target)
            case Retraction(is_open=True):
                return decide_open_retraction(step, lookup.for_open_retraction(step.entry(target), self._seen), target)
            case Retraction():
                old = lookup.by_uid(step.uid)
                return decide_retraction(step, old, old and lookup.correction_of(old, target), target)
            case Revision():
                changed = Lookup(self.store, place).by_uid(step.changed)
                old = lookup.by_uid(step.uid)
                if old and lookup.correction_of(old, target):
                    return Leave()
                return decide_revision(step, old, changed, target)
            case AgentSave():
                return _decide_agent_save(step, lookup, target)

    def _decide_memory(self, step: Item, lookup: Lookup, target: Scope) -> Decision:
        fresh = step.entry(target)
        named = lookup.by_uid(step.merge_uid) or lookup.by_slug(step.merge_with)
        found = lookup.for_memory(fresh, named, step.replaces, self._seen)
        return decide(fresh, found, step.fusions, step.replaces)

    def _record(self, step: Step, written: Written) -> None:
        entry = written.entry
        step.uid = entry.uid
        if not written.is_changed:
            step.repeats = entry.slug
            return
        step.slug = entry.slug
        self._seen.versions.add(entry.version)
        done = "retracted" if isinstance(step, Retraction) else "stored"
        log.info(done, slug=entry.slug, scope=entry.scope.kind, session=step.session, turn=step.turn)

    async def _ask(self, step: Step, question: Ask, change: str) -> None:
        unseen = {question.older.uid, question.newer.uid} - {step.uid, *step.met, ""}
        if unseen:
            # A purge during the call must find this step in the journal.
            step.met += sorted(unseen)
            await asyncio.to_thread(self._keep)
        if step.applied:
            return
        verdict: Verdict
        try:
            verdict = await self.distiller.fuse(question, _cause(step, change)) or NoNote.DIFFERENT
        except Unusable:
            verdict = NoNote.UNUSABLE
        step.fusions[question.key] = verdict
        if isinstance(verdict, Note) and question.about == "topic":
            dropped = values.dropped_values(question.older.body, verdict.answer)
            step.replaces = list(dict.fromkeys([*step.replaces, *dropped]))
        await asyncio.to_thread(self._keep)

    def _plan_revisions(self, step: Step) -> None:
        """Of the notes that hold a value which the step ended, and of its own note, if that holds an ended one."""
        place = self._place()
        ended = step.replaces[: values.MAX_VALUES]
        step.replaces = []
        if ended:
            self.store.refresh(place.scopes(), quick=True)
        lookup = Lookup(self.store, place)
        written = lookup.by_uid(step.uid)
        if written is None:
            return
        if step.said < written.last_said:
            # The model is not told that a turn is older than the note, and may take the present value for the old one.
            ended = [value for value in ended if not values.holds_any(written.body, [value])]
        self._record_ended(written, ended)
        # What changed in one project says nothing of the others, which the user's notes are for too.
        targets = {place.project, place.target(step.scope)}
        holders = lookup.outdated_by(written, ended, targets)
        revisions = [_revision(step, entry, written.uid, ended) for entry in holders]
        revisions += [_revision(step, written, uid, held) for uid, held in lookup.changes_since(written)]
        # After a crash, some are planned already.
        planned = {(other.uid, other.changed) for other in self.plan.items if isinstance(other, Revision)}
        new = [revision for revision in revisions if (revision.uid, revision.changed) not in planned]
        if new:
            self.plan.items += new
            self._keep()

    def _record_ended(self, changed: Entry, ended: list[str]) -> None:
        if not ended:
            return
        with self.store.purge_lock():
            if changed.uid not in self.store.purged().uids:
                replaced.record(self.store.records(changed.scope), changed, ended)

    def _resume(self) -> None:
        """A write's event carries its job and number, and so shows what was done before a crash."""
        self.store.finish_interrupted()
        for number, step in enumerate(self.plan.items):
            event = None if step.applied else self.store.events.change(f"{self.job}-{number}")
            if event is None:
                continue
            step.slug = event["data"].get("slug", "")
            # An agent's note takes two writes. Deciding again makes the second, and does not repeat the first.
            if not isinstance(step, AgentSave):
                step.uid = event["data"].get("uid", "")
                step.applied = True

    def _keep(self) -> None:
        """No purge can come between the check and the write, so the journal never gets back what one removed."""
        with self.store.purge_lock():
            self._forget_purged()
            self.job = self.keep_plan(self.plan)

    def _forget_purged(self) -> None:
        purged = self.store.purged()
        # A turn that was purged during its call leaves nothing. Later on, each step knows what it is about.
        in_doubt = frozenset() if self.job else purged.turns
        turns = frozenset(self.plan.forget(purged.uids, turn_ids=in_doubt)) - purged.turns
        if turns:
            # They spoke of the purged entry too, and a replay would otherwise bring it back from them.
            self.store.records(self._place().private).add_tombstones(Purged(turns=turns))
            self.purged_turns |= turns

    def _place(self) -> Place:
        return self.store.projects.named(self.project)

    def _lock(self, name: str) -> asyncio.Lock:
        return _locks.setdefault((id(self.store), name), asyncio.Lock())


def _decide_agent_save(step: AgentSave, lookup: Lookup, target: Scope) -> Decision:
    saved = lookup.by_uid(step.uid)
    if saved is None or saved.corrects or not may_rewrite(saved, target):
        return Leave()
    return decide_agent_save(saved, lookup.for_agent_save(saved, step.met), step.fusions)


def _revision(step: Step, outdated: Entry, changed: str, ended: list[str]) -> Revision:
    origin = step.model_dump(include={"said", "session", "turn", "turn_ids"})
    return Revision(uid=outdated.uid, scope=outdated.scope.kind, changed=changed, values=ended, met=[changed], **origin)


def _cause(step: Step, change: str) -> Cause:
    return Cause(change, step.session or None, step.turn, step.turn_ids)


def _stored_side(question: Ask, step: Step) -> str:
    """The uid of the entry that the answer may rewrite."""
    is_own = question.older.uid == step.uid and question.about != "value"
    return question.newer.uid if is_own else question.older.uid
