"""The way in to every scope: its entries, history, records and writer."""

import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from distilld.config.layers import Config
from distilld.core import files
from distilld.core.entry import Entry, check_category
from distilld.core.errors import Conflict, NewerFormat, Refused
from distilld.core.home import Home
from distilld.core.outcome import Outcome
from distilld.core.scope import Scope
from distilld.core.text import printable, short_hash
from distilld.events.log import EventLog
from distilld.privacy.redact import Redactor
from distilld.store import index, lookup, markdown
from distilld.store.catalog import Catalog
from distilld.store.history import History, Version, scope_of
from distilld.store.projects import Projects
from distilld.store.records import PURGE_SIGNAL, Purged, Records, Tombstones
from distilld.store.worktrees import Worktrees

if TYPE_CHECKING:
    from distilld.store.writer import Writer


class Store:
    def __init__(
        self,
        home: Home,
        config: Config,
        events: EventLog,
        redactor: Redactor,
        workspaces: Callable[[], list[Path]],
        outcomes: Callable[[], list[Outcome]] = list,
        *,
        dry_run: bool = False,
    ) -> None:
        """`outcomes` gives the journal's turns, and is called only to upgrade from format 1."""
        self.home = home
        self.config = config
        self.events = events
        self.redactor = redactor
        self._workspaces = workspaces
        self._outcomes = outcomes
        self._dry_run = dry_run
        self._catalog: Catalog | None = None
        self._tombstones = Tombstones(home.locks / PURGE_SIGNAL, self._every_record)
        self._projects_in = lru_cache(1)(self._open_projects)
        self._opening = threading.RLock()
        self._is_upgraded = dry_run

    # Parts

    @property
    def catalog(self) -> Catalog:
        with self._opening:
            self._upgrade()
            if self._catalog is None or not self._catalog.db.is_current:
                self._catalog = Catalog(None if self._dry_run else self.home.catalog, self.redactor, self.records)
            return self._catalog

    def _upgrade(self) -> None:
        if self._is_upgraded:
            return
        self._is_upgraded = True
        mark = self.home.state / f"store-format-{markdown.FORMAT}"
        if mark.exists():
            return
        from distilld.store.upgrade import upgrade

        # What stops it now stops writing too, and the next process tries again. Reading can go on.
        with suppress(OSError, NewerFormat), files.locked(self.home.locks / "upgrade"):
            if not mark.exists():
                upgrade(self, self._outcomes)
                mark.touch(0o600)

    @property
    def projects(self) -> Projects:
        return self._projects_in(self.config.settings.memory_dir)

    def _open_projects(self, memory_dir: str) -> Projects:
        folder = Path(memory_dir or self.home.dsh / "memory")
        worktrees = Worktrees(self._records_in(self.home.withheld))
        return Projects(folder.expanduser().resolve(), self._workspaces, worktrees, dry_run=self._dry_run)

    def every_scope(self) -> list[Scope]:
        projects = self.projects
        return [projects.user, *(scope for place in projects.known() for scope in place.scopes("project"))]

    def history(self, scope: Scope) -> History:
        return History(self.catalog, list(dict.fromkeys([scope, *self.projects.siblings(scope)])))

    def records(self, scope: Scope) -> Records:
        return self._records_in(scope.folder.parent if scope.is_history else scope.private_folder)

    def _records_in(self, folder: Path) -> Records:
        return Records(folder, None if self._dry_run else self.home.locks)

    def _every_record(self) -> Iterator[Records]:
        with self._opening:
            self._upgrade()
        projects = self.projects
        return map(self._records_in, [projects.user.folder, *projects.folder.glob("*")])

    # Reading, with secrets masked

    def refresh(self, scopes: Sequence[Scope], *, quick: bool = False) -> None:
        """Take in changes made by hand, and rebuild the derived files that they outdate."""
        catalog = self.catalog
        for scope in scopes:
            catalog.refresh(scope, quick=quick)
            if scope.writable and not self._dry_run and index.is_stale(catalog, scope):
                # A folder that is busy, read-only or from a later release can still be read.
                with suppress(OSError, NewerFormat), files.locked(self._lock_of(scope), wait=False):
                    index.publish(catalog, scope)

    def entries(self, scopes: Sequence[Scope], category: str | None = None, *, brief: bool = False) -> list[Entry]:
        """Newest first. `brief` ones have only what a line in a table shows."""
        check_category(category)
        self.refresh(scopes)
        if brief:
            return self.catalog.with_corrections(scopes, self.catalog.in_brief(scopes, category))
        return self.catalog.with_corrections(scopes, self.catalog.newest(scopes, category=category))

    def search(self, scopes: Sequence[Scope], query: str, limit: int = 20, *, past: bool = False) -> list[Entry]:
        """Best first. `past` adds the versions in history."""
        from distilld.store.search import Search

        histories = self.histories(scopes) if past else []
        searched = [*scopes, *(history.scope for history in histories)]
        self.refresh(searched)
        found = self.catalog.without_keys(Search(self.catalog, searched).for_query(query, limit))
        for history in histories:
            found = history.without_spares(found)
        return self.catalog.with_corrections(scopes, self.catalog.latest(scopes, found))

    def find(self, scopes: Sequence[Scope], name: str) -> Entry:
        """By slug, title, skill name, uid or file name. The first scope wins a clash."""
        self.refresh(scopes)
        entry = lookup.current(self.catalog, scopes, name)
        if entry is None:
            raise lookup.not_found(self.catalog, scopes, name)
        return self.catalog.with_corrections(scopes, [entry])[0]

    def histories(self, scopes: Sequence[Scope]) -> list[History]:
        """Each once, though a project's two scopes have the same."""
        holders = {scope_of(scope): scope for scope in reversed(scopes)}
        return [self.history(scope) for scope in reversed(holders.values())]

    def removed(self, scopes: Sequence[Scope]) -> list[Version]:
        """The last version of each entry that is gone, the latest first."""
        self.refresh(scopes, quick=True)
        gone = [version for history in self.histories(scopes) for version in history.removed()]
        return sorted(gone, key=lambda version: -version.ended)

    def find_removed(self, scopes: Sequence[Scope], name: str) -> Version | None:
        """Of the entries that had this name and are gone, the one that went last."""
        histories = {history.scope: history for history in self.histories(scopes)}
        self.refresh(list(histories))
        gone = []
        for fitting in lookup.candidates(self.catalog, list(histories), name):
            gone += histories[fitting[0].scope].removed({entry.uid for entry in fitting})
        return max(gone, key=lambda version: version.ended, default=None)

    def masked(self, entry: Entry) -> Entry:
        def mask(text: str) -> str:
            return self.redactor.mask(printable(text))

        return replace(
            entry,
            title=mask(entry.title),
            body=mask(entry.body),
            extra=mask(entry.extra),
            keywords=tuple(mask("\n".join(entry.keywords)).splitlines()),
            sources=tuple(mask("\n".join(entry.sources)).splitlines()),
        )

    def read(self, entry: Entry) -> Entry:
        """Unmasked, as its file has it: for writing somewhere, never for showing."""
        written = self.catalog.unmasked(entry)
        if written is None:
            raise Conflict(f"{entry.slug} was removed since it was read")
        return written

    def purged(self) -> Purged:
        return self._tombstones.all()

    def problems(self, scopes: Sequence[Scope]) -> list[str]:
        """Files that cannot be read, or not wholly, or are not recalled."""
        found = []
        cap = self.config.settings.max_entries
        for scope in scopes:
            try:
                self.refresh([scope])
                found += self.catalog.problems(scope)
                index.check_format(scope)
            except (Refused, OSError) as error:
                found.append(str(error))
                continue
            if not scope.shared and self.catalog.count_manual(scope) >= cap:
                found.append(
                    f"{scope.folder}: manual entries fill max_entries, so others are evicted at once; raise it"
                )
        return found

    # Writing

    def _lock_of(self, scope: Scope) -> Path:
        return self.home.locks / f"scope-{short_hash(str(scope.folder))}"

    def writing(self, scope: Scope, *, wait: bool = True) -> AbstractContextManager["Writer"]:
        from distilld.store import deleted
        from distilld.store.writer import Writer

        catalog = self.catalog
        if not scope.shared and deleted.is_deleted(scope.folder):
            # Once it is in use again, nothing shows that it had been deleted.
            deleted.scrub_events(self.events, self.projects, lambda folder: folder == scope.folder)
        writer = Writer(scope, self.projects, catalog, self.records(scope), self.events, self._lock_of(scope))
        return writer.open(self.config.settings, wait=wait)

    def purge_lock(self) -> AbstractContextManager[None]:
        """Held by a purge from its first tombstone to its last scrub. Take it before any scope's lock."""
        return files.locked(self.home.locks / "purge")

    def confirm(self, entry: Entry, said: int, turn_ids: Sequence[str] = ()) -> None:
        """As `Writer.confirm`, but it needs no lock."""
        self.catalog.confirm(entry, said, turn_ids)

    def carry(self, source: Scope, target: Scope, uids: Collection[str] | None = None) -> None:
        """Take these entries' history and records along to another project or the user scope; by default all."""
        if source.private_folder == target.private_folder:
            return
        self.history(source).carry_to(self.history(target), uids)
        self.records(source).carry_to(self.records(target), uids)
        self.catalog.refresh(target, quick=True)

    def finish_interrupted(self) -> None:
        from distilld.store.commit import finish_interrupted

        finish_interrupted(self.home.locks, self.events)
