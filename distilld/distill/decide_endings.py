"""What becomes of an entry that is taken back, or holds a value that has ended. As pure as `decide`."""

from collections.abc import Sequence
from dataclasses import replace

from distilld.core.entry import Entry, joined_turns
from distilld.core.scope import Scope
from distilld.distill import values
from distilld.distill.decide import MAX_FUSIONS, may_rewrite
from distilld.distill.decisions import Archive, Ask, Confirm, Correct, Decision, Fuse, Leave, Retract
from distilld.distill.merging import same_text
from distilld.distill.plan import Retraction, Revision
from distilld.distill.replies import Note
from distilld.distill.similarity import share_found

# A revision changes a value. One that keeps less of the note's words than this has become another note.
_MIN_SHARE_KEPT = 0.5
# A person's longer note is a document, which a correction would repeat whole.
_LONGEST_CORRECTED = 2000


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
    return Correct(_withdrawal(step, old, target), correction)


def _withdrawal(step: Retraction, old: Entry, target: Scope) -> Entry:
    """The correction which says that `old` was taken back."""
    return Entry(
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
                turns=joined_turns(old.turns, step.turn_ids),
            )
            return Fuse(old, revised) if may_rewrite(old, target) else Correct(_as_correction(revised))
        case _:
            return Leave()


def _as_correction(revised: Entry) -> Entry:
    """What a person wrote stays as it is, with the new value beside it."""
    return Entry(
        revised.scope,
        "",
        revised.title,
        revised.body,
        revised.category,
        said=revised.said,
        keywords=revised.keywords,
        turns=revised.turns,
        corrects=revised.uid,
    )


def is_outdated(entry: Entry, changed: Entry, replaced: Sequence[str], target: Scope) -> bool:
    """Whether `entry` may hold a value from before `changed` replaced it."""
    is_correctable = entry.scope == target and entry.category != "topic" and len(entry.body) <= _LONGEST_CORRECTED
    is_open_to_change = (may_rewrite(entry, target) or is_correctable) and not entry.retracts
    is_older = entry.uid != changed.uid and entry.last_said < changed.last_said
    return is_open_to_change and is_older and values.holds_any(f"{entry.title}\n{entry.body}", replaced)


def _is_revision_of(old: Entry, note: Note, replaced: Sequence[str]) -> bool:
    if same_text(note.answer, old.body) and note.title == old.title:
        return False
    # What is said of something that has ended goes with it, so only the other sentences need be kept.
    others = " ".join(values.without(values.sentences(old.body), replaced))
    return share_found(others or old.body, note.answer) >= _MIN_SHARE_KEPT
