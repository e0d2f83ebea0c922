"""Where an entry came from: its versions, and the turns and calls behind them."""

from collections.abc import Sequence
from typing import Any

from distilld.app import App
from distilld.core.scope import Scope
from distilld.store import history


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


def story(app: App, scopes: Sequence[Scope], slug: str) -> dict[str, Any]:
    found = versions(app, scopes, slug)
    outcomes = app.journal.outcomes(ids=list(_turn_ids(found)))
    return {"versions": found, "turns": [outcome.describe() for outcome in reversed(outcomes)]}


def why(app: App, scopes: Sequence[Scope], slug: str) -> dict[str, Any]:
    """The story with its model calls, which take a pass over the whole event log to find."""
    told = story(app, scopes, slug)
    slug = told["versions"][-1]["slug"]
    calls = [
        event
        for event in app.events.mentioning(_turn_ids(told["versions"]))
        if event["type"] == "memory/distill-call" and event["data"]["slug"] in (None, slug)
    ]
    return {"slug": slug, **told, "calls": calls}


def _turn_ids(found: Sequence[dict[str, Any]]) -> set[str]:
    return {turn_id for version in found for turn_id in version["turns"]}
