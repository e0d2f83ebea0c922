"""Entries as DSH skills."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from distilld.config.layers import Config
from distilld.core import clock
from distilld.core.errors import NotFound
from distilld.core.scope import Place
from distilld.core.text import defuse
from distilld.dsh.step import Step
from distilld.recall.view import View
from distilld.store.recallable import Recallable
from distilld.store.store import Store

LISTED_FOR_MODEL = 20
_LONG_CHARS = 500


@dataclass
class Listing:
    """Lines of a slug and a title: of every entry, which a person can invoke, and of those that the model is told of.

    Text, because ten thousand lines cost far less to mask and send than as many items.
    """

    titles: str = ""
    for_model: str = ""


class Skills:
    def __init__(self, store: Store, config: Config, mask: Callable[[str], str]) -> None:
        self._store = store
        self._config = config
        self._mask = mask
        # DSH sends the model its whole catalogue again on any change, so a session keeps the one it began with.
        self._first_listing = lru_cache(256)(lambda place, _session: self._for_model(place))

    def listing(self, cwd: str, session: str) -> Listing:
        place = self._served(cwd)
        if place is None:
            return Listing()
        self._store.refresh(place.scopes(), quick=True)
        for_model = self._first_listing(place, session) if session else self._for_model(place)
        return Listing(self._safe(self._recallable(place).titles()), for_model)

    def content(self, cwd: str, slug: str) -> str:
        place = self._served(cwd)
        if place is None:
            raise NotFound("memory is turned off here")
        entry = self._store.find(place.scopes(), slug)
        view = View(self._store.catalog, place, Step(cwd), self._mask)
        group = view.with_corrections(entry)
        if len(group) == 1:
            return view.wording.safe(entry.body)
        return "\n".join(view.wording.notes(group))

    def _served(self, cwd: str) -> Place | None:
        place = self._store.projects.place(cwd)
        return place if self._config.settings.serves(cwd, place.root) else None

    def _recallable(self, place: Place) -> Recallable:
        return Recallable(self._store.catalog, place.scopes(), clock.now())

    def _for_model(self, place: Place) -> str:
        """The newest topics and long entries."""
        long = self._recallable(place).longer_than(_LONG_CHARS, LISTED_FOR_MODEL)
        winning = [entry for entry in long if self._store.catalog.by_slug(place.scopes(), entry.slug) == entry]
        return self._safe("\n".join(f"{entry.slug} {entry.title}" for entry in winning[:LISTED_FOR_MODEL]))

    def _safe(self, text: str) -> str:
        return defuse(self._mask(text))
