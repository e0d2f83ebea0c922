"""Listing, searching and reading memories."""

from typing import Annotated, Literal

from pydantic import Field

from distilld.core.entry import CATEGORIES, Category, Entry
from distilld.core.errors import NotFound
from distilld.fronts.web import corrections, editing, markup
from distilld.fronts.web.site import USER, Json, Site, id_of, link
from distilld.services import provenance
from distilld.services.status import status
from distilld.store import history
from distilld.store.search import Search

Limit = Annotated[int, Field(ge=1, le=100_000)]

# The last version of each entry that is gone from the folder with the given id.
_REMOVED = (
    "slug NOT IN (SELECT slug FROM entries WHERE folder = ?) AND filename NOT GLOB '*.moved.md' AND filename = "
    "(SELECT max(filename) FROM entries AS other INDEXED BY entries_slug "
    "WHERE other.folder = entries.folder AND other.slug = entries.slug)"
)


def overview(site: Site) -> Json:
    """The page asks for this when it opens or regains focus, so edits made by hand are taken in here."""
    store, scopes = site.app.store, site.scopes()
    # Of the scopes that `status` sweeps itself, a second sweep would find nothing.
    swept = site.app.place().scopes()
    problems = store.problems([scope for scope in scopes if scope not in swept])
    report = status(site.app)
    holders = {USER: (store.projects.user, [store.projects.user])}
    holders |= {key: (place.project, place.scopes("project")) for key, place in site.places().items()}
    return {
        "places": [
            {"id": key, "scope_id": id_of(target.folder), "count": sum(map(store.catalog.count, own))}
            | {"scope": target.kind, "project": target.project, "shared": target.shared}
            for key, (target, own) in holders.items()
        ],
        "categories": CATEGORIES,
        "undecided": len(corrections.pairs(store, scopes)),
        "status": report | {"problems": list(dict.fromkeys([*report["problems"], *problems]))},
    }


def memories(
    site: Site,
    place: str = "",
    category: Category | None = None,
    query: str = "",
    shelf: Literal["current", "undecided", "removed"] = "current",
    limit: Limit = 50,
) -> Json:
    """Newest first, or best match first."""
    store, current = site.app.store, site.scopes(place)
    catalog, scopes = store.catalog, list(map(history.scope_of, current)) if shelf == "removed" else current
    # This runs on every keystroke, which leaves no time to look at each file of a very large scope.
    store.refresh(scopes, quick=True)

    def shelved(limit: int) -> list[Entry]:
        if shelf == "undecided":
            return [correction for _, correction in corrections.pairs(store, scopes)]
        where = "category = coalesce(?, category)"
        if shelf == "current":
            return [entry for scope in scopes for entry in catalog.select(scope, where, category, limit=limit)]
        return [
            entry
            for scope, past in zip(current, scopes, strict=True)
            for entry in catalog.select(past, f"{where} AND {_REMOVED}", category, catalog.folder(scope)["id"])
        ]

    if not query.strip():
        found = sorted(shelved(limit + 1), key=lambda entry: -entry.said)
    elif shelf == "current":
        found = Search(catalog, scopes).for_query(query, -1 if category else limit + 1)
    else:
        on_shelf = {entry.file for entry in shelved(-1)}
        found = [entry for entry in Search(catalog, scopes).for_query(query, -1) if entry.file in on_shelf]
    found = [entry for entry in found if category in (None, entry.category)]
    return {"memories": list(map(_row, found[:limit])), "more": len(found) > limit}


def memory(site: Site, scope_id: str, slug: str) -> Json:
    """The entry as it is now, or as it was when it was removed."""
    store, scope = site.app.store, site.scope(scope_id)
    last = store.versions([scope], slug)[1][-1]
    entry = last.entry
    if entry.slug != slug:
        raise NotFound(f"no memory named {slug} here")
    return _whole(entry) | {
        "fate": last.fate,
        "writable": scope.writable,
        "hides_secret": editing.hides_secret(store, entry),
        "disputes": [
            {"mine": _whole(mine), "correction": _whole(correction)}
            for mine, correction in corrections.pairs(store, store.projects.siblings(scope))
            if entry.file in (mine.file, correction.file)
        ],
    }


def story(site: Site, scope_id: str, slug: str) -> Json:
    return provenance.story(site.app, [site.scope(scope_id)], slug)


def _row(entry: Entry) -> Json:
    described = entry.describe() | link(entry) | {"summary": entry.summary(), "fate": history.fate_of(entry.file)}
    del described["body"]
    return described


def _whole(entry: Entry) -> Json:
    return entry.describe() | link(entry) | {"sources": entry.sources, "tree": markup.tree(entry.body)}
