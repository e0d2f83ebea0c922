"""Between a model's reply and the store: which entries it is shown, and what its proposals are allowed to do."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from pydantic import BaseModel

from distilld.core import terms
from distilld.core.entry import Entry
from distilld.core.scope import Place, Scope, ScopeKind
from distilld.distill import prompts
from distilld.distill.excerpt import Excerpt
from distilld.distill.replies import Note, Proposal
from distilld.store.search import Search
from distilld.store.store import Store

_MIN_QUOTE_BYTES = 6


class Item(BaseModel):
    """One proposal, checked. The journal keeps it, with any fusion reply, until it is applied."""

    note: Note
    category: str
    scope: ScopeKind
    merge_with: str
    quoted: bool
    path: str
    said: int
    turn: int
    turn_ids: list[str]
    # By the version of the entry that it was fused with: the note, or `different`, or `unusable`.
    fusions: dict[str, Note | str] = {}
    applied: bool = False
    # The entry that it was written to, or else the one that already said it.
    slug: str = ""
    repeats: str = ""

    def blank(self) -> None:
        self.note = Note(title="purged", answer="purged")
        self.applied, self.fusions, self.slug, self.repeats, self.merge_with = True, {}, "", "", ""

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
        )


class Plan(BaseModel):
    items: list[Item]
    # The versions of the entries that the model saw, and so had its chance to merge with.
    shown: list[str]


def candidates(store: Store, place: Place, pack: Sequence[Excerpt]) -> list[Entry]:
    """The entries most likely to share a topic with these turns, taking each turn's best first."""
    store.refresh(place.scopes(), quick=True)
    search = Search(store.catalog, place.scopes())
    found = [search.related(f"{turn.human_words[:1200]}\n{turn.answer[:600]}", 5) for turn in pack]
    room = prompts.kept_room(len(pack))
    chosen: dict[tuple[Scope, str], Entry] = {}
    for entry in filter(None, chain.from_iterable(zip_longest(*found))):
        if (entry.scope, entry.slug) not in chosen and (room := room - len(prompts.kept_line(entry)) - 1) >= 0:
            chosen[entry.scope, entry.slug] = entry
    return list(chosen.values())


def plan_of(proposals: Sequence[Proposal], pack: Sequence[Excerpt], shown: Sequence[Entry]) -> Plan:
    items = sorted((_checked(proposal, pack) for proposal in proposals), key=lambda item: item.said)
    return Plan(items=items, shown=[entry.version for entry in shown])


def _checked(proposal: Proposal, pack: Sequence[Excerpt]) -> Item:
    quote = terms.wording(proposal.quote)
    quoted = [t for t in pack if len(quote.encode()) >= _MIN_QUOTE_BYTES and quote in terms.wording(t.human_words)]
    named = [pack[proposal.turn - 1]] if proposal.turn and proposal.turn <= len(pack) else []
    turns = named or list(pack)
    # Only the human's own words can put something into every project.
    scope: ScopeKind = "user" if proposal.scope.lower() == "user" and quoted else "project"
    paths = {turn.path for turn in turns}
    return Item(
        note=Note(**proposal.model_dump(include=set(Note.model_fields))),
        category=proposal.category,
        scope=scope,
        merge_with=proposal.merge_with,
        quoted=bool(quoted),
        path=paths.pop() if scope == "project" and proposal.category != "preference" and len(paths) == 1 else "",
        said=(named or quoted or pack)[-1].ended,
        turn=turns[-1].number,
        turn_ids=[turn.id for turn in turns],
    )
