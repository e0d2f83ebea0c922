"""What the daemon did: turns, events and tokens."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from distilld.core.errors import Refused
from distilld.core.outcome import State
from distilld.events.log import Event, Filter, slugs_of
from distilld.fronts.web.browsing import Limit
from distilld.fronts.web.site import Json, Site, id_of, link

_CHART_DAYS = 30


def turns(site: Site, state: State | None = None, limit: Limit = 30) -> Json:
    found = site.app.activity.turns(limit + 1, state=state)
    return {
        "turns": [turn | {"memories": _memories(site, turn)} for turn in found[:limit]],
        "more": len(found) > limit,
        "counts": site.app.activity.counts(),
    }


def memories_from(site: Site, turn_ids: Sequence[str]) -> dict[str, list[Json]]:
    return {turn["id"]: _memories(site, turn) for turn in site.app.activity.turns(len(turn_ids), ids=turn_ids)}


def _memories(site: Site, turn: Json) -> list[Json]:
    """One that is gone has only its slug."""
    entries = site.app.browsing.by_slugs(turn["project"], turn["slugs"])
    return [link(entry) if entry else {"title": slug} for slug, entry in entries.items()]


def events(site: Site, limit: Limit = 30) -> Json:
    found = site.app.event_feed(Filter()).so_far(limit + 1)[::-1]
    return {"events": list(map(_event, found[:limit])), "more": len(found) > limit}


def _event(event: Event) -> Json:
    file = event["data"].get("file")
    return event | {"slugs": slugs_of(event), "scope_id": file and id_of(Path(file).parent)}


def spending(site: Site) -> Json:
    return site.app.activity.spending(_CHART_DAYS)


async def retry(site: Site, ids: tuple[str, ...] = ()) -> Json:
    """Without `ids`, every waiting and failed turn."""

    async def in_turn() -> Json:
        async with site.retrying:
            replay = await asyncio.to_thread(site.app.replay)
            return await replay.retry(ids)

    counts = await site.unless_stopped(in_turn())
    if counts is None:
        raise Refused("distilld ui has stopped")
    return counts
