"""Applying one planned memory: as a new entry, or fused with the one on its topic."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

from distilld.core.entry import MAX_LIST_ITEMS, Entry, content_hash, tidy_list
from distilld.core.errors import Conflict
from distilld.core.scope import Place
from distilld.distill.distiller import Distiller
from distilld.distill.plan import Item
from distilld.distill.replies import Note, Unusable
from distilld.distill.twins import are_twins
from distilld.llm.budget import Unavailable
from distilld.store.catalog import topic_of
from distilld.store.sameness import stands_alone
from distilld.store.search import Search
from distilld.store.store import Store
from distilld.store.writer import Cause

_DIFFERENT, _UNUSABLE = "different", "unusable"
_MAX_FUSIONS = 6
# Within one process, fusions into an entry take turns: at once, all but one would be paid for in vain.
_fusing: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()


@dataclass
class Fusion:
    store: Store
    distiller: Distiller
    place: Place
    item: Item
    cause: Cause
    # Versions that are not to be taken for twins: the model saw them, or wrote them in the same reply.
    judged: set[str]
    keep_reply: Callable[[], None]

    async def apply(self) -> Entry | None:
        """The entry that now holds the memory; None if it was a repeat."""
        for _ in range(_MAX_FUSIONS * 4):
            outcome = await asyncio.to_thread(self._commit)
            if not isinstance(outcome, _NeedsFusion):
                return outcome
            key = (str(outcome.entry.scope.folder), outcome.entry.slug)
            async with _fusing.setdefault(key, asyncio.Lock()):
                # Again, because the entry may have changed while this waited its turn.
                if isinstance(outcome := await asyncio.to_thread(self._commit), _NeedsFusion):
                    await self._fuse(outcome.entry)
                    outcome = await asyncio.to_thread(self._commit)
                if not isinstance(outcome, _NeedsFusion):
                    return outcome
        raise Unavailable("the entry to fuse with keeps changing")

    async def _fuse(self, old: Entry) -> None:
        old = replace(old, said=old.last_said)
        fresh = self.item.entry(old.scope)
        older, newer = (old, fresh) if old.said <= fresh.said else (fresh, old)
        try:
            verdict = await self.distiller.fuse(older, newer, self.cause) or _DIFFERENT
        except Unusable:
            verdict = _UNUSABLE
        self.item.fusions[old.version] = verdict
        self.keep_reply()

    def _commit(self) -> "Entry | _NeedsFusion | None":
        """Decide and write under the scope's lock, so that nothing can arrive in between."""
        # The project may have been shared, unshared or relinked during a call.
        self.place = self.store.projects.at(self.place.root)
        item, catalog, scopes = self.item, self.store.catalog, self.place.scopes(self.item.scope)
        fresh = item.entry(self.place.target(item.scope))
        with self.store.writing(fresh.scope) as writer:
            if self.store.projects.at(self.place.root) != self.place:
                raise Unavailable("the project's memory was being moved")
            same = content_hash(fresh.body), stands_alone(fresh.body), topic_of(fresh.title), item.merge_with
            if repeated := catalog.first(scopes, "hash = ? AND (? OR topic = ? OR slug = ?)", *same):
                if item.quoted:
                    catalog.mark_confirmed(repeated, item.said)
                item.repeats = repeated.slug
                return None
            old, named = self._same_topic(fresh)
            verdict = item.fusions.get(old.version) if old else _DIFFERENT
            if old and not self._may_rewrite(old) and (named or isinstance(verdict, Note)):
                if isinstance(verdict, Note) and content_hash(verdict.answer) == content_hash(old.body):
                    item.repeats = old.slug
                    return None
                fresh, verdict = replace(fresh, corrects=old.slug), _DIFFERENT
            if old and verdict is None and len(item.fusions) < _MAX_FUSIONS:
                return _NeedsFusion(old)
            supersedes = old and named and verdict == _UNUSABLE and fresh.said >= old.last_said
            if not old or not (isinstance(verdict, Note) or supersedes):
                return writer.put(replace(fresh, slug=writer.free_slug(fresh, scopes)), "created", self.cause)
            try:
                current = writer.unchanged(old)
            except Conflict:
                return _NeedsFusion(old)
            note = verdict if isinstance(verdict, Note) else item.note
            if content_hash(note.answer) == content_hash(current.body):
                catalog.mark_confirmed(old, item.said)
                item.repeats = old.slug
                return None
            action = "superseded" if supersedes else "fused"
            return writer.put(_merged(current, fresh, note), action, self.cause, replacing=current)

    def _may_rewrite(self, entry: Entry) -> bool:
        return not entry.manual and entry.scope == self.place.target(self.item.scope)

    def _same_topic(self, fresh: Entry) -> tuple[Entry | None, bool]:
        """The entry to fuse with, and whether the model itself named it."""
        catalog, scopes = self.store.catalog, self.place.scopes(self.item.scope)
        old = named = catalog.first(scopes, "slug = ?", self.item.merge_with)
        if old is None:
            near = Search(catalog, scopes).related(f"{fresh.title} {fresh.body[:300]} {' '.join(fresh.keywords)}", 3)
            twins = [entry for entry in near if entry.version not in self.judged and are_twins(entry, fresh)]
            old = catalog.first(scopes, "topic = ?", topic_of(fresh.title)) or next(iter(twins), None)
        if old and not self._may_rewrite(old):
            # A manual entry gets one correction beside it, which later ones are fused into.
            old = catalog.first([fresh.scope], "corrects != '' AND corrects = ? AND NOT manual", old.slug) or old
        return old, named is not None


@dataclass
class _NeedsFusion:
    entry: Entry


def _merged(old: Entry, fresh: Entry, note: Note) -> Entry:
    older, newer = (old, fresh) if old.said <= fresh.said else (fresh, old)
    return replace(
        old,
        title=note.title,
        body=note.answer,
        category=newer.category if newer.category != "fact" else older.category,
        said=newer.said,
        keywords=tidy_list(note.keywords or [*newer.keywords, *older.keywords]),
        sources=tidy_list([*note.sources, *newer.sources, *older.sources]),
        turns=tuple(dict.fromkeys([*old.turns, *fresh.turns]))[-MAX_LIST_ITEMS:],
        path=old.path if old.path == fresh.path else "",
    )
