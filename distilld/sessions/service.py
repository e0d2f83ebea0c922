"""Searching and reading past sessions. Every method blocks, and may be called from any thread."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TypeVar

from distilld.config.layers import Config
from distilld.core import files
from distilld.core.database import is_corruption
from distilld.core.errors import Refused
from distilld.privacy.redact import Redactor
from distilld.privacy.withheld import Withheld
from distilld.sessions import query as queries
from distilld.sessions.filters import passing_keys, path_as_indexed
from distilld.sessions.found import PERSON, Agent, Asker, PastTurn, SessionHit
from distilld.sessions.index import Index
from distilld.sessions.indexer import Indexer, Stopping
from distilld.sessions.reading import Reading
from distilld.sessions.views import View, Views
from distilld.store.projects import Projects

# A prompt waits for its digest, so that gives up on a backlog of logs.
_DIGEST_SECONDS = 0.3

T = TypeVar("T")


def _never() -> bool:
    return False


class Sessions:
    def __init__(
        self,
        path: Path,
        config: Config,
        roots: Callable[[], list[Path]],
        projects: Callable[[], Projects],
        withheld: Withheld,
        redactor: Redactor,
        recorded_project: Callable[[str], str],
        helper_command: Sequence[str],
    ) -> None:
        self._helper_command = helper_command
        self._path = path
        self._config = config
        self._projects = projects
        self._new_indexer: Callable[[], Indexer] = lambda: Indexer(
            Index(path), roots, projects, withheld, redactor, recorded_project
        )
        self._views = Views(projects)
        self._opening = threading.Lock()
        self._opened: Indexer | None = None

    # Asking

    def search(
        self,
        query: str = "",
        *,
        cwd: Path | str | None,
        asker: Asker = PERSON,
        limit: int = 10,
        since: int = 0,
        file: str = "",
        exclude_session: str = "",
        refresh: bool = True,
    ) -> list[SessionHit]:
        """One hit for each session, best first or, with no query, latest first. No `cwd` means every project."""
        if limit < 0:
            raise Refused("limit cannot be negative")
        view = replace(self._view(cwd, asker), without_session=exclude_session)
        parsed = queries.parse(query, date.today()) if query.strip() else None
        path = path_as_indexed(file, cwd, view.place)

        def answer(reading: Reading) -> list[SessionHit]:
            only = passing_keys(reading.index, since, path)
            return reading.best(parsed, limit, only) if parsed else reading.latest(limit, only)

        self._prepare(refresh)
        return self._ask(view, answer)

    def read(
        self,
        ref: str,
        *,
        cwd: Path | str | None = None,
        asker: Asker = PERSON,
        number: int | None = None,
        around: int = 1,
        refresh: bool = True,
    ) -> list[PastTurn]:
        """A turn and its neighbours. `ref` is its id, or the start of its session's; `number` defaults to the last."""
        view = self._view(cwd, asker)
        self._prepare(refresh)
        return self._ask(view, lambda reading: reading.around(ref.strip(), number, max(0, around)))

    def last_turn(self, cwd: Path | str, asker: Asker, *, exclude_session: str = "", since: int = 0) -> PastTurn | None:
        """Where the project's latest other session stopped. None also if the index is off or out of order."""
        deadline = time.monotonic() + _DIGEST_SECONDS
        with suppress(Refused, OSError, sqlite3.Error):
            view = replace(self._view(cwd, asker), without_session=exclude_session)
            self._using(lambda indexer: indexer.update(lambda: time.monotonic() > deadline, since=since))
            for hit in self._ask(view, lambda reading: reading.latest(1)):
                return hit.turns[0] if hit.turns[0].ended >= since else None
        return None

    def openings(self, turn_ids: Iterable[str]) -> dict[str, str]:
        """The opening words of those turns that are indexed."""
        if not self._is_there():
            return {}
        ids = list(turn_ids)
        self._prepare(refresh=False)
        turns = self._ask(View(), lambda reading: reading.turns(reading.index.keys_of(ids)))
        return {turn.id: turn.opening for turn in turns}

    def projects(self) -> set[str]:
        """The roots of the projects that have an indexed session."""
        if not self._is_there():
            return set()
        settings = self._ask(View(), lambda reading: [each.setting for each in reading.corpus.stretches.values()])
        return set(map(self._views.project_of, settings)) - {""}

    def _is_there(self) -> bool:
        return self._config.settings.index_sessions and self._path.exists()

    def _prepare(self, refresh: bool) -> None:
        """Even an answer that may lack the latest turns must not hold a withheld one."""
        if refresh:
            self._using(lambda indexer: indexer.update(_never, helper_command=self._helper_command))
            self._using(lambda indexer: indexer.index.tidy())
        else:
            self._using(Indexer.remove_withheld)

    def _view(self, cwd: Path | str | None, asker: Asker) -> View:
        settings = self._config.settings
        if not settings.index_sessions:
            self._delete()
            raise Refused("past sessions are not indexed while index_sessions is off")
        if not isinstance(asker, Agent):
            return View(None if cwd is None else self._projects().place(cwd))
        if not asker.provider and not settings.sessions_across_providers:
            raise Refused(
                "past turns go only to the provider that they ran on, and this client's is not known; "
                "`distilld config set sessions_across_providers true` lifts that"
            )
        provider = None if settings.sessions_across_providers else asker.provider
        return View(self._projects().place(cwd), provider, unmixed=True)

    def _ask(self, view: View, question: Callable[[Reading], T]) -> T:
        def ask(indexer: Indexer) -> T:
            with indexer.index.db.transaction():
                corpus = self._views.corpus(indexer.index, view)
                return question(Reading(indexer.index, corpus, self._views.project_of))

        return self._using(ask)

    # Keeping it current

    def catch_up(self, stopping: Stopping = _never, folders: Iterable[str] | None = None) -> bool:
        """Index what is new, in `folders` or everywhere, and drop what must go. Returns False if it was stopped."""
        if not self._config.settings.index_sessions:
            self._delete()
            return True
        chosen = None if folders is None else [os.path.realpath(folder) for folder in folders]

        def catch_up(indexer: Indexer) -> bool:
            is_done = indexer.update(stopping, chosen)
            indexer.index.tidy()
            return is_done

        return self._using(catch_up)

    def drop_caches(self) -> None:
        """For a process that does not search. They grow with the number of logs."""
        with self._opening:
            if self._opened:
                self._opened.drop_caches()

    def drop_withheld(self) -> None:
        """Act on the settings at once, without reading any log."""
        if self._path.exists():
            self.catch_up(folders=[])

    def remove(self, *, turns: Collection[str] = (), sessions: Collection[str] = ()) -> None:
        """Leaves no copy in the index's file. They stay out only if they are recorded as withheld."""

        def remove(indexer: Indexer) -> None:
            indexer.remove(turns, sessions)
            indexer.index.tidy()

        if self._path.exists():
            self._using(remove)

    def _using(self, work: Callable[[Indexer], T]) -> T:
        try:
            return work(self._indexer())
        except sqlite3.DatabaseError as error:
            if not is_corruption(error):
                raise
        # The damaged file gives way to an empty one.
        self._indexer().update(_never)
        return work(self._indexer())

    def _indexer(self) -> Indexer:
        with self._opening:
            if self._opened is None or not self._opened.index.db.is_current:
                self._close()
                self._opened = self._new_indexer()
            return self._opened

    def _close(self) -> None:
        if self._opened:
            self._opened.index.db.close()
        self._opened = None

    def _delete(self) -> None:
        if not self._path.exists():
            return
        # Emptied first, because Windows will not delete a file that another process has open.
        self._using(lambda indexer: indexer.index.empty())
        with self._opening, suppress(PermissionError):
            self._close()
            for suffix in ("", "-wal", "-shm"):
                files.remove(Path(f"{self._path}{suffix}"))
