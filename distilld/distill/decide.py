"""What becomes of a step, given the entries that it meets. Nothing here reads, writes or calls a model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from distilld.core.entry import MAX_LIST_ITEMS, Entry, content_hash, parse_until, tidy_list
from distilld.core.scope import Scope
from distilld.distill import bounds, values
from distilld.distill.decisions import Archive, Ask, Confirm, Correct, Create, Decision, Fuse, Leave, Retract
from distilld.distill.plan import NoNote, Retraction, Revision, Verdict
from distilld.distill.replies import Note
from distilld.distill.similarity import share_found

# An entry that changes during every call is not paid for without end.
MAX_FUSIONS = 6
# A revision changes a value. One that keeps less of the note's words than this has become another note.
_MIN_SHARE_KEPT = 0.5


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

    match verdicts.get(_key(old, fresh)):
        case None if _is_fusion_of(old, verdicts):
            return _confirm(fresh, old)
        case None if len(verdicts) < MAX_FUSIONS:
            return _ask(old, fresh, replaces)
        case Note() as note if _same_text(note.answer, old.body):
            return _repeat(fresh, old)
        case Note() if not may_rewrite(old, fresh.scope):
            return _correct(fresh, old, found.withdrawal)
        case Note() as note if not bounds.has_outgrown(note.answer, old.body, fresh.body):
            return Fuse(old, _merged(old, fresh, note))
        case NoNote.UNUSABLE if found.is_named and fresh.said >= old.last_said:
            return Fuse(old, _merged(old, fresh, _as_note(fresh)), "superseded")
        case _:
            # In doubt, keep both.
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


def decide_retraction(step: Retraction, old: Entry | None, correction: Entry | None, target: Scope) -> Decision:
    """`correction` is the distiller's own, beside `old`."""
    if old is None or step.said < old.last_said:
        return Leave()
    if not old.manual and old.scope == target:
        return Retract(old, step.said)
    if correction and step.said < correction.last_said:
        return Leave()
    if correction and correction.retracts:
        return Confirm(correction, step.said)
    withdrawal = Entry(
        target,
        "",
        old.title,
        step.quote,
        old.category if old.category != "topic" else "fact",
        said=step.said,
        keywords=old.keywords,
        turns=tuple(step.turn_ids),
        corrects=old.uid,
        retracts=True,
        quoted=True,
    )
    return Correct(withdrawal, correction)


def decide_open_retraction(
    step: Retraction, lookalikes: Sequence[tuple[Entry, Entry | None]], target: Scope
) -> Decision:
    """`lookalikes` are the entries that it may mean, each with the distiller's correction of it."""
    words = step.entry(target)
    for old, correction in lookalikes:
        match step.fusions.get(old.version):
            case None if old.last_said < step.said and len(step.fusions) < MAX_FUSIONS:
                return Ask(old.version, old, words, about="retraction")
            case Note():
                return decide_retraction(step, old, correction, target)
    # The project keeps it for when the note arrives, for either scope: its words are not for other projects.
    return Archive(words, step.said) if target.kind == "project" else Leave()


def decide_revision(step: Revision, old: Entry | None, changed: Entry | None, target: Scope) -> Decision:
    """`old` holds a value that `changed` has replaced."""
    if old is None or changed is None or not is_outdated(old, changed, step.values, target):
        return Leave()
    match step.fusions.get(old.version):
        case None if len(step.fusions) < MAX_FUSIONS:
            return Ask(old.version, old, changed, step.values, about="value")
        case Note() as note if _is_revision_of(old, note, step.values):
            revised = replace(
                old,
                title=note.title if values.holds_any(old.title, step.values) else old.title,
                body=note.answer,
                said=changed.said,
                keywords=tuple(values.without(old.keywords, step.values)),
                turns=_joined_turns(old.turns, step.turn_ids),
            )
            return Fuse(old, revised)
        case _:
            return Leave()


def is_outdated(entry: Entry, changed: Entry, replaced: Sequence[str], target: Scope) -> bool:
    """Whether `entry` may hold a value from before `changed` replaced it."""
    is_open_to_change = may_rewrite(entry, target) and not entry.retracts
    is_older = entry.uid != changed.uid and entry.last_said < changed.last_said
    return is_open_to_change and is_older and values.holds_any(f"{entry.title}\n{entry.body}", replaced)


def _key(old: Entry, fresh: Entry) -> str:
    # Only what the agent saved has a version before it is fused.
    return old.version + fresh.version


def _ask(old: Entry, fresh: Entry, replaces: Sequence[str]) -> Ask:
    dated = replace(old, said=old.last_said)
    if dated.said <= fresh.said:
        return Ask(_key(old, fresh), dated, fresh, replaces)
    return Ask(_key(old, fresh), fresh, dated)


def _taken_back(fresh: Entry, retracted: Entry, verdicts: Mapping[str, Verdict]) -> Decision | None:
    """None if the retraction was of something else."""
    if _same_text(retracted.body, fresh.body):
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
        return Fuse(old, replace(old, until=fresh.until, said=fresh.said, turns=_joined_turns(old.turns, fresh.turns)))
    return _confirm(fresh, old)


def _correct(fresh: Entry, old: Entry, withdrawal: Entry | None) -> Correct | Leave:
    if withdrawal and fresh.said < withdrawal.last_said:
        return Leave()
    return Correct(replace(fresh, corrects=old.uid), withdrawal)


def _is_fusion_of(old: Entry, verdicts: Mapping[str, Verdict]) -> bool:
    return any(_same_text(note.answer, old.body) for note in verdicts.values() if isinstance(note, Note))


def _is_revision_of(old: Entry, note: Note, replaced: Sequence[str]) -> bool:
    if _same_text(note.answer, old.body) and note.title == old.title:
        return False
    # What is said of something that has ended goes with it, so only the other sentences need be kept.
    others = " ".join(values.without(values.sentences(old.body), replaced))
    return share_found(others or old.body, note.answer) >= _MIN_SHARE_KEPT


def _as_note(entry: Entry) -> Note:
    return Note(title=entry.title, answer=entry.body, keywords=list(entry.keywords))


def _merged(old: Entry, fresh: Entry, note: Note) -> Entry:
    older, newer = (old, fresh) if old.last_said <= fresh.said else (fresh, old)
    keywords = note.keywords or bounds.joined_keywords(newer.keywords, older.keywords)
    return replace(
        old,
        title=note.title,
        body=note.answer,
        category=newer.category if newer.category != "fact" else older.category,
        said=newer.last_said,
        until=_until(older, newer, note),
        keywords=tuple(values.without(keywords, values.dropped_values(older.body, note.answer))),
        sources=tidy_list(note.sources or [*newer.sources, *older.sources]),
        turns=_joined_turns(old.turns, fresh.turns),
        path=old.path if old.path == fresh.path else "",
        quoted=old.quoted or fresh.quoted,
        by_agent=False,
        derived_title=False,
    )


def _until(older: Entry, newer: Entry, note: Note) -> int:
    """In doubt there is no end, so that a passing exception cannot take a lasting rule out of recall with it."""
    if note.until and (older.until or newer.until):
        return parse_until(note.until)
    if older.until or _same_text(note.answer, newer.body):
        return newer.until
    return 0


def _joined_turns(first: Sequence[str], second: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*first, *second]))[-MAX_LIST_ITEMS:]


def _same_text(first: str, second: str) -> bool:
    return content_hash(first) == content_hash(second)
