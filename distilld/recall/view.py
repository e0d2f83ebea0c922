"""A place's memories, as one step of one session sees them."""

from collections.abc import Callable
from functools import cached_property
from pathlib import PurePosixPath

from distilld.core import clock, directories
from distilld.core.entry import Entry
from distilld.core.scope import Place
from distilld.dsh.step import Step
from distilld.recall import wording
from distilld.recall.given import Given
from distilld.store.catalog import Catalog
from distilld.store.recallable import Recallable
from distilld.store.scoring import Match
from distilld.store.search import USUAL_TERMS, Search

_READ_PATHS = 20
LONG_CHARS = 300
READ_OF_LONG = 24


class View:
    def __init__(self, catalog: Catalog, place: Place, step: Step, mask: Callable[[str], str]) -> None:
        self._catalog = catalog
        self._now = clock.now()
        self.place = place
        self.step = step
        self.given = Given.read(step.messages, place)
        self.wording = wording.Wording(place, step.cwd, mask, step.tool_names)
        self.entries = Recallable(catalog, place.scopes(), self._now)

    @cached_property
    def _search(self) -> Search:
        return Search(self._catalog, self.place.scopes())

    @cached_property
    def files(self) -> list[str]:
        """What the agent has just touched, from the project's root."""
        paths = list(dict.fromkeys(self.step.paths))[:_READ_PATHS]
        inside = (self.place.relative(directories.resolve(self.step.cwd, path)) for path in paths)
        return list(filter(None, inside))

    @cached_property
    def folders(self) -> set[str]:
        """The subdirectories that the session works in."""
        paths = filter(None, [self.place.relative(self.step.cwd), *self.files])
        return {str(folder) for path in paths for folder in (path, *PurePosixPath(path).parents)} - {"."}

    @cached_property
    def given_entries(self) -> list[Entry]:
        """The notes that the session was given, as they are now."""
        found = self.entries.with_slugs(wording.split_label(label)[0] for label in self.given.notes)
        return [entry for entry in found if wording.label(entry) in self.given.notes]

    @cached_property
    def long_notes(self) -> list[Entry]:
        """The newest of them, and of the topics."""
        return list(filter(self.applies, self.entries.longer_than(LONG_CHARS, READ_OF_LONG)))

    @cached_property
    def _disputes(self) -> dict[str, list[Entry]]:
        """By the uid of each of its members, a person's entry together with its corrections, newest first."""
        groups: dict[str, list[Entry]] = {}
        for dispute in self._catalog.disputes(self.place.scopes()):
            if dispute.correction.is_expired(self._now) or dispute.original.is_expired(self._now):
                continue
            group = groups.setdefault(dispute.original.uid, [dispute.original])
            before = group.index(dispute.original) if dispute.correction_is_newer else len(group)
            group.insert(before, dispute.correction)
            groups[dispute.correction.uid] = group
        return groups

    def with_corrections(self, entry: Entry) -> list[Entry]:
        return self._disputes.get(entry.uid, [entry])

    def count(self) -> int:
        return sum(map(self._catalog.count, self.place.scopes()))

    def matches(self, text: str, limit: int, most_terms: int = USUAL_TERMS) -> list[Match]:
        found = self._search.matches(text, limit, most_terms)
        return [match for match in found if self.entries.is_in_force(match.entry)]

    def akin(self, weighed: list[tuple[Entry, float]], limit: int) -> list[tuple[Entry, float]]:
        found = self._search.akin(weighed, limit)
        return [(entry, score) for entry, score in found if self.entries.is_in_force(entry)]

    def naming(self, name: str, limit: int) -> list[Entry]:
        return list(filter(self.entries.is_in_force, self._search.naming(name, limit)))

    def is_new(self, entry: Entry) -> bool:
        """The session has neither been given what it now says nor still sees the turn that it came from."""
        given = self.given.notes.get(wording.label(entry))
        if given is not None:
            return not self.wording.says(entry, given)
        return self.step.turns.isdisjoint(entry.turns[-1:])

    def applies(self, entry: Entry) -> bool:
        return not is_confined(entry) or entry.path in self.folders or entry.path in self.step.prompt


def is_confined(entry: Entry) -> bool:
    """A path that was set on purpose confines the entry. One that was inferred from a turn's files is only a hint."""
    return bool(entry.path) and (entry.manual or entry.by_agent)
