"""Searching and reading past sessions."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Annotated

from pydantic import Field

from distilld.core import clock
from distilld.fronts.web import activity, browsing, markup
from distilld.fronts.web.site import Json, Site
from distilld.services.browsing import directory_of, named_project
from distilld.sessions import words
from distilld.sessions.found import PastTurn, SessionHit
from distilld.sessions.query import terms_of

# After this long, the page shows what is indexed so far.
_PATIENCE_SECONDS = 1.0

Count = Annotated[int, Field(ge=0, le=100_000)]


async def sessions(site: Site, place: str = "", query: str = "", since: str = "", limit: browsing.Limit = 30) -> Json:
    if site.indexing is None or site.indexing.done():
        site.indexing = asyncio.ensure_future(asyncio.to_thread(site.app.sessions.catch_up, site.stopping.is_set))
    indexing = site.indexing
    await asyncio.wait([indexing], timeout=_PATIENCE_SECONDS)
    is_indexing = not indexing.done() or not indexing.result()
    return await asyncio.to_thread(_search, site, place, query, since, limit) | {"is_indexing": is_indexing}


def _search(site: Site, place: str, query: str, since: str, limit: int) -> Json:
    listed = browsing.projects(site)
    if not site.app.settings.index_sessions:
        return listed | {"sessions": [], "is_off": True}
    chosen = site.place(place) if place else None
    if chosen is None:
        chosen, query = named_project(site.projects().values(), query)
    cwd = directory_of(chosen) if chosen else None
    start = clock.parse_past(since) if since else 0
    hits = site.app.sessions.search(query, cwd=cwd, limit=limit + 1, since=start, refresh=False)
    return listed | {"sessions": list(map(_hit, hits[:limit])), "more": len(hits) > limit}


def _hit(hit: SessionHit) -> Json:
    turns = [{"number": turn.number, "excerpt": markup.marked(turn.excerpt, turn.marks)} for turn in hit.turns]
    return hit.as_json() | {"turns": turns}


def conversation(
    site: Site, session: str, number: int | None = None, query: str = "", before: Count = 5, after: Count = 5
) -> Json:
    """One turn more is read on each side, to know whether there are any."""
    turns = site.app.sessions.read(session, number=number, around=max(before, after) + 1, refresh=False)
    numbers = [turn.number for turn in turns]
    at = len(turns) - 1 if number is None else numbers.index(number)
    shown = turns[max(0, at - before) : at + after + 1]
    find = partial(words.matches, terms=terms_of(query))
    memories = activity.memories_from(site, [turn.id for turn in shown])
    return {
        "number": numbers[at],
        "turns": [_turn(turn, find) | {"memories": memories.get(turn.id, [])} for turn in shown],
        "has_earlier": shown[0] is not turns[0],
        "has_later": shown[-1] is not turns[-1],
    }


def _turn(turn: PastTurn, find: Callable[[str], markup.Spans]) -> Json:
    def plain(text: str) -> markup.Tree:
        return markup.marked(text, find(text))

    return turn.as_json() | {
        "human": plain(turn.human),
        "answer": markup.highlighted(markup.tree(turn.answer), find),
        "commands": list(map(plain, turn.commands)),
        "files": list(map(plain, turn.files)),
        "errors": list(map(plain, turn.errors)),
    }
