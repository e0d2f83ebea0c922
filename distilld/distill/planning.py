"""From a model's proposals to a plan: which turn each belongs to, and what it is allowed to do."""

from collections.abc import Callable, Sequence

from distilld.core import clock, terms
from distilld.core.entry import MAX_TITLE_CHARS, Entry, new_uid
from distilld.core.text import one_line
from distilld.distill.excerpt import Excerpt
from distilld.distill.plan import AgentSave, Item, Plan, Retraction, Step
from distilld.distill.replies import Note, Proposal, Proposals, ProposedRetraction
from distilld.distill.similarity import may_share_topic, share_found

# Two Chinese characters, as in 作废.
_MIN_QUOTE_BYTES = 6


def plan_of(
    proposals: Proposals,
    pack: Sequence[Excerpt],
    shown: Sequence[Entry],
    find: Callable[[str], Entry | None],
    saves: Sequence[tuple[Excerpt, Entry]] = (),
    purged: Sequence[Entry] = (),
) -> Plan:
    """`pack` is oldest first, and `find` gives the entry of a slug in the turns' own scopes.

    `purged` holds those of the `shown` that were purged during the call.
    """

    def named(slug: str) -> Entry | None:
        # A project's entry and the user's may have one slug, and the model means the one that it saw.
        return next((entry for entry in shown if entry.slug == slug), None) or find(slug)

    steps: list[Step] = []
    taking_back: list[Excerpt] = []
    for proposed in proposals.retractions:
        steps += _retractions(proposed, pack, named(proposed.slug))
        taking_back += _quoting(pack, proposed.quote)
    for proposal in proposals.memories:
        item = _item(proposal, pack, named(proposal.merge_with), taking_back)
        item.met += _repeated_by(item, purged)
        steps.append(item)
    steps += [_agent_save(turn, entry) for turn, entry in saves]
    # Within a turn the order above holds: what ends, then what takes its place, then what the agent saved of that.
    in_order = sorted(steps, key=lambda step: step.said)
    return Plan(items=in_order, shown=[entry.version for entry in shown])


def _item(
    proposal: Proposal, pack: Sequence[Excerpt], merge_with: Entry | None, taking_back: Sequence[Excerpt]
) -> Item:
    named = _numbered(pack, proposal.turn)
    quoted = _backing(named, _quoting(pack, proposal.quote))
    # The quote is optional, and the answer itself may be the human's words.
    stated = quoted or _backing(named, _quoting(pack, proposal.answer))
    turns = [named] if named else pack
    source = named or _likeliest_source(proposal, stated or pack, taking_back)
    item = Item(
        note=_note(proposal, turns[0]),
        category=proposal.category,
        scope="project",
        merge_with=proposal.merge_with,
        replaces=proposal.replaces,
        quoted=bool(stated),
        path="",
        uid=new_uid(),
        said=source.ended,
        session=source.session,
        turn=source.number,
        turn_ids=[turn.id for turn in turns],
    )
    # Only the human's own words can put something into every project.
    if proposal.scope.lower() == "user" and quoted:
        item.scope = "user"
    elif proposal.category != "preference":
        item.path = _common_path(turns)
    if merge_with:
        item.merge_uid = merge_with.uid
        item.met.append(merge_with.uid)
    return item


def _likeliest_source(proposal: Proposal, turns: Sequence[Excerpt], taking_back: Sequence[Excerpt]) -> Excerpt:
    """The turn that dates a memory which names none: the latest of those that have most of its words.

    A pack may span weeks, so its last turn would let an old statement beat a newer one. A turn that takes a rule back
    may repeat all of the rule's words, and so loses a tie.
    """

    def likelihood(turn: Excerpt) -> tuple[float, bool, int]:
        shared = share_found(proposal.answer[:1000], f"{turn.human_words}\n{turn.answer}")
        return shared, turn not in taking_back, turn.ended

    return max(turns, key=likelihood)


def _backing(named: Excerpt | None, quoted: list[Excerpt]) -> list[Excerpt]:
    """Those of the quoted turns that can stand behind a memory from the turn that the model named."""
    if named is None:
        return quoted
    if not named.human_spoke:
        return []
    # The rule may stand in an unfinished turn, and the model name the "continue" after it.
    return [turn for turn in quoted if turn.session == named.session]


def _note(proposal: Proposal, turn: Excerpt) -> Note:
    note = Note(**proposal.model_dump(include=set(Note.model_fields)))
    if note.until < clock.day(turn.ended):
        # A day that was past already is a slip, and would hide the note at once.
        note.until = ""
    return note


def _repeated_by(item: Item, purged: Sequence[Entry]) -> list[str]:
    """A memory may repeat an entry without naming it, and then goes the way of that entry."""
    return [entry.uid for entry in purged if may_share_topic(entry, item.entry(entry.scope))]


def _retractions(proposed: ProposedRetraction, pack: Sequence[Excerpt], entry: Entry | None) -> list[Retraction]:
    quoted = _quoting(pack, proposed.quote)
    if not quoted:
        return []
    # It dates from the turn that holds the words, whichever turn the model names.
    named = _numbered(pack, proposed.turn)
    source = named if named and named in quoted else quoted[-1]
    words = Retraction(
        scope="project",
        quote=proposed.quote,
        said=source.ended,
        session=source.session,
        turn=source.number,
        turn_ids=[source.id],
    )
    if entry:
        return [words.model_copy(update={"uid": entry.uid, "scope": entry.scope.kind})]
    if not proposed.title:
        return []
    words.title = one_line(proposed.title, MAX_TITLE_CHARS)
    words.keywords = proposed.keywords
    # Its note may be in either scope.
    return [words.model_copy(update={"uid": new_uid(), "scope": scope}, deep=True) for scope in ("project", "user")]


def _agent_save(turn: Excerpt, entry: Entry) -> AgentSave:
    return AgentSave(
        uid=entry.uid,
        scope=entry.scope.kind,
        said=turn.ended,
        session=turn.session,
        turn=turn.number,
        turn_ids=[turn.id],
    )


def _numbered(pack: Sequence[Excerpt], number: int | None) -> Excerpt | None:
    return pack[number - 1] if number and number <= len(pack) else None


def _quoting(pack: Sequence[Excerpt], quote: str) -> list[Excerpt]:
    """The turns in which the human said this. What is repeated only as context does not count."""
    wording = terms.wording(quote)
    if len(wording.encode()) < _MIN_QUOTE_BYTES:
        return []
    return [turn for turn in pack if wording in terms.wording(turn.human_words)]


def _common_path(turns: Sequence[Excerpt]) -> str:
    paths = {turn.path for turn in turns}
    return paths.pop() if len(paths) == 1 else ""
