"""Entries as DSH skills."""

from functools import lru_cache
from typing import Any

from distilld.app import App
from distilld.core.scope import Place
from distilld.core.text import defuse
from distilld.recall.digest import WHOLE_CHARS

RANK = 550
LISTED_FOR_MODEL = 20

Candidates = dict[str, dict[str, Any]]


class Skills:
    def __init__(self, app: App) -> None:
        self._app = app
        # DSH sends the model its whole catalogue again on any change, so a session keeps the one it began with.
        self._first_listing = lru_cache(256)(lambda place, _session: self._for_model(place))

    def _place(self, cwd: str) -> Place | None:
        place, settings = self._app.store.projects.place(cwd), self._app.settings
        return place if settings.serves(cwd, place.root) else None

    def _for_model(self, place: Place) -> Candidates:
        """The newest of the entries that the digest cannot give whole."""
        catalog, scopes = self._app.store.catalog, place.scopes()
        where = f"category = 'topic' OR chars > {WHOLE_CHARS}"
        long = [entry for scope in scopes for entry in catalog.select(scope, where, limit=LISTED_FOR_MODEL)]
        winning = [entry for entry in long if catalog.first(scopes, "slug = ?", entry.slug) == entry]
        newest = sorted(winning, key=lambda entry: -entry.said)[:LISTED_FOR_MODEL]
        return self._candidates({entry.slug: entry.title for entry in newest}, for_model=True)

    def _candidates(self, titles: dict[str, str], *, for_model: bool) -> Candidates:
        # Titles are single lines, so they can all be made safe in one pass.
        safe = defuse(self._app.redactor.mask_known("\n".join(titles.values()))).split("\n")
        common = {"source": "distilld", "provider": "distilld", "rank": RANK}
        common["invocation"] = {"modelInvocable": for_model, "userInvocable": True}
        return {
            slug: {"name": f"memory-{slug}", "description": f"Memory: {title}", "locator": slug, **common}
            for slug, title in zip(titles, safe, strict=False)
        }

    def candidates(self, cwd: str, session: str) -> list[dict[str, Any]]:
        if not (place := self._place(cwd)):
            return []
        store = self._app.store
        store.refresh(place.scopes(), quick=True)
        # A project's entry wins a clash of names.
        titles = {slug: title for scope in place.scopes()[::-1] for slug, title in store.catalog.titles(scope).items()}
        listed = self._first_listing(place, session) if session else self._for_model(place)
        return [listed.get(slug, other) for slug, other in self._candidates(titles, for_model=False).items()]

    def content(self, cwd: str, slug: str) -> str:
        place = self._place(cwd)
        entry = self._app.store.find(place.scopes() if place else [], slug)
        return defuse(self._app.redactor.mask_known(entry.body))
