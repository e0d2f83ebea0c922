"""Entries as DSH skills."""

from functools import lru_cache
from typing import Any

from ..app import App
from ..store.entry import Entry
from ..store.scope import Place
from ..text import defuse, one_line
from .digest import is_long

RANK = 550
LISTED_FOR_MODEL = 20


class Skills:
    def __init__(self, app: App) -> None:
        self._app = app
        # DSH sends the model its whole catalogue again on any change, so a session keeps the one it began with.
        self._first_listing = lru_cache(256)(self._long_entries)

    def _place(self, cwd: str) -> Place | None:
        place, settings = self._app.store.projects.place(cwd), self._app.settings
        return place if settings.enabled and not settings.ignores(cwd, place.root) else None

    def _entries(self, place: Place) -> dict[str, Entry]:
        """A project's entry wins a clash of names."""
        store = self._app.store
        store.refresh(place.scopes(), quick=True)
        return {entry.slug: entry for scope in reversed(place.scopes()) for entry in store.catalog.select(scope)}

    def _long_entries(self, place: Place, session: str) -> dict[str, dict[str, Any]]:
        long = sorted(filter(is_long, self._entries(place).values()), key=lambda entry: (-entry.said, entry.slug))
        return {entry.slug: self._candidate(entry, for_model=True) for entry in long[:LISTED_FOR_MODEL]}

    def _candidate(self, entry: Entry, *, for_model: bool) -> dict[str, Any]:
        return {
            "name": f"memory-{entry.slug}",
            "description": defuse(self._app.redactor.mask_known(f"Memory: {one_line(entry.title)}")),
            "invocation": {"modelInvocable": for_model, "userInvocable": True},
            "source": "distilld",
            "provider": "distilld",
            "rank": RANK,
            "locator": entry.slug,
        }

    def candidates(self, cwd: str, session: str) -> list[dict[str, Any]]:
        if not (place := self._place(cwd)):
            return []
        listed = self._first_listing(place, session) if session else self._long_entries(place, session)
        return [
            listed.get(slug) or self._candidate(e, for_model=False) for slug, e in sorted(self._entries(place).items())
        ]

    def content(self, cwd: str, slug: str) -> str:
        place = self._place(cwd)
        entry = self._app.store.find(place.scopes() if place else [], slug)
        return defuse(self._app.redactor.mask_known(entry.body))
