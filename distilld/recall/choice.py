"""Which memories a session is offered, in order of their claim to the room."""

import os
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from distilld.core.entry import Entry
from distilld.core.scope import Place
from distilld.dsh.step import Step
from distilld.store.catalog import Catalog
from distilld.store.search import Search

_MATCHES = 28
_LATER_MATCHES = 3


class Choice:
    def __init__(self, catalog: Catalog, place: Place, cwd: str, step: Step) -> None:
        self._catalog, self._place, self._step = catalog, place, step
        self._search = Search(catalog, place.scopes())
        worked_in = (place.relative(os.path.join(cwd, path)) for path in ("", *step.paths[:50]))
        self._here = {str(folder) for path in worked_in if path for folder in (path, *PurePosixPath(path).parents)}

    def is_new(self, entry: Entry) -> bool:
        """The session has neither been given this version nor still sees the turn that it came from."""
        return entry.version not in self._step.seen and self._step.turns.isdisjoint(entry.turns[-1:])

    def _applies(self, entry: Entry) -> bool:
        """A path that a person set confines the entry. One that was inferred from a turn's files is only a hint."""
        return not (entry.manual and entry.path) or entry.path in self._here or entry.path in self._step.prompt

    def _select(self, where: str, *parameters: object, limit: int) -> list[Entry]:
        found = (
            e for scope in self._place.scopes() for e in self._catalog.select(scope, where, *parameters, limit=limit)
        )
        return sorted(filter(self._applies, found), key=lambda entry: -entry.said)

    def standing(self, limit: int) -> list[Entry]:
        """Preferences, then people's own entries."""
        own = self._select("manual AND category != 'preference' AND path = ''", limit=limit)
        return [*self._select("category = 'preference'", limit=limit), *own]

    def local(self, limit: int) -> list[Entry]:
        """Entries about the subdirectories that the session works in."""
        marks = ", ".join("?" * len(self._here))
        return self._select(f"path != '' AND path IN ({marks})", *self._here, limit=limit) if self._here else []

    def matching(self) -> list[Entry]:
        related = self._search.related(self._step.prompt, _MATCHES)
        if all(map(self._applies, related)):
            return related
        strong = self._search.strongly_related(self._step.prompt)
        return [entry for entry in related if self._applies(entry) or entry in strong]

    def strongly_matching(self) -> list[Entry]:
        return list(filter(self.is_new, self._search.strongly_related(self._step.prompt)))[:_LATER_MATCHES]

    def recent(self, limit: int) -> list[Entry]:
        found = self._select("NOT (manual AND path != '')", limit=limit)
        return sorted(found, key=lambda entry: bool(entry.path and self._here and entry.path not in self._here))

    def with_corrections(self, entries: Iterable[Entry]) -> Iterator[list[Entry]]:
        """A manual entry and its corrections are given together or not at all, newest first."""
        corrections = self._select("corrects != ''", limit=-1)
        for entry in entries:
            scopes = self._place.scopes(entry.scope.kind)
            original = (entry.corrects and self._catalog.first(scopes, "slug = ?", entry.corrects)) or entry
            later = [c for c in corrections if c.corrects == original.slug and c.scope.kind == original.scope.kind]
            yield sorted([original, *later], key=lambda member: -member.last_said)
