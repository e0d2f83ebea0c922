"""Writing and editing one memory, and deciding on a correction."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from distilld.core.entry import Category, Dispute, parse_until, split_list
from distilld.core.errors import Conflict, Refused
from distilld.core.scope import Scope, subdirectory
from distilld.fronts.web.browsing import whole
from distilld.fronts.web.site import Json, Seen, Site, link


class Explained(Refused):
    """A refusal, with more for the page to show."""

    def __init__(self, refusal: Refused, **details: object) -> None:
        super().__init__(str(refusal))
        self.refusal = refusal
        self.details = details


def add(
    site: Site,
    place: str,
    body: str,
    title: str = "",
    category: Category | None = None,
    keywords: str = "",
    path: str = "",
    until: str = "",
    replace: bool = False,
) -> Json:
    """A memory that has this title is replaced only when that is asked for."""
    target = site.target(place)
    existing = title.strip() and site.app.browsing.titled(site.scopes(place), title)
    if existing and not replace:
        raise Explained(Conflict("A memory with this title exists."), existing=whole(existing), field="title")
    with _naming_the_field(site, target, title=title, keywords=keywords, path=path, until=until):
        saved = site.app.memories.save(
            site.place(place),
            title,
            body,
            scope=target.kind,
            category=category,
            keywords=split_list(keywords) or None,
            path=path or None,
            until=until or None,
        )
    return {"memory": link(saved.entry), "existed": saved.existed, "evicted": [entry.title for entry in saved.evicted]}


def edit(
    site: Site,
    memory: Seen,
    title: str | None = None,
    body: str | None = None,
    category: Category | None = None,
    keywords: str | None = None,
    path: str | None = None,
    until: str | None = None,
) -> Json:
    """A field that is left out stays as it is."""
    entry = site.as_seen(memory)
    with _naming_the_field(site, entry.scope, title=title, keywords=keywords, path=path, until=until):
        edited = site.app.memories.edit(
            entry, title=title, body=body, category=category, keywords=keywords, path=path, until=until
        )
    return {"memory": link(edited)}


def decide(site: Site, mine: Seen, correction: Seen, keep: Literal["mine", "correction", "both"]) -> Json:
    dispute = Dispute(site.as_seen(mine), site.as_seen(correction))
    left = site.app.corrections.decide(dispute, keep)
    site.decided[correction.uid] = dispute
    return {"memory": left and link(left), "undo": {"name": "reopen", "fields": {"correction": correction.uid}}}


def reopen(site: Site, correction: str) -> Json:
    dispute = site.decided.pop(correction, None)
    if dispute:
        site.app.corrections.reopen(dispute)
    return {}


@contextmanager
def _naming_the_field(site: Site, scope: Scope, **fields: str | None) -> Iterator[None]:
    """The service refuses an entry as a whole, so the form's fields are then tried one by one."""
    try:
        yield
    except Conflict:
        raise
    except Refused as refusal:
        at_fault = (name for name, value in fields.items() if value and not _is_acceptable(site, scope, name, value))
        raise Explained(refusal, field=next(at_fault, "body")) from None


def _is_acceptable(site: Site, scope: Scope, name: str, value: str) -> bool:
    try:
        if name == "path":
            subdirectory(value, scope.root)
        elif name == "until":
            parse_until(value)
    except Refused:
        return False
    return not site.app.redactor.has_secret(value)
