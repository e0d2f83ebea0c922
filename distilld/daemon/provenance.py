"""Where an entry came from: its versions, and the turns and calls behind them."""

from collections.abc import Sequence
from typing import Any

from ..app import App
from ..store import history
from ..store.scope import Scope


def versions(app: App, scopes: Sequence[Scope], slug: str) -> list[dict[str, Any]]:
    """Oldest first, each with its diff from the one before."""
    found = app.store.versions(scopes, slug)[1]
    before = [None, *(version.entry for version in found)]
    return [
        version.entry.describe()
        | {
            "number": number,
            "fate": version.fate,
            "turns": version.entry.turns,
            "diff": history.diff(old, version.entry),
        }
        for number, (old, version) in enumerate(zip(before, found, strict=False), 1)
    ]


def why(app: App, scopes: Sequence[Scope], slug: str) -> dict[str, Any]:
    found = versions(app, scopes, slug)
    slug = found[-1]["slug"]
    turn_ids = {turn_id for version in found for turn_id in version["turns"]}
    calls = [
        event
        for event in app.events.mentioning(turn_ids)
        if event["type"] == "memory/distill-call" and event["data"]["slug"] in (None, slug)
    ]
    turns = [outcome.describe() for outcome in reversed(app.journal.outcomes(ids=list(turn_ids)))]
    return {"slug": slug, "versions": found, "turns": turns, "calls": calls}
