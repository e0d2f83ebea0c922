"""What a running page knows, and the ids by which the browser names places and scopes. It never sends a path."""

import asyncio
from collections.abc import Awaitable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from distilld.app import App
from distilld.core.entry import Entry
from distilld.core.errors import NotFound
from distilld.core.scope import HISTORY, Place, Scope
from distilld.core.text import digest

Json = dict[str, Any]
T = TypeVar("T")
USER = "user"


def id_of(folder: Path) -> str:
    """A scope and its history have one id."""
    return digest(str(folder.parent if folder.name == HISTORY else folder))


def link(entry: Entry) -> Json:
    return {"scope_id": id_of(entry.scope.folder), "slug": entry.slug, "title": entry.title}


@dataclass
class Site:
    app: App
    launched_in: Place
    stopping: asyncio.Event = field(default_factory=asyncio.Event)
    retrying: asyncio.Lock = field(default_factory=asyncio.Lock)

    def places(self) -> dict[str, Place]:
        """The project that the page was opened in comes first."""
        projects = self.app.store.projects
        here = projects.at(self.launched_in.root, self.launched_in.checkout)
        others = (place for place in projects.known() if place.root != here.root)
        return {id_of(place.private.folder): place for place in (here, *others)}

    def place(self, place_id: str) -> Place:
        if place := self.places().get(place_id):
            return place
        raise NotFound("no memory is kept for that project")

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

    async def unless_stopped(self, work: Awaitable[T]) -> T | None:
        """The server waits for open requests before it exits, so long ones must give way."""
        task, stop = asyncio.ensure_future(work), asyncio.ensure_future(self.stopping.wait())
        try:
            await asyncio.wait([task, stop], return_when=asyncio.FIRST_COMPLETED)
        finally:
            task.cancel()
            stop.cancel()
        await asyncio.wait([task])
        return None if task.cancelled() else task.result()
