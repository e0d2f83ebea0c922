"""Changing memories. A change names the version that its author saw, and is refused if that is no longer current."""

from dataclasses import replace

from distilld.core import clock
from distilld.core.entry import Category, Entry, split_list
from distilld.core.errors import Conflict, Refused
from distilld.fronts.web.site import Json, Site, link
from distilld.privacy.redact import MASK
from distilld.store import markdown, moving
from distilld.store.store import Store


def as_seen(site: Site, scope_id: str, slug: str, version: str) -> Entry:
    """The entry as its file has it, unmasked: for writing back, never for showing."""
    scope, store = site.scope(scope_id), site.app.store
    store.refresh([scope], quick=True)
    listed = store.catalog.first([scope], "slug = ?", slug)
    if listed and listed.file.exists() and (entry := markdown.read(scope, listed.file, slug)).version == version:
        return entry
    raise Conflict("This memory was changed or removed since you opened it.")


def hides_secret(store: Store, entry: Entry) -> bool:
    """Whether a mask stands for something in the file. One that the distiller wrote is only text."""
    return store.redactor.has_secret(_editable(markdown.read(entry.scope, entry.file, entry.slug)))


def update(store: Store, entry: Entry) -> Entry:
    # With no `extra`, the file's own is kept as it is, even if it holds a secret.
    return store.update(replace(entry, extra=""))


def add(
    site: Site, scope_id: str, title: str, body: str, category: Category = "fact", keywords: str = "", path: str = ""
) -> Json:
    store, scope, began = site.app.store, site.scope(scope_id), clock.now()
    saved = store.save(
        store.projects.at(scope.root),
        title,
        body,
        scope=scope.kind,
        category=category,
        keywords=split_list(keywords) or None,
        path=path or None,
    )
    return link(store.masked(saved)) | {"existed": saved.created < began or saved.created != saved.updated}


def edit(
    site: Site,
    scope_id: str,
    slug: str,
    version: str,
    title: str,
    body: str,
    category: Category,
    keywords: str = "",
    path: str = "",
) -> Json:
    store, old = site.app.store, as_seen(site, scope_id, slug, version)
    edited = replace(old, title=title, body=body, category=category, keywords=split_list(keywords), path=path)
    if MASK in _editable(edited) and hides_secret(store, old):
        raise Refused(f"Not saved: {MASK} would replace a secret in the file. Take it out, or edit the file itself.")
    return link(store.masked(update(store, edited)))


def forget(site: Site, scope_id: str, slug: str, version: str) -> Json:
    site.app.store.forget(as_seen(site, scope_id, slug, version))
    return {}


def restore(site: Site, scope_id: str, slug: str, number: int | None = None) -> Json:
    store = site.app.store
    return link(store.masked(store.restore([site.scope(scope_id)], slug, number)))


def move(site: Site, scope_id: str, slug: str, version: str, to: str) -> Json:
    store = site.app.store
    (moved,) = moving.move(store, [as_seen(site, scope_id, slug, version)], site.scope(to))
    return link(store.masked(moved))


def _editable(entry: Entry) -> str:
    return "\n".join([entry.title, entry.body, *entry.keywords])
