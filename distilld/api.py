"""distilld from Python."""

import asyncio
import builtins
import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from distilld.app import App
from distilld.core.entry import Category, Dispute, Entry
from distilld.core.errors import NotFound, Refused
from distilld.core.outcome import Outcome
from distilld.core.scope import Scope, ScopeKind
from distilld.services.corrections import Keep
from distilld.sessions.found import PastTurn, SessionHit

__all__ = ["Dispute", "Entry", "Memory", "NotFound", "Outcome", "PastTurn", "Refused", "SessionHit"]

_Result = TypeVar("_Result")

log = logging.getLogger("distilld")


class Memory:
    """What a session in `cwd` sees: the user's memory and its project's. No daemon is needed, except to `settled`.

    Wherever a method takes a `slug`, a title does too.
    """

    def __init__(self, cwd: Path | str | None = None, *, dsh_home: Path | str | None = None) -> None:
        self._app = App(dsh_home)
        self._cwd = Path(cwd or Path.cwd()).expanduser().absolute()

    async def _within(self, scope: ScopeKind | None, work: Callable[[builtins.list[Scope]], _Result]) -> _Result:
        """Files, locks and databases stay off the caller's event loop."""
        return await asyncio.to_thread(lambda: work(self._app.place(self._cwd).scopes(scope)))

    async def list(self, *, scope: ScopeKind | None = None, category: Category | None = None) -> builtins.list[Entry]:
        """Newest first."""
        return await self._within(scope, lambda scopes: self._app.store.entries(scopes, category))

    async def read_entry(self, slug: str, *, scope: ScopeKind | None = None) -> Entry:
        """Raises `NotFound`. The project's entry wins a clash of names."""
        return await self._within(scope, lambda scopes: self._app.store.find(scopes, slug))

    async def search(self, query: str, *, scope: ScopeKind | None = None, limit: int = 20) -> builtins.list[Entry]:
        """Best first."""
        return await self._within(scope, lambda scopes: self._app.store.search(scopes, query, limit))

    async def search_sessions(self, query: str = "", *, limit: int = 10) -> builtins.list[SessionHit]:
        """This project's past sessions, best first, each with its matching turns. Without a query, the latest."""
        return await asyncio.to_thread(lambda: self._app.sessions.search(query, cwd=self._cwd, limit=limit))

    async def save(
        self,
        title: str,
        content: str,
        *,
        scope: ScopeKind = "project",
        category: Category | None = None,
        tags: Sequence[str] | str | None = None,
        path: str | None = None,
        until: str | None = None,
    ) -> Entry:
        """The same title updates that entry. Raises `Refused` for a secret. What a cap evicts is logged."""
        place = await asyncio.to_thread(self._app.place, self._cwd)
        saved = await asyncio.to_thread(
            self._app.memories.save,
            place,
            title,
            content,
            scope=scope,
            category=category,
            keywords=tags,
            path=path,
            until=until,
        )
        for remark in saved.remarks():
            log.warning(remark)
        return saved.entry

    async def forget(self, slug: str, *, scope: ScopeKind | None = None, purge: bool = False) -> None:
        """Move the entry to history or, with `purge`, remove every trace of it."""
        app = self._app
        if purge:
            await self._within(scope, lambda scopes: app.purging.purge(app.purging.find(scopes, slug)))
        else:
            await self._within(scope, lambda scopes: app.memories.forget([app.store.find(scopes, slug)]))

    async def restore(self, slug: str, version: int | None = None, *, scope: ScopeKind | None = None) -> Entry:
        """Bring back a version, counted from 1; by default the last one in history."""
        return await self._within(scope, lambda scopes: self._app.memories.restore(scopes, slug, version))

    async def corrections(self) -> builtins.list[Dispute]:
        """Each entry that a person wrote and a later turn contradicted, with that correction."""
        return await self._within(None, self._app.corrections.pending)

    async def decide(self, slug: str, keep: Keep) -> Entry | None:
        """Settle a correction. Returns the entry that is left, which an accepted retraction leaves none of."""
        corrections = self._app.corrections
        return await self._within(None, lambda scopes: corrections.decide(corrections.find(scopes, slug), keep))

    async def settled(self, session_id: str, *, timeout: float | None = 300) -> builtins.list[Outcome]:
        """Wait until each turn in the session's log has an outcome, and return them. Raises `TimeoutError`."""
        return await self._app.session_outcomes.wait(session_id, timeout)
