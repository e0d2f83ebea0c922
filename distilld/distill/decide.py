"""What becomes of a memory, given the entries that it meets. Nothing here reads, writes or calls a model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from distilld.core.entry import Entry, joined_turns
from distilld.core.scope import Scope
from distilld.distill import bounds
from distilld.distill.decisions import Archive, Ask, Confirm, Correct, Create, Decision, Fuse, Leave
from distilld.distill.merging import merged, same_text
from distilld.distill.plan import NoNote, Verdict
from distilld.distill.replies import Note

# An entry that changes during every call is not paid for without end.
MAX_FUSIONS = 6


@dataclass(frozen=True)
class Found:
    """The entries that bear on a memory."""

    same_text: Entry | None = None
    same_topic: Entry | None = None
    # The model chose `same_topic`, as against a likeness of words.
    is_named: bool = False
    # The correction which says that the human took `same_topic` back.
    withdrawal: Entry | None = None
    # A like entry that was taken back after this memory was said, or an open retraction; dated by the retraction.
    retracted: Entry | None = None


def may_rewrite(entry: Entry, target: Scope) -> bool:
    """A topic is a document that grows by appending, which no short note can stand in for."""
    return not entry.manual and entry.category != "topic" and entry.scope == target


def decide(fresh: Entry, found: Found, verdicts: Mapping[str, Verdict], replaces: Sequence[str] = ()) -> Decision:
    """`fresh` is the memory as it would be created."""
    if found.same_text:
        return _repeat(fresh, found.same_text)
    taken_back = found.retracted and _taken_back(fresh, found.retracted, verdicts)
    if taken_back:
        return taken_back
    old = found.same_topic
    if old is None:
        return Create(fresh)
    if found.is_named and not may_rewrite(old, fresh.scope):
        return _correct(fresh, old, found.withdrawal)
    verdict = verdicts.get(_key(old, fresh))
    if verdict is None:
        return _before_asking(fresh, old, verdicts, replaces)
    if isinstance(verdict, Note):
        return _with_fusion(fresh, old, verdict, found.withdrawal)
    return _without_fusion(fresh, old, verdict, found.is_named)


def _before_asking(fresh: Entry, old: Entry, verdicts: Mapping[str, Verdict], replaces: Sequence[str]) -> Decision:
    if _is_fusion_of(old, verdicts):
        return _confirm(fresh, old)
    if len(verdicts) >= MAX_FUSIONS:
        return Create(fresh)
    dated = replace(old, said=old.last_said)
    if dated.said <= fresh.said:
        return Ask(_key(old, fresh), dated, fresh, replaces)
    return Ask(_key(old, fresh), fresh, dated)


def _with_fusion(fresh: Entry, old: Entry, note: Note, withdrawal: Entry | None) -> Decision:
    if same_text(note.answer, old.body):
        return _repeat(fresh, old)
    if not may_rewrite(old, fresh.scope):
        return _correct(fresh, old, withdrawal)
    if bounds.has_outgrown(note.answer, old.body, fresh.body):
        return Create(fresh)
    return Fuse(old, merged(old, fresh, note))


def _without_fusion(fresh: Entry, old: Entry, why: NoNote, is_named: bool) -> Decision:
    """In doubt, both stay."""
    if why == NoNote.UNUSABLE and is_named and fresh.said >= old.last_said:
        note = Note(title=fresh.title, answer=fresh.body, keywords=list(fresh.keywords))
        return Fuse(old, merged(old, fresh, note), "superseded")
    return Create(fresh)


def decide_agent_save(saved: Entry, found: Found, verdicts: Mapping[str, Verdict]) -> Decision:
    """As for any memory, but that this one is an entry already."""
    match decide(saved, found, verdicts):
        case Create():
            return Confirm(saved, 0)
        case Correct(entry):
            return Correct(entry, replacing=saved)
        case Fuse() | Confirm() as decision:
            return replace(decision, absorbs=saved)
        case decision:
            return decision


def _key(old: Entry, fresh: Entry) -> str:
    # Only what the agent saved has a version before it is fused.
    return old.version + fresh.version


def _taken_back(fresh: Entry, retracted: Entry, verdicts: Mapping[str, Verdict]) -> Decision | None:
    """None if the retraction was of something else."""
    if same_text(retracted.body, fresh.body):
        return Leave()
    key = _key(retracted, fresh)
    match verdicts.get(key):
        case None:
            return Ask(key, fresh, retracted, about="retraction" if retracted.retracts else "topic")
        case Note():
            return Archive(fresh, retracted.said)
        case _:
            return None


def _confirm(fresh: Entry, old: Entry) -> Confirm:
    return Confirm(old, fresh.said if fresh.quoted else 0)


def _repeat(fresh: Entry, old: Entry) -> Confirm | Fuse:
    """The same words change nothing, unless they move the day on which the entry ends."""
    ends_anew = fresh.until not in (0, old.until) or (not fresh.until and old.is_expired(fresh.said))
    if ends_anew and fresh.said >= old.last_said and may_rewrite(old, fresh.scope):
        return Fuse(old, replace(old, until=fresh.until, said=fresh.said, turns=joined_turns(old.turns, fresh.turns)))
    return _confirm(fresh, old)


def _correct(fresh: Entry, old: Entry, withdrawal: Entry | None) -> Correct | Leave:
    if withdrawal and fresh.said < withdrawal.last_said:
        return Leave()
    return Correct(replace(fresh, corrects=old.uid), withdrawal)


def _is_fusion_of(old: Entry, verdicts: Mapping[str, Verdict]) -> bool:
    return any(same_text(note.answer, old.body) for note in verdicts.values() if isinstance(note, Note))
