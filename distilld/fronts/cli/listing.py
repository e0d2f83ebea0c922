"""How the commands print memories."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from distilld.core import clock
from distilld.fronts.cli.output import say, say_json, table

if TYPE_CHECKING:
    from distilld.app import App
    from distilld.core.entry import Entry
    from distilld.core.scope import Place, Scope


def chosen_scopes(app: "App", place: "Place", kind: str | None, everywhere: bool) -> "list[Scope]":
    scopes = place.scopes()
    if everywhere:
        scopes += app.store.every_scope()
    return [scope for scope in dict.fromkeys(scopes) if kind in (None, scope.kind)]


def say_entries(entries: "Sequence[Entry]", *, as_json: bool, empty: str) -> None:
    if as_json:
        say_json([entry.describe() for entry in entries])
    else:
        table(("Slug", "Scope", "Category", "Said", "Memory"), map(_row, entries), empty)


def _row(entry: "Entry") -> tuple[str, ...]:
    name = entry.slug
    if entry.scope.is_history:
        from distilld.store.history import fate_of

        name += f" ({fate_of(entry.file)})"
    scope = f"{entry.scope.label} (shared)" if entry.scope.shared else entry.scope.label
    return name, scope, entry.category, clock.day(entry.said), gist(entry) + _remarks(entry)


def gist(entry: "Entry") -> str:
    return entry.summary(130) if entry.repeats_title else f"{entry.title}: {entry.summary(100)}"


def _remarks(entry: "Entry") -> str:
    remarks = ""
    if entry.until:
        remarks += f" [{_validity(entry)}]"
    if entry.corrects_slug:
        remarks += f" [{_relation(entry)}]"
    for correction in entry.corrections:
        remarks += f" [{_verb(correction)} by {correction.slug}: {correction.summary(100)}]"
    return remarks


def say_entry(entry: "Entry") -> None:
    say(f"# {entry.title}\n\n{entry.body}\n")
    for correction in entry.corrections:
        say(f"{_verb(correction).capitalize()} by {correction.slug}, said {clock.day(correction.last_said)}:\n")
        say("\n".join(f"  {line}" for line in correction.body.split("\n")))
        say(f"\n`distilld decide {correction.slug} mine|correction|both` settles it.\n")
    facts = [entry.scope.kind, entry.category, entry.origin, f"said {clock.day(entry.said)}", entry.path]
    if entry.until:
        facts.append(_validity(entry))
    if entry.corrects_slug:
        facts.append(_relation(entry))
    if entry.keywords:
        say(f"Keywords: {', '.join(entry.keywords)}")
    say(", ".join(fact for fact in facts if fact))
    say(str(entry.file))


def _validity(entry: "Entry") -> str:
    return f"expired after {entry.last_day}" if entry.is_expired(clock.now()) else f"until {entry.last_day}"


def _relation(correction: "Entry") -> str:
    return f"{'retracts' if correction.retracts else 'corrects'} {correction.corrects_slug}"


def _verb(correction: "Entry") -> str:
    return "retracted" if correction.retracts else "corrected"
