"""distilld from Python."""

import asyncio
import builtins
from collections.abc import Sequence
from pathlib import Path

from distilld.app import App
from distilld.core.entry import Category, Entry
from distilld.core.errors import NotFound, Refused
from distilld.core.outcome import Outcome
from distilld.core.scope import Scope, ScopeKind
from distilld.services import purge as purging
from distilld.services import settling
from distilld.services.traces import Traces

__all__ = ["Entry", "Memory", "NotFound", "Outcome", "Refused"]


class Memory:
    """What a session in `cwd` sees: the user's memory and its project's. No daemon is needed, except to `settled`."""

    def __init__(self, cwd: Path | str | None = None, *, dsh_home: Path | str | None = None) -> None:
        self._app = App(dsh_home)
        self._cwd = Path(cwd or Path.cwd()).expanduser().absolute()

    def _scopes(self, scope: ScopeKind | None) -> builtins.list[Scope]:
        return self._app.place(self._cwd).scopes(scope)

    async def list(self, *, scope: ScopeKind | None = None, category: Category | None = None) -> builtins.list[Entry]:
        """Newest first."""
        return await asyncio.to_thread(self._app.store.entries, self._scopes(scope), category)

    async def read_entry(self, slug: str, *, scope: ScopeKind | None = None) -> Entry:
        """Raises `NotFound`. The project's entry wins a clash of names."""
        return await asyncio.to_thread(self._app.store.find, self._scopes(scope), slug)

    async def search(self, query: str, *, scope: ScopeKind | None = None, limit: int = 20) -> builtins.list[Entry]:
        """Best first."""
        return await asyncio.to_thread(self._app.store.search, self._scopes(scope), query, limit)

    async def save(
        self,
        title: str,
        content: str,
        *,
        scope: ScopeKind = "project",
        category: Category | None = None,
        tags: Sequence[str] | str | None = None,
        path: str | None = None,
    ) -> Entry:
        """The same title updates that entry. Raises `Refused` for a secret."""
        place = self._app.place(self._cwd)
        return await asyncio.to_thread(
            self._app.store.save, place, title, content, scope=scope, category=category, keywords=tags, path=path
        )

    async def forget(self, slug: str, *, scope: ScopeKind | None = None, purge: bool = False) -> None:
        """Move the entry to history or, with `purge`, remove every trace of it."""
        if purge:
            traces = await asyncio.to_thread(Traces, self._app, self._scopes(scope), slug)
            await asyncio.to_thread(purging.purge, self._app, traces)
        else:
            await asyncio.to_thread(self._app.store.forget, await self.read_entry(slug, scope=scope))

    async def settled(self, session_id: str, *, timeout: float | None = 300) -> builtins.list[Outcome]:
        """Wait until each turn in the session's log has an outcome, and return them. Raises `TimeoutError`."""
        return await settling.settled(self._app, session_id, timeout)
