"""What the daemon did: turns, events and tokens."""

import asyncio
import importlib
from itertools import islice
from pathlib import Path

from distilld.app import App
from distilld.core.errors import Refused
from distilld.core.outcome import Outcome, State
from distilld.events.log import Event, slugs_of
from distilld.fronts.web.browsing import Limit
from distilld.fronts.web.site import Json, Site, id_of, link
from distilld.pipeline import replay

_CHART_DAYS = 30


def turns(site: Site, state: State | None = None, limit: Limit = 30) -> Json:
    found = site.app.journal.outcomes(limit + 1, state=state)
    counts: dict[str, int] = {}
    for row in site.app.journal.tally():
        counts[row["state"]] = counts.get(row["state"], 0) + row["turns"]
    return {"turns": [_turn(site.app, turn) for turn in found[:limit]], "more": len(found) > limit, "counts": counts}


def _turn(app: App, outcome: Outcome) -> Json:
    scopes = app.store.projects.named(outcome.project).scopes()
    entries = ((slug, app.store.catalog.first(scopes, "slug = ?", slug)) for slug in outcome.slugs)
    return outcome.describe() | {"memories": [link(entry) if entry else {"title": slug} for slug, entry in entries]}


def events(site: Site, limit: Limit = 30) -> Json:
    found = list(islice(site.app.events.newest_first(), limit + 1))
    return {"events": list(map(_event, found[:limit])), "more": len(found) > limit}


def _event(event: Event) -> Json:
    file = event["data"].get("file")
    return event | {"slugs": slugs_of(event), "scope_id": file and id_of(Path(file).parent)}


def spending(site: Site) -> Json:
    return {"days": site.app.journal.spending(_CHART_DAYS), "budget": site.app.settings.daily_token_budget}


async def retry(site: Site, ids: tuple[str, ...] = ()) -> Json:
    """Without `ids`, every waiting and failed turn."""

    async def in_turn() -> Json:
        async with site.retrying:
            return await replay.retry(await asyncio.to_thread(_fresh_app, site), ids)

    if (counts := await site.unless_stopped(in_turn())) is None:
        raise Refused("distilld ui has stopped")
    return counts


def _fresh_app(site: Site) -> App:
    """The turns chosen for a retry belong to a connection to the journal, so each retry opens its own."""
    # Importing it takes a second, which on the event loop would freeze the page.
    importlib.import_module("openai")
    return App(site.app.home.dsh)
