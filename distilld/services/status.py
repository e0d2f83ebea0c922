"""How things stand, for `status`, `doctor`, `/memory` and the page."""

import os
import shutil
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from distilld.config.layers import Config
from distilld.core import files
from distilld.core.home import Home
from distilld.core.outcome import STATES
from distilld.core.scope import Place
from distilld.core.text import counted
from distilld.pipeline.journal import Journal
from distilld.store.store import Store

if TYPE_CHECKING:
    from distilld.llm.router import Router, RouteStatus
    from distilld.services.project_list import Hint

_NOT_RECORDED = "not yet recorded by the daemon"
_LEFT_BY_REPLAY = "by a replay; if it was stopped, `distilld --replay` goes on"
_LEAST_FREE_BYTES = 1 << 20


class Stuck(NamedTuple):
    state: str
    reason: str
    turns: int


class Status:
    def __init__(
        self,
        home: Home,
        config: Config,
        journal: Callable[[], Journal],
        store: Store,
        router: "Router",
        count_unread: Callable[[], int],
        hint: "Callable[[Place], Hint | None]",
    ) -> None:
        self._home = home
        self._config = config
        self._journal = journal
        self._store = store
        self._router = router
        self._count_unread = count_unread
        self._hint = hint

    def report(self, place: Place) -> dict[str, Any]:
        journal = self._journal()
        settings = self._config.settings
        unread = self._unread()
        reasons = self._reasons(unread)
        hint = self._hint(place)
        problems = [*self._faults(unread), *self.log_problems(), *self._store_problems(place)]
        if self._config.problem:
            problems.insert(0, self._config.problem)
        return {
            "daemon": self.daemon(),
            "switched_off": settings.switched_off or None,
            "routes": [asdict(route) for route in self.routes()],
            "turns": _by_state(reasons),
            "reasons": _described(reasons),
            "tokens": journal.spent_today() | {"budget": settings.daily_token_budget},
            "last_error": self._last_error(),
            "old_logs": journal.note("old_logs") or 0,
            "project": place.private.project,
            "memories": {"user": self._count(place, "user"), "project": self._count(place, "project")},
            "hint": hint.describe() if hint else None,
            "problems": problems,
        }

    def daemon(self) -> dict[str, Any]:
        if not files.is_locked(self._home.daemon_lock):
            return {"running": False}
        return {"running": True, "overrides": {}, **(self._journal().note("daemon") or {})}

    def recent_routes(self) -> list[tuple[str, str]]:
        return self._journal().recent_routes()

    def routes(self) -> "list[RouteStatus]":
        """Where the providers of recent sessions lead, as this process sees it."""
        return self._router.describe(self.recent_routes())

    def stuck(self, session: str | None = None) -> list[Stuck]:
        turns = Counter[tuple[str, str]]()
        for row in self._journal().tally(session):
            if row.state in ("waiting", "failed"):
                turns[row.state, row.reason] += row.turns
        return [Stuck(state, reason, number) for (state, reason), number in turns.most_common()]

    def log_problems(self) -> list[str]:
        return [f"{log}: {why}" for log, why in self._journal().cursors.problems().items() if os.path.exists(log)]

    def problems(self) -> list[str]:
        """Faults of the machine, each as "what; the fix"."""
        return self._faults(self._unread())

    def _faults(self, unread: int) -> list[str]:
        faults = [f"the disk that holds {folder} is full; free some space" for folder in self._full_folders()]
        if unread:
            faults.append(
                f"the daemon has not recorded {counted(unread, 'turn')}; "
                "it goes on by itself once it can write, and its log says what stops it"
            )
        watch_failure = self._journal().note("watch_failure")
        if watch_failure and self.daemon()["running"]:
            faults.append(
                f"file notification failed ({watch_failure}), so logs are polled; "
                "on Linux, raise fs.inotify.max_user_watches and restart the daemon"
            )
        return faults

    def _last_error(self) -> dict[str, Any] | None:
        error = self._journal().note("last_error")
        return {**error, "is_over": not self.stuck()} if error else None

    def _count(self, place: Place, kind: str) -> int:
        return sum(map(self._store.catalog.count, place.scopes(kind)))

    def _unread(self) -> int:
        return self._count_unread() if self.daemon()["running"] or self._full_folders() else 0

    def _full_folders(self) -> list[Path]:
        """One for each disk."""
        folders = [folder for folder in (self._store.projects.folder, self._home.state) if folder.is_dir()]
        by_disk = {folder.stat().st_dev: folder for folder in folders}
        return [folder for folder in by_disk.values() if shutil.disk_usage(folder).free < _LEAST_FREE_BYTES]

    def _reasons(self, unread: int) -> Counter[tuple[str, str]]:
        reasons = Counter[tuple[str, str]]()
        for row in self._journal().tally():
            is_left = row.state == "queued" and row.source != "live"
            reasons[row.state, _LEFT_BY_REPLAY if is_left else row.reason] += row.turns
        if unread:
            reasons["waiting", _NOT_RECORDED] = unread
        return reasons

    def _store_problems(self, place: Place) -> list[str]:
        """This project's files are checked afresh; other projects' faults are as last seen."""
        own = place.scopes()
        others = [scope for scope in self._store.every_scope() if scope not in own]
        return [
            *self._store.problems(own),
            *(found for scope in others for found in self._store.catalog.problems(scope)),
        ]


def _by_state(reasons: Counter[tuple[str, str]]) -> dict[str, int]:
    states = dict.fromkeys(STATES, 0)
    for (state, _), turns in reasons.items():
        states[state] += turns
    return states


def _described(reasons: Counter[tuple[str, str]]) -> list[dict[str, Any]]:
    commonest_first = reasons.most_common()
    return [{"state": state, "reason": why, "turns": turns} for (state, why), turns in commonest_first if why]
