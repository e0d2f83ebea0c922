"""Checks of everything between a session's log and the next session's recall."""

import asyncio
import os
import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from distilld.config.layers import Config
from distilld.core import files
from distilld.core.errors import Refused
from distilld.core.home import Home
from distilld.core.text import counted
from distilld.dsh import patch
from distilld.dsh.logs import find_logs
from distilld.llm.clients import Clients
from distilld.llm.errors import Unavailable
from distilld.services.install import Installer
from distilld.services.project_list import ProjectList
from distilld.services.settings import SettingsService
from distilld.services.status import Status
from distilld.store.store import Store


@dataclass(frozen=True)
class Finding:
    check: str
    ok: bool
    detail: str
    fix: str = ""


@dataclass(frozen=True)
class _Found:
    """It is a fault if it has a fix."""

    detail: str
    fix: str = ""


@dataclass
class Doctor:
    home: Home
    config: Config
    session_roots: Callable[[], list[Path]]
    settings: SettingsService
    installer: Installer
    store: Store
    projects: ProjectList
    # Opening the journal may itself be the fault.
    status: Callable[[], Status]
    clients: Callable[[], Clients]

    def examine(self, *, with_call: bool = False) -> list[Finding]:
        findings = _run("settings", self._settings)
        if not findings[0].ok:
            return findings
        checks = {
            "logs": self._logs,
            "route": self._route,
            "bridge": self._bridge,
            "service": self._service,
            "store": self._store,
        }
        if with_call:
            checks["call"] = self._call
        for name, check in checks.items():
            findings += _run(name, check)
        return findings

    def _settings(self) -> Iterator[_Found]:
        settings = self.config.settings
        yield _Found(f"{settings.switched_off} is off" if settings.switched_off else str(self.home.config))
        # No faults: a deleted project's logs remain, and a variable may be meant.
        yield from (_Found(str(remark)) for remark in self.settings.remarks())

    def _logs(self) -> Iterator[_Found]:
        yield from map(self._session_root, self.session_roots())
        yield from map(_Found, self.installer.about_homes())
        for problem in self.status().log_problems():
            yield _Found(problem, "other turns and logs are read as usual; move this one away to clear the fault")

    def _session_root(self, root: Path) -> _Found:
        if not root.is_dir():
            if root == self.home.sessions:
                return _Found(f"no sessions in {root} yet")
            return _Found(f"{root} is missing", "correct session_roots")
        if not os.access(root, os.R_OK | os.X_OK):
            return _Found(f"{root} cannot be read", "make it readable")
        logs = sum(1 for _ in find_logs([root]))
        return _Found(f"{counted(logs, 'log')} in {root}")

    def _route(self) -> Iterator[_Found]:
        status = self.status()
        routes = status.routes()
        for route in routes:
            yield _with_its_fix(route.problem) if route.problem else _Found(route.line)
        key_warning = self.installer.key_warning()
        if self.installer.installed_service() and key_warning:
            yield _with_its_fix(key_warning)
        for state, reason, turns in status.stuck():
            # Turns wait whenever DSH is closed, if only DSH can send them.
            is_expected = any(route.note and route.note in reason for route in routes)
            fix = "" if is_expected else "once that is over, `distilld retry` sends them"
            yield _Found(f"{counted(turns, 'turn')} {state}: {reason}", fix)

    def _call(self) -> Iterator[_Found]:
        try:
            yield _Found(asyncio.run(self._probe()))
        except Unavailable as error:
            yield _with_its_fix(str(error))

    async def _probe(self) -> str:
        """On the route of the latest turn."""
        provider, model = next(iter(self.status().recent_routes()), ("", ""))
        clients = self.clients()
        try:
            return await clients.probe(provider, model)
        finally:
            await clients.close()

    def _bridge(self) -> Iterator[_Found]:
        file = patch.patch_file(self.home.dsh)
        command = patch.installed_command(file)
        if command is None or not self.home.bridge.exists():
            yield _Found("not installed, so sessions are given no memories", "run `distilld install`")
        elif not patch.answers(command):
            yield _Found("its command does not answer", "run `distilld install`")
        else:
            yield _Found(f"installed in {file}")

    def _service(self) -> Iterator[_Found]:
        service = self.installer.installed_service()
        if files.is_locked(self.home.daemon_lock):
            yield _Found(f"the daemon is running; {service.location if service else 'no service is installed'}")
        elif service:
            yield _Found("the daemon is not running", "run `distilld install`, or `distilld` to see why it stops")
        elif self.home.bridge.exists():
            yield _Found(
                "the daemon is not running, and no service is installed", "run `distilld`, and keep it running"
            )
        else:
            yield _Found("the daemon is not running", "run `distilld install`")
        caveat = service.caveat() if service else ""
        if caveat:
            yield _Found(caveat)
        yield from map(_with_its_fix, self.status().problems())

    def _store(self) -> Iterator[_Found]:
        place = self.store.projects.place(Path.cwd())
        scopes = list(dict.fromkeys([*self.store.every_scope(), *place.scopes()]))
        self.store.events.last_seq()
        for problem in self.store.problems(scopes):
            yield _Found(problem, "put right what this names")
        for scope in scopes:
            if scope.writable and scope.folder.exists() and not os.access(scope.folder, os.W_OK):
                yield _Found(f"{scope.folder} is read-only", "make it writable")
        yield _Found(counted(sum(map(self.store.catalog.count, scopes)), "memory", "memories"))
        if hint := self.projects.hint(place):
            yield _Found(hint.text)


def _run(name: str, check: Callable[[], Iterator[_Found]]) -> list[Finding]:
    results = []
    try:
        for result in check():
            results.append(result)
    except (Refused, OSError, sqlite3.Error) as error:
        results.append(_Found(str(error), "put right what this names"))
    return [Finding(name, not result.fix, result.detail, result.fix) for result in dict.fromkeys(results)]


def _with_its_fix(problem: str) -> _Found:
    """Problems are worded as what is wrong, a semicolon, and the fix."""
    detail, _, fix = problem.partition("; ")
    return _Found(detail, fix or "put that right")
