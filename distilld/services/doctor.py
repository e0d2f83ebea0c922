"""Checks of everything between a session's log and the next session's recall."""

import glob
import json
import os
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from distilld.app import App
from distilld.core import files
from distilld.core.errors import Refused
from distilld.core.text import counted
from distilld.dsh import patch, records
from distilld.dsh.logs import find_logs
from distilld.services import status
from distilld.services.install import keys_the_service_lacks, serves_this_home, service_of


@dataclass
class Finding:
    check: str
    ok: bool
    detail: str
    fix: str = ""


# What was found, and the fix if it is a fault.
Result = tuple[str, str]


def examine(app: App) -> list[Finding]:
    checks: dict[str, Callable[[App], Iterator[Result]]] = {
        "settings": _settings,
        "logs": _logs,
        "route": _route,
        "bridge": _bridge,
        "service": _service,
        "store": _store,
    }
    findings = []
    for name, check in checks.items():
        try:
            findings += [Finding(name, not fix, detail, fix) for detail, fix in dict.fromkeys(check(app))]
        except (Refused, OSError) as error:
            findings.append(Finding(name, False, str(error), "put right the file that this names"))
            if name == "settings":
                break
    return findings


def _settings(app: App) -> Iterator[Result]:
    switch = app.settings.switched_off
    yield f"{switch} is off" if switch else str(app.home.config), ""
    for folder in app.settings.ignored_projects:
        # No fault, as a deleted project's logs remain.
        if not os.path.exists(path := os.path.expanduser(folder)) and not glob.glob(path):
            yield f"the ignored project {folder} does not exist; check its spelling", ""


def _logs(app: App) -> Iterator[Result]:
    for root in app.session_roots():
        if root.is_dir():
            readable = os.access(root, os.R_OK | os.X_OK)
            yield (
                f"{counted(sum(1 for _ in find_logs([root])), 'log')} in {root}",
                "" if readable else "make it readable",
            )
        elif root == app.home.sessions:
            yield f"no sessions in {root} yet", ""
        else:
            yield f"{root} is missing", "correct session_roots"
    for problem in status.log_problems(app):
        yield problem, "other turns and logs are read as usual; move this one away to clear the fault"


def _route(app: App) -> Iterator[Result]:
    for route in status.routes(app):
        problem, _, fix = route["problem"].partition("; ")
        yield problem or f"{route['provider']}: {route['base_url'] or 'nothing is sent'}", fix
    if serves_this_home(app):
        for warning in keys_the_service_lacks(app):
            yield warning, "store the key where this says"
    for row in app.journal.tally("state IN ('waiting', 'failed')"):
        yield (
            f"{counted(row['turns'], 'turn')} {row['state']}: {row['reason']}",
            "put that right, then `distilld retry`",
        )


def _bridge(app: App) -> Iterator[Result]:
    file = patch.patch_file(app.home.dsh)
    row = patch.installed_row(patch.read(file), file)
    if row is None or not os.path.exists(records.string(row.get("name"))):
        yield "not installed, so sessions are given no memories", "run `distilld install`"
        return
    try:
        request = json.dumps({"id": 1, "method": "tools"}).encode() + b"\n"
        reply = subprocess.run(records.part(row, "config")["command"], input=request, capture_output=True, timeout=30)
        answers = "result" in records.loads(reply.stdout)
    except (OSError, KeyError, subprocess.TimeoutExpired):
        answers = False
    yield (f"installed in {file}", "") if answers else ("its command does not answer", "run `distilld install`")


def _service(app: App) -> Iterator[Result]:
    installed, running = serves_this_home(app), files.is_locked(app.home.daemon_lock)
    if running:
        yield f"the daemon is running; {service_of(app).file if installed else 'no service is installed'}", ""
    else:
        yield (
            "the daemon is not running",
            "run `distilld install`" + (", or `distilld` to see why it stops" * installed),
        )


def _store(app: App) -> Iterator[Result]:
    scopes = list(dict.fromkeys([*app.store.every_scope(), *app.place().scopes()]))
    app.events.last_seq()
    for problem in app.store.problems(scopes):
        yield problem, "put right what this names"
    for scope in scopes:
        if scope.writable and scope.folder.exists() and not os.access(scope.folder, os.W_OK):
            yield f"{scope.folder} is read-only", "make it writable"
    yield f"{counted(sum(map(app.store.catalog.count, scopes)), 'memory', 'memories')}", ""
