"""Carrying a decision out, under the scope's lock."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from distilld.core.entry import Entry
from distilld.core.scope import Scope
from distilld.distill.decisions import Archive, Confirm, Correct, Create, Fuse, Retract
from distilld.store.slug import slugify
from distilld.store.store import Store
from distilld.store.writer import Cause, Writer


@dataclass(frozen=True)
class Written:
    """The entry that a decision came down to."""

    entry: Entry
    is_changed: bool = True


def write(
    writer: Writer, decision: Create | Fuse | Correct | Confirm | Retract, cause: Cause, neighbours: Sequence[Scope]
) -> Written:
    """A new entry takes no slug that `neighbours` have. Raises `Conflict` if a file is no longer as it was read."""
    match decision:
        case Create(entry) | Correct(entry, replacing=None):
            named = replace(entry, slug=writer.free_slug(entry, neighbours))
            return Written(writer.put(named, "created", cause))
        case Correct(entry, replacing=Entry() as old):
            return Written(_replace(writer, old, entry, "superseded", cause))
        case Fuse(old, entry, action, absorbs):
            saved = writer.unchanged(absorbs) if absorbs else None
            fused = _replace(writer, old, entry, action, cause)
            _absorb(writer, saved, fused, cause)
            return Written(fused)
        case Confirm(old, said, absorbs):
            saved = writer.unchanged(absorbs) if absorbs else None
            writer.confirm(old, said, cause.turn_ids)
            _absorb(writer, saved, old, cause)
            return Written(old, is_changed=False)
        case Retract(old, said):
            writer.retract(writer.unchanged(old), cause, said)
            return Written(old)
    raise AssertionError(decision)


def archive(store: Store, decision: Archive) -> None:
    """Doing it again after a crash changes nothing."""
    entry = decision.entry
    if entry.scope.kind == "project":
        store.projects.record(entry.scope)
    dated = replace(entry, slug=slugify(entry.title), created=entry.said, updated=entry.said)
    store.history(entry.scope).add(dated, "retracted", decision.said)


def _replace(writer: Writer, old: Entry, entry: Entry, action: str, cause: Cause) -> Entry:
    current = writer.unchanged(old)
    # The catalog's copy is masked, and other programs' front matter is kept word for word.
    successor = replace(entry, slug=current.slug, created=current.created, extra=current.extra)
    return writer.put(successor, action, cause, replacing=current)


def _absorb(writer: Writer, saved: Entry | None, into: Entry, cause: Cause) -> None:
    if saved:
        writer.absorb(saved, into, replace(cause, id=f"{cause.id}-merged"))
