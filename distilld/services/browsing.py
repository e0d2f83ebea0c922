"""Looking through the memories of every project at once."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from distilld.core import directories
from distilld.core.entry import Entry, is_uid
from distilld.core.errors import Conflict
from distilld.core.scope import Place, Scope
from distilld.services.memories import Memories
from distilld.store import history
from distilld.store.search import Search
from distilld.store.store import Store

Shelf = Literal["current", "undecided", "removed"]
# Fewer letters than this name a project only if they are its whole name.
_SHORTEST_PREFIX = 3


@dataclass(frozen=True)
class Filter:
    shelf: Shelf = "current"
    category: str | None = None
    query: str = ""


class Browsing:
    def __init__(
        self, store: Store, memories: Memories, directories_in_use: Callable[[], Iterable[Path | str]]
    ) -> None:
        self._store = store
        self._memories = memories
        self._directories_in_use = directories_in_use

    # Projects

    def places(self, first: Place) -> list[Place]:
        """`first` as it stands now, and then every other project that has memory."""
        projects = self._store.projects
        return _distinct([projects.at(first.root, first.checkout), *projects.known()])

    def projects(self, first: Place) -> list[Place]:
        """Then also those that have none yet."""
        projects = self._store.projects
        roots = {projects.root_of(directory) for directory in self._directories_in_use()}
        return _distinct([*self.places(first), *map(projects.at, sorted(filter(None, roots)))])

    def count(self, scopes: Sequence[Scope]) -> int:
        return sum(map(self._store.catalog.count, scopes))

    # Lists

    def revision(self, scopes: Sequence[Scope], shelf: Shelf) -> int:
        """Takes in changes made by hand, and gives a number that differs after any change."""
        # This runs on every keystroke, which leaves no time to look at each file of a very large scope.
        self._store.refresh([*scopes, *_histories(scopes)] if shelf == "removed" else scopes, quick=True)
        return self._store.catalog.revision()

    def listed(self, scopes: Sequence[Scope], wanted: Filter, limit: int) -> list[Entry]:
        """Newest first, or best match first. Call `revision` before."""
        return self._store.catalog.with_corrections(scopes, self._listed(scopes, wanted, limit))

    def _listed(self, scopes: Sequence[Scope], wanted: Filter, limit: int) -> list[Entry]:
        if not wanted.query.strip():
            return self._shelved(scopes, wanted, limit)
        # A word may be a project's name, and then it chooses the project.
        named, rest = _named_projects(scopes, wanted.query)
        matching = self._matching(scopes, wanted, wanted.query, limit)
        if not named:
            return matching
        if rest:
            found = [*self._matching(named, wanted, rest, limit), *matching]
        else:
            found = [*matching, *self._shelved(named, wanted, limit)]
        return list({entry.file: entry for entry in found}.values())[:limit]

    def _shelved(self, scopes: Sequence[Scope], wanted: Filter, limit: int) -> list[Entry]:
        match wanted.shelf:
            case "current":
                return self._store.catalog.newest(scopes, limit, wanted.category)
            case "undecided":
                entries = [dispute.correction for dispute in self._store.catalog.disputes(scopes)]
            case "removed":
                entries = [version.entry for version in self._store.removed(scopes)]
        return _first(entries, wanted.category, limit)

    def _matching(self, scopes: Sequence[Scope], wanted: Filter, query: str, limit: int) -> list[Entry]:
        search = Search(self._store.catalog, _histories(scopes) if wanted.shelf == "removed" else scopes)
        if wanted.shelf == "current":
            return _first(search.for_query(query, -1 if wanted.category else limit), wanted.category, limit)
        on_shelf = {entry.file for entry in self._shelved(scopes, wanted, -1)}
        return [entry for entry in search.for_query(query, -1) if entry.file in on_shelf][:limit]

    # Single entries

    def locate(self, scopes: Sequence[Scope], name: str, everywhere: Sequence[Scope]) -> Entry:
        """The entry as it is now, or as it was when it was removed. A uid is followed to wherever it was moved."""
        for among in (scopes, everywhere) if is_uid(name) else ():
            self._store.refresh(among, quick=True)
            current = self._store.catalog.by_uid(among, name)
            if current:
                return current
        return self._memories.versions(everywhere if is_uid(name) else scopes, name)[-1].entry

    def as_seen(self, scope: Scope, versions: Mapping[str, str], *, skip_gone: bool = False) -> list[Entry]:
        """The entries with these uids, if each still has the version that the person saw."""
        self._store.refresh([scope])
        found = self._store.catalog.by_uids([scope], versions)
        is_any_gone = len(found) < len(versions) and not skip_gone
        if is_any_gone or any(entry.version != versions[uid] for uid, entry in found.items()):
            raise Conflict("This memory was changed or removed since you opened it.")
        return list(found.values())

    def by_slugs(self, project: str | None, slugs: Sequence[str]) -> dict[str, Entry | None]:
        scopes = self._store.projects.named(project).scopes() if slugs else []
        return {slug: self._store.catalog.by_slug(scopes, slug) for slug in slugs}

    def titled(self, scopes: Sequence[Scope], title: str) -> Entry | None:
        """The entry that saving under this title would replace."""
        writable = [scope for scope in scopes if scope.writable]
        self._store.refresh(writable, quick=True)
        catalog = self._store.catalog
        return catalog.by_title(writable, title) or catalog.by_slug(writable, title.strip())


def directory_of(place: Place) -> str:
    """Where a session of that place would run."""
    return directories.text(place.checkout or Path.home())


def names_of(roots: Iterable[Path]) -> dict[Path, str]:
    """Each project's folder, with as many of those above it as tell it from the others."""
    parts = {root: directories.pure(root).parts for root in roots}
    endings = Counter(path[-count:] for path in parts.values() for count in range(1, len(path) + 1))

    def name(root: Path) -> str:
        path = parts[root]
        unique = (path[-count:] for count in range(1, len(path)) if endings[path[-count:]] == 1)
        return "/".join(next(unique, [directories.text(root)]))

    return {root: name(root) for root in parts}


def named_project(places: Iterable[Place], query: str) -> tuple[Place | None, str]:
    """A query that is just one project's name asks for that project. Gives it, and what is left to search for."""
    named = [place for place in places if place.root and place.private.label.casefold() == query.strip().casefold()]
    return (named[0], "") if len(named) == 1 else (None, query)


def _distinct(places: Iterable[Place]) -> list[Place]:
    by_folder: dict[Path, Place] = {}
    for place in places:
        by_folder.setdefault(place.private.folder, place)
    return list(by_folder.values())


def _histories(scopes: Sequence[Scope]) -> list[Scope]:
    return list(dict.fromkeys(map(history.scope_of, scopes)))


def _first(entries: Sequence[Entry], category: str | None, limit: int) -> list[Entry]:
    """A negative limit is none."""
    kept = [entry for entry in entries if category in (None, entry.category)]
    return kept if limit < 0 else kept[:limit]


def _named_projects(scopes: Sequence[Scope], query: str) -> tuple[list[Scope], str]:
    """The scopes of the projects that the query's words name, and its other words."""

    def names(word: str, scope: Scope) -> bool:
        label = scope.label.casefold() if scope.root else ""
        is_long_enough = len(word) >= _SHORTEST_PREFIX or not word.isascii()
        return label == word or (is_long_enough and label.startswith(word))

    words = query.casefold().split()
    named = [scope for scope in scopes if any(names(word, scope) for word in words)]
    return named, " ".join(word for word in words if not any(names(word, scope) for scope in named))
