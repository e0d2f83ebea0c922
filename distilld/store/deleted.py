"""Deleting a scope's folder forgets it for good, so the event log must not keep its text.

Its turns get no tombstones: people also delete a folder in order to distil it afresh.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from distilld.core import files
from distilld.core.scope import HISTORY
from distilld.events.log import Event, EventLog, is_change, with_data
from distilld.store.index import INDEX
from distilld.store.projects import Projects
from distilld.store.slug import is_entry_name


def is_deleted(folder: Path) -> bool:
    """Also if it has since been made again, for the record of its project."""
    if (folder / INDEX).exists() or (folder / HISTORY).exists():
        return False
    return not files.stamps_in(folder, is_entry_name)


def scrub_events(log: EventLog, projects: Projects, is_suspect: Callable[[Path], bool] = is_deleted) -> set[str] | None:
    """Returns the ids of the turns behind what was deleted, or None if nothing was."""

    @cache
    def is_gone(kind: str, project: str | None) -> bool:
        """A folder also empties when its entries are shared, unshared or relinked."""
        scopes = [projects.user] if kind == "user" else projects.named(project).scopes(kind)
        return all(is_deleted(scope.folder) for scope in scopes)

    # The memory may be on a drive that is not there just now.
    if not projects.user.folder.parent.exists():
        return None
    deleted = _Deleted()
    for event in log.changes_in(is_suspect):
        change = event["data"]
        if is_gone(change["scope"], change["project"]):
            deleted.add(change)
    if not deleted.change_ids:
        return None
    log.rewrite(deleted.without_text)
    return deleted.turn_ids


class _Deleted:
    """What the event log knows the deleted entries by."""

    def __init__(self) -> None:
        self.change_ids: set[str] = set()
        self.turn_ids: set[str] = set()
        self._uids: set[str | None] = set()
        self._names: set[tuple[str | None, str]] = set()

    def add(self, change: Event) -> None:
        self.change_ids.add(change["id"])
        self.turn_ids.update(change.get("turn_ids", ()))
        self._uids.add(change.get("uid"))
        self._names.add((change["project"], change["slug"]))

    def without_text(self, event: Event) -> Event:
        data = event["data"]
        if is_change(event) and data["id"] in self.change_ids:
            return with_data(event, slug="deleted", title="", file="")
        if event["type"] == "memory/recalled":
            others = [given for given in data["entries"] if not self._includes(given, data["project"])]
            return with_data(event, entries=others)
        if event["type"] == "memory/distill-call" and self._is_subject_of(data):
            return with_data(event, output="", slug=None)
        return event

    def _includes(self, given: Event, project: str | None) -> bool:
        owner = project if given["scope"] == "project" else None
        return (owner, given["slug"]) in self._names

    def _is_subject_of(self, call: Event) -> bool:
        return bool(self.turn_ids.intersection(call["turn_ids"]) or self._uids.intersection(call.get("uids", ())))
