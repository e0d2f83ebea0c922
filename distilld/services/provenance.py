"""Where an entry came from: its versions, and the turns and calls behind them."""

from collections.abc import Callable, Sequence
from typing import Any

from distilld.core.scope import Scope
from distilld.events.log import EventLog
from distilld.pipeline.journal import Journal
from distilld.services.memories import Memories
from distilld.services.readable import readable_reply
from distilld.store import history

Json = dict[str, Any]


class Provenance:
    def __init__(self, memories: Memories, events: EventLog, journal: Callable[[], Journal]) -> None:
        self._memories = memories
        self._events = events
        self._journal = journal

    def versions(self, scopes: Sequence[Scope], name: str) -> list[Json]:
        """Oldest first, each with its diff from the one before."""
        described = []
        before = None
        for number, version in enumerate(self._memories.versions(scopes, name), 1):
            entry = version.entry
            facts = {"number": number, "fate": version.fate, "turns": entry.turns, "diff": history.diff(before, entry)}
            described.append(entry.describe() | facts)
            before = entry
        return described

    def story(self, scopes: Sequence[Scope], name: str) -> Json:
        found = self.versions(scopes, name)
        outcomes = self._journal().outcomes(ids=list(_turn_ids(found)))
        return {"versions": found, "turns": [outcome.describe() for outcome in reversed(outcomes)]}

    def why(self, scopes: Sequence[Scope], name: str) -> Json:
        """The story with its model calls, which take a pass over the whole event log to find."""
        told = self.story(scopes, name)
        slugs = {version["slug"] for version in told["versions"]}
        calls = [
            event | {"reply": readable_reply(event["data"]["output"])}
            for event in self._events.mentioning(_turn_ids(told["versions"]))
            if event["type"] == "memory/distill-call" and event["data"]["slug"] in (None, *slugs)
        ]
        return {"slug": told["versions"][-1]["slug"], **told, "calls": calls}


def _turn_ids(found: Sequence[Json]) -> set[str]:
    return {turn_id for version in found for turn_id in version["turns"]}
