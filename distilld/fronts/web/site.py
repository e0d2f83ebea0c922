"""What a running page knows, and the ids by which the browser names places and scopes. It never sends a path."""

import asyncio
from collections.abc import Awaitable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel

from distilld.app import App
from distilld.core.entry import Dispute, Entry
from distilld.core.errors import NotFound
from distilld.core.scope import HISTORY, Place, Scope
from distilld.core.text import short_hash

Json = dict[str, Any]
T = TypeVar("T")
USER = "user"


class Seen(BaseModel):
    """A memory as the person saw it. A change is refused if that version is no longer the current one."""

    scope_id: str
    uid: str
    version: str = ""


@lru_cache(1024)
def id_of(folder: Path) -> str:
    """A scope and its history have one id."""
    return short_hash(str(folder.parent if folder.name == HISTORY else folder))


def place_id_of(scope: Scope) -> str:
    return USER if scope.kind == "user" else id_of(scope.private_folder)


def link(entry: Entry) -> Json:
    return {"scope_id": id_of(entry.scope.folder), "uid": entry.uid, "slug": entry.slug, "title": entry.title}


@dataclass
class Site:
    app: App
    launched_in: Place
    stopping: asyncio.Event = field(default_factory=asyncio.Event)
    retrying: asyncio.Lock = field(default_factory=asyncio.Lock)
    indexing: asyncio.Future[bool] | None = None
    # By the correction's uid, for Undo.
    decided: dict[str, Dispute] = field(default_factory=dict)

    def places(self) -> dict[str, Place]:
        """Those with memories, after the project that the page was opened in."""
        return _by_id(self.app.browsing.places(self.launched_in))

    def projects(self) -> dict[str, Place]:
        """Also those that only sessions or settings name."""
        return _by_id(self.app.browsing.projects(self.launched_in))

    def place(self, place_id: str) -> Place:
        if place_id == USER:
            return self.launched_in
        place = self.places().get(place_id) or self.projects().get(place_id)
        if place is None:
            raise NotFound("no memory is kept for that project")
        return place

    def target(self, place_id: str) -> Scope:
        """Where a memory for that place is written."""
        return self.place(place_id).target(USER if place_id == USER else "project")

    def scopes(self, place_id: str = "") -> list[Scope]:
        """One project's, the user's, or all."""
        user = self.app.store.projects.user
        if not place_id:
            return [user, *(scope for place in self.places().values() for scope in place.scopes("project"))]
        return [user] if place_id == USER else self.place(place_id).scopes("project")

    def scope(self, scope_id: str) -> Scope:
        for scope in self.scopes():
            if id_of(scope.folder) == scope_id:
                return scope
        raise NotFound("no memory is kept for that project")

    def place_of(self, scope: Scope) -> Place:
        return self.place(place_id_of(scope))

    def locate(self, scope_id: str, name: str) -> Entry:
        siblings = self.scopes(place_id_of(self.scope(scope_id)))
        return self.app.browsing.locate(siblings, name, self.scopes())

    def as_seen(self, seen: Seen) -> Entry:
        (entry,) = self.app.browsing.as_seen(self.scope(seen.scope_id), {seen.uid: seen.version})
        return entry

    async def unless_stopped(self, work: Awaitable[T]) -> T | None:
        """The server waits for open requests before it exits, so long ones must give way."""
        task = asyncio.ensure_future(work)
        stop = asyncio.ensure_future(self.stopping.wait())
        try:
            await asyncio.wait([task, stop], return_when=asyncio.FIRST_COMPLETED)
        finally:
            task.cancel()
            stop.cancel()
        await asyncio.wait([task])
        return None if task.cancelled() else task.result()


def _by_id(places: Iterable[Place]) -> dict[str, Place]:
    return {place_id_of(place.private): place for place in places}
