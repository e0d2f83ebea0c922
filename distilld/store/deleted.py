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
    def is_gone(kind: str, project: str | None, folder: Path) -> bool:
        scopes = [projects.user] if kind == "user" else projects.named(project).scopes(kind)
        return is_deleted(folder) and all(is_deleted(scope.folder) for scope in scopes)

    # The memory may be on a drive that is not there just now.
    if not projects.user.folder.parent.exists():
        return None
    changes = (event["data"] for event in log.changes_in(is_suspect))
    gone = {data["id"]: data for data in changes if is_gone(data["scope"], data["project"], Path(data["file"]).parent)}
    if not gone:
        return None
    uids = {data.get("uid") for data in gone.values()}
    names = {(data["project"], data["slug"]) for data in gone.values()}
    turn_ids = {turn_id for data in gone.values() for turn_id in data.get("turn_ids", ())}

    def was_there(recalled: Event, project: str | None) -> bool:
        return (project if recalled["scope"] == "project" else None, recalled["slug"]) in names

    def without_text(event: Event) -> Event:
        data = event["data"]
        if is_change(event) and data["id"] in gone:
            return with_data(event, slug="deleted", title="", file="")
        if event["type"] == "memory/recalled":
            return with_data(event, entries=[kept for kept in data["entries"] if not was_there(kept, data["project"])])
        if event["type"] == "memory/distill-call" and (
            turn_ids & {*data["turn_ids"]} or uids & {*data.get("uids", ())}
        ):
            return with_data(event, output="", slug=None)
        return event

    log.rewrite(without_text)
    return turn_ids
