"""Giving a project the memory that is kept under another path: for good (relink), or to use together (link)."""

from dataclasses import dataclass, replace

from distilld.core import directories
from distilld.core.directories import Directory
from distilld.core.entry import Entry
from distilld.core.errors import Refused
from distilld.core.scope import Place, Scope
from distilld.services.project_list import only_one, records_named
from distilld.store import git, moving, project_records
from distilld.store.project_records import Record
from distilld.store.store import Store


@dataclass(frozen=True)
class Change:
    """What a command is about to do, for a person to see first."""

    # This project, and the one that it takes memory from or uses it with.
    own: Record
    other: Record
    entries: list[Entry]
    other_is_living: bool


class Linking:
    def __init__(self, store: Store) -> None:
        self._store = store

    def plan_relink(self, place: Place, old: Directory) -> Change:
        projects = self._store.projects
        named = records_named(projects, old)
        own = self._own_record(place)
        others = [record for record in named if record.folder != own.folder]
        if not others:
            raise Refused("that is this project already")
        other = only_one(others)
        if other.linked_to and projects.follow(other).folder != other.folder:
            raise Refused(f"that clone is linked, and its memory is under {projects.follow(other).root}")
        if projects.follow(own).folder not in (own.folder, other.folder):
            raise Refused(f"this clone uses the memory of {place.root}; run it there, or `distilld unlink` first")
        return Change(own, other, self._entries(other), projects.is_living(other))

    def relink(self, change: Change) -> list[Entry]:
        projects = self._store.projects
        source = self._private(change.other)
        target = self._private(change.own)
        own = projects.record(target)
        other = change.other
        choice = own if own.shared else other
        own = replace(own, shared=choice.shared, keeps_new_private=choice.keeps_new_private)
        # The ids go along, so that the next archive with this memory in it finds the new place.
        own = replace(own, ids=tuple(dict.fromkeys(own.ids + other.ids)), linked_to="", brought=())
        if other.root == own.root:
            own = replace(own, since=other.since)  # It was this project all along.
        project_records.save(own)

        moved = moving.move_all(self._store, source, target)
        # A file that could not be read stays behind, and so its project stays listed.
        if not self._store.problems([source]):
            project_records.save(replace(other, moved_to=own.root))
        # What a daemon wrote meanwhile.
        return moved + moving.move_all(self._store, source, target)

    def plan_link(self, place: Place, clone: Directory) -> Change:
        projects = self._store.projects
        own = self._own_record(place)
        directory = directories.typed(clone)
        if not directories.exists(directory):
            raise Refused(
                f"{directories.text(clone)} is not there; `distilld relink` takes over a former path's memory"
            )
        other = projects.record_of(projects.place(directory, own_session=False).private)
        if other.root is None:
            raise Refused(f"{directory} is not in a project")
        if other.folder == own.folder or (other.folder == place.private.folder and not self._entries(own)):
            raise Refused("the two use one memory already")
        if place.private.folder not in (own.folder, other.folder):
            raise Refused(f"this clone uses the memory of {place.root}; `distilld unlink` first")
        return Change(own, other, self._entries(own), other_is_living=True)

    def link(self, change: Change) -> list[Entry]:
        """This clone's own memories join the other's."""
        projects = self._store.projects
        source = self._private(change.own)
        target = self._private(change.other)
        projects.record(target)
        own = projects.record(source)
        brought = tuple(dict.fromkeys([*own.brought, *(entry.uid for entry in change.entries)]))
        project_records.save(replace(own, brought=brought))
        moved = moving.move_all(self._store, source, target)
        project_records.save(replace(own, brought=brought, linked_to=target.folder.name))
        return moved + moving.move_all(self._store, source, target)

    def plan_unlink(self, place: Place) -> Change:
        projects = self._store.projects
        own = self._own_record(place)
        other = projects.follow(own)
        if other.folder == own.folder:
            raise Refused("this clone is not linked; run it in the clone where you ran `distilld link`")
        brought = set(own.brought)
        entries = [entry for entry in self._entries(other) if entry.uid in brought]
        return Change(own, other, entries, projects.is_living(other))

    def unlink(self, change: Change) -> list[Entry]:
        """This clone gets back what it brought. The rest stays with the other."""
        moved = moving.move(self._store, change.entries, self._private(change.own))
        project_records.save(replace(change.own, linked_to="", brought=()))
        return moved

    def _own_record(self, place: Place) -> Record:
        """This clone's own, whichever memory it uses."""
        if place.checkout is None:
            raise Refused("this directory is not in a project; run it inside the project that is to get the memory")
        if not directories.exists(place.checkout):
            raise Refused(f"{directories.text(place.checkout)} is not a directory on this machine")
        return self._store.projects.records.find(git.main_checkout(place.checkout))

    def _private(self, record: Record) -> Scope:
        return self._store.projects.place_of(record).private

    def _entries(self, record: Record) -> list[Entry]:
        return self._store.entries([self._private(record)])
