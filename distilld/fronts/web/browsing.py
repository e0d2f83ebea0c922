"""Listing, searching and reading memories."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated

from pydantic import Field

from distilld.core import clock
from distilld.core.entry import CATEGORIES, Category, Dispute, Entry
from distilld.core.scope import Place, Scope
from distilld.fronts.web import diffs, markup
from distilld.fronts.web.site import USER, Json, Site, link, place_id_of
from distilld.services.browsing import Filter, Shelf, directory_of, names_of
from distilld.store import history

Limit = Annotated[int, Field(ge=1, le=1_000_000)]
Offset = Annotated[int, Field(ge=0, le=1_000_000)]

# What a version can change besides its title and text.
_DETAILS = ("category", "keywords", "path", "until")


def overview(site: Site) -> Json:
    """The page asks for this when it opens or regains focus, so edits made by hand are taken in here."""
    app = site.app
    scopes = site.scopes()
    here = site.launched_in
    # The status looks at the files of its own place.
    problems = app.store.problems([scope for scope in scopes if scope not in here.scopes()])
    status = app.status.report(here)
    hint = app.project_list.hint(here)
    places = _places(site)
    home = place_id_of(here.private)
    return {
        "places": places,
        "home": home if here.root and any(place["id"] == home for place in places) else USER,
        "categories": CATEGORIES,
        "undecided": len(app.corrections.pending(scopes)),
        "hint": hint and {"en": hint.text, "zh": hint.text_zh},
        "status": status | {"problems": list(dict.fromkeys([*status["problems"], *problems]))},
    }


def _places(site: Site) -> list[Json]:
    """Where a memory is, or could be written."""
    places = site.projects()
    count = site.app.browsing.count
    ignores = site.app.settings.ignores
    listed = [{"id": USER, "scope": USER, "project": None, "count": count(site.scopes(USER))}]
    for row in _rows(places):
        row["count"] = count(places[row["id"]].scopes("project"))
        # What is saved outside any project, or in an ignored one, reaches no repository's sessions.
        is_served = row["project"] and not ignores(row["project"])
        if is_served or row["count"]:
            listed.append(row)
    return listed


def projects(site: Site) -> Json:
    places = site.projects()
    ignores = site.app.settings.ignores
    return {"projects": [row | {"ignored": ignores(directory_of(places[row["id"]]))} for row in _rows(places)]}


def _rows(places: dict[str, Place]) -> Iterator[Json]:
    names = names_of(place.root for place in places.values() if place.root)
    for key, place in places.items():
        name = names[place.root] if place.root else None
        yield {"id": key, "scope": "project", "project": place.private.project, "name": name}


def memories(
    site: Site,
    place: str = "",
    category: Category | None = None,
    query: str = "",
    shelf: Shelf = "current",
    offset: Offset = 0,
    limit: Limit = 50,
    unless: str = "",
) -> Json:
    """`unless` is the revision that the page has, so that a long list is not sent again for nothing."""
    browsing = site.app.browsing
    scopes = site.scopes(place)
    # With the day, which decides what has expired.
    revision = f"{browsing.revision(scopes, shelf)} {len(scopes)} {clock.day(clock.now())}"
    if revision == unless:
        return {"unchanged": True}
    found = browsing.listed(scopes, Filter(shelf, category, query), offset + limit + 1)[offset:]
    return {"memories": list(map(_row, found[:limit])), "more": len(found) > limit, "revision": revision}


def memory(site: Site, scope_id: str, name: str) -> Json:
    """`name` is its uid or slug."""
    entry = site.locate(scope_id, name)
    if entry.scope.is_history:
        return whole(entry) | {"disputes": []}
    disputes = site.app.corrections.about(_siblings(site, entry), entry)
    return whole(entry) | {
        "corrections": sum(each.original.uid == entry.uid for each in disputes),
        "hides_secret": site.app.memories.hides_secret(entry),
        "disputes": list(map(_sides, disputes)),
    }


def _sides(dispute: Dispute) -> Json:
    mine = whole(dispute.original)
    correction = whole(dispute.correction)
    trees = diffs.side_by_side(dispute.original.body, dispute.correction.body)
    if trees:
        mine["tree"], correction["tree"] = trees
    return {"mine": mine, "correction": correction}


def story(site: Site, scope_id: str, name: str) -> Json:
    entry = site.locate(scope_id, name)
    told = site.app.provenance.story(_siblings(site, entry), entry.uid)
    versions = [
        version | {"diff": diffs.tree(version["diff"]), "changes": _changes(before, version)}
        # The first has only itself to differ from.
        for before, version in pairwise([told["versions"][0], *told["versions"]])
    ]
    return {"versions": versions, "turns": site.app.activity.with_openings(told["turns"])}


def _siblings(site: Site, entry: Entry) -> list[Scope]:
    return site.scopes(place_id_of(entry.scope))


def _changes(before: Json, after: Json) -> list[Json]:
    def worded(value: str | list[str]) -> str:
        return value if isinstance(value, str) else ", ".join(value)

    changed = (name for name in _DETAILS if before[name] != after[name])
    return [{"name": name, "before": worded(before[name]), "after": worded(after[name])} for name in changed]


def _described(entry: Entry) -> Json:
    more = {
        "place": place_id_of(entry.scope),
        "fate": history.fate_of(entry.file),
        "expired": entry.is_expired(clock.now()),
        # What is in history can always be restored.
        "writable": entry.scope.writable or entry.scope.is_history,
    }
    return entry.describe() | link(entry) | more


def _row(entry: Entry) -> Json:
    summary = entry.summary().removeprefix(f"# {entry.title} ")
    return _described(entry) | {"body": None, "corrections": len(entry.corrections), "summary": summary}


def whole(entry: Entry) -> Json:
    more = {"sources": entry.sources, "derived_title": entry.derived_title, "tree": markup.tree(entry.body)}
    return _described(entry) | more
