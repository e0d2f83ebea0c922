"""Distilled entries that contradict a manual one, and the user's decision between them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel

from distilld.core.entry import Entry
from distilld.core.errors import Conflict
from distilld.core.scope import Scope
from distilld.fronts.web.editing import as_seen, update
from distilld.fronts.web.site import Json, Site, link
from distilld.store.store import Store


class Seen(BaseModel):
    scope_id: str
    slug: str
    version: str


def pairs(store: Store, scopes: Sequence[Scope]) -> list[tuple[Entry, Entry]]:
    """Each manual entry with its correction. A private correction may concern a shared entry."""
    return [
        (mine, correction)
        for scope in scopes
        for correction in store.catalog.select(scope, "corrects != '' AND corrects != slug")
        if (mine := store.catalog.first([scope, *store.projects.siblings(scope)], "slug = ?", correction.corrects))
    ]


def decide(site: Site, mine: Seen, correction: Seen, keep: Literal["mine", "correction", "both"]) -> Json:
    store = site.app.store
    old, new = (as_seen(site, seen.scope_id, seen.slug, seen.version) for seen in (mine, correction))
    if new.corrects != old.slug:
        raise Conflict("This memory was changed or removed since you opened it.")
    if keep == "both":
        return link(store.masked(update(store, replace(new, corrects=""))))
    if keep == "correction":
        # Under the manual entry's name, so that its history shows the change.
        merged = replace(old, body=new.body, keywords=old.keywords + new.keywords, sources=new.sources or old.sources)
        old = update(store, replace(merged, turns=tuple(dict.fromkeys(old.turns + new.turns))))
    store.forget(new)
    return link(store.masked(old))
