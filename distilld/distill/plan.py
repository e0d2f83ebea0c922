"""What a reply asks for, checked. The journal keeps it, with any fusion reply, until it is applied."""

from collections.abc import Callable, Collection
from enum import StrEnum
from typing import Literal

from pydantic import BaseModel

from distilld.core.entry import Entry, parse_until
from distilld.core.scope import Scope, ScopeKind
from distilld.distill.replies import Note


class NoNote(StrEnum):
    """Why a fusion call gave no note."""

    DIFFERENT = "different"
    UNUSABLE = "unusable"


Verdict = Note | NoNote


class BaseStep(BaseModel):
    scope: ScopeKind
    said: int
    session: str = ""
    turn: int
    turn_ids: list[str]
    # The entry that it is about, and every other whose text it has seen.
    uid: str = ""
    met: list[str] = []
    # By the versions of the entries that were fused.
    fusions: dict[str, Verdict] = {}
    # Values that it ends, until the other notes that hold them have been looked for.
    replaces: list[str] = []
    applied: bool = False
    # The entry that it changed, or else the one that already said it.
    slug: str = ""
    repeats: str = ""
    # How many entries the cap took to make room for it.
    evicted: int = 0

    @property
    def slugs(self) -> list[str]:
        return [self.slug, self.repeats]

    def is_about(self, uids: Collection[str], is_its_slug: Callable[[str], bool]) -> bool:
        if not {self.uid, *self.met}.isdisjoint(uids):
            return True
        # Format 1 knew entries only by slug.
        return not self.uid and any(map(is_its_slug, filter(None, self.slugs)))

    def is_in_doubt(self, purged_turns: Collection[str]) -> bool:
        """Whether it is from a purged turn, and is not known to be about another entry."""
        if self.met or self.slug:
            return False
        return any(turn in purged_turns for turn in self.turn_ids)

    def blank(self) -> None:
        """Leave none of its text. It keeps its place, as events name a step by its number."""
        self.applied = True
        self.uid = self.slug = self.repeats = ""
        self.met = []
        self.fusions = {}
        self.replaces = []


class Item(BaseStep):
    """A memory that the model proposed. `uid` is chosen in advance, so that a purge knows it even after a crash."""

    kind: Literal["memory"] = "memory"
    note: Note
    category: str
    # The entry that the model named: its slug, and its uid if it existed then.
    merge_with: str
    merge_uid: str = ""
    quoted: bool
    path: str

    @property
    def slugs(self) -> list[str]:
        return [*super().slugs, self.merge_with]

    def blank(self) -> None:
        super().blank()
        self.note = Note(title="purged", answer="purged")
        self.merge_with = self.merge_uid = ""

    def entry(self, scope: Scope) -> Entry:
        return Entry(
            scope,
            "",
            self.note.title,
            self.note.answer,
            self.category,
            said=self.said,
            keywords=tuple(self.note.keywords),
            sources=tuple(self.note.sources),
            turns=tuple(self.turn_ids),
            path=self.path,
            uid=self.uid,
            quoted=self.quoted,
            until=parse_until(self.note.until) if self.note.until else 0,
        )


class Retraction(BaseStep):
    """The human took the entry back. An open one only describes a note, which may not even be stored yet."""

    kind: Literal["retraction"] = "retraction"
    quote: str
    title: str = ""
    keywords: list[str] = []

    @property
    def is_open(self) -> bool:
        return bool(self.title)

    def blank(self) -> None:
        super().blank()
        self.quote = self.title = ""
        self.keywords = []

    def entry(self, scope: Scope) -> Entry:
        """An open retraction itself, as history keeps it."""
        return Entry(
            scope,
            "",
            self.title,
            self.quote,
            said=self.said,
            keywords=tuple(self.keywords),
            turns=tuple(self.turn_ids),
            uid=self.uid,
            quoted=True,
            retracts=True,
        )


class AgentSave(BaseStep):
    """The agent saved the entry during the turn, and it has yet to meet the note on its topic."""

    kind: Literal["agent save"] = "agent save"


class Revision(BaseStep):
    """The entry holds `values`, which the entry `changed` has replaced."""

    kind: Literal["revision"] = "revision"
    changed: str
    values: list[str]

    def blank(self) -> None:
        super().blank()
        self.changed = ""
        self.values = []


Step = Item | Retraction | AgentSave | Revision


class Plan(BaseModel):
    items: list[Step]
    # The versions of the entries that the model saw, and so had its chance to merge with.
    shown: list[str]
    # When those were chosen. What other packs have stored since, it could not see.
    asked: int | None = None

    @property
    def is_pending(self) -> bool:
        return not all(step.applied for step in self.items)

    def forget(
        self,
        uids: Collection[str],
        is_its_slug: Callable[[str], bool] = lambda _: False,
        turn_ids: Collection[str] = (),
    ) -> list[str]:
        """Blank what may tell of a purged entry, and return the turns behind it."""
        told_of_it = []
        for step in self.items:
            if step.is_about(uids, is_its_slug):
                told_of_it += step.turn_ids
                step.blank()
            elif step.is_in_doubt(turn_ids):
                step.blank()
        return told_of_it
