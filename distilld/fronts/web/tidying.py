"""Forgetting, restoring, moving and sharing, for one memory or many."""

from collections import defaultdict
from collections.abc import Sequence

from distilld.core.entry import Entry
from distilld.core.scope import Scope
from distilld.fronts.web.site import Json, Seen, Site, link, place_id_of
from distilld.store import moving


def forget(site: Site, memories: list[Seen]) -> Json:
    """Asking again for one that is gone is no fault."""
    entries = [entry for group in _by_scope(site, memories, skip_gone=True).values() for entry in group]
    site.app.memories.forget(entries)
    return {"undo": {"name": "restore", "fields": {"memories": [seen.model_dump() for seen in memories]}}}


def restore(site: Site, memories: list[Seen]) -> Json:
    for scope, versions in _versions_by_scope(site, memories).items():
        site.app.memories.undo_forget(scope, list(versions))
    return {}


def revert(site: Site, memory: Seen, number: int) -> Json:
    site.app.memories.restore(site.scopes(place_id_of(site.scope(memory.scope_id))), memory.uid, number)
    return {}


def move(site: Site, memories: list[Seen], to: str) -> Json:
    groups = {scope: entries for scope, entries in _by_scope(site, memories).items() if place_id_of(scope) != to}
    moved = [each for entries in groups.values() for each in moving.move(site.app.store, entries, site.target(to))]
    # One move takes them back only if they all came from where a move leads.
    origins = {place_id_of(scope) for scope in groups}
    if len(groups) == 1 and site.target(*origins) in groups:
        return _undone_by("move", moved, to=origins.pop())
    return {}


def preview_sharing(site: Site, memories: list[Seen]) -> Json:
    groups = _by_scope(site, memories).items()
    shown = [each for scope, group in groups for each in site.app.sharing.preview(site.place_of(scope), group)]
    return {"entries": [link(entry) | {"body": entry.body, "project": entry.scope.project} for entry in shown]}


def share(site: Site, memories: list[Seen]) -> Json:
    groups = _by_scope(site, memories).items()
    shared = [each for scope, group in groups for each in site.app.sharing.share(site.place_of(scope), group)]
    return _undone_by("unshare", shared)


def unshare(site: Site, memories: list[Seen]) -> Json:
    private = []
    for scope, group in _by_scope(site, memories).items():
        # With the last of them, the folder leaves the repository too.
        is_all = len(group) == site.app.browsing.count([scope])
        private += site.app.sharing.unshare(site.place_of(scope), None if is_all else group)
    return _undone_by("share", private)


def _undone_by(name: str, entries: Sequence[Entry], **fields: str) -> Json:
    memories = [link(entry) | {"version": entry.version} for entry in entries]
    return {"undo": {"name": name, "fields": {"memories": memories, **fields}}}


def _by_scope(site: Site, memories: Sequence[Seen], *, skip_gone: bool = False) -> dict[Scope, list[Entry]]:
    """All are checked before any is changed."""
    groups = _versions_by_scope(site, memories).items()
    return {scope: site.app.browsing.as_seen(scope, versions, skip_gone=skip_gone) for scope, versions in groups}


def _versions_by_scope(site: Site, memories: Sequence[Seen]) -> dict[Scope, dict[str, str]]:
    """By uid."""
    versions: dict[str, dict[str, str]] = defaultdict(dict)
    for seen in memories:
        versions[seen.scope_id][seen.uid] = seen.version
    return {site.scope(scope_id): each for scope_id, each in versions.items()}
