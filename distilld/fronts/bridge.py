"""The child process behind `bridge.mjs`. Each line in is a request, and each line out a reply."""

import importlib
import json
import os
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from distilld.app import App
from distilld.core import clock, files
from distilld.core.scope import Place
from distilld.core.text import counted
from distilld.dsh import patch, records
from distilld.dsh.records import Json
from distilld.dsh.step import Step, as_dsh_message, hides_what_was_given, read_step
from distilld.fronts import slash, tools

_SWEEP_SECONDS = 10.0
# These can wait for a lock or a disk, which must not hold up another session's step.
_SLOW_METHODS = ("call", "skill", "command")


class Bridge:
    def __init__(self, app: App, send: Callable[[Json], None]) -> None:
        self._app = app
        self._send = send
        self._slow = ThreadPoolExecutor(2)
        # What follows a step, in order, once its reply is out.
        self._afterwards = ThreadPoolExecutor(1)
        self._chores: list[Callable[[], object]] = []
        self._swept_at = time.monotonic()

    def take(self, request: Json) -> None:
        if request.get("method") in _SLOW_METHODS:
            self._slow.submit(self._answer, request)
            return
        self._answer(request)
        while self._chores:
            self._afterwards.submit(self._chores.pop(0))

    def close(self) -> None:
        self._slow.shutdown()
        self._afterwards.shutdown()

    def _answer(self, request: Json) -> None:
        try:
            reply = {"result": self._result(request)}
        except Exception as error:
            # Whatever went wrong, DSH gets an answer and the next request a live child.
            reply = {"error": str(error) or type(error).__name__}
        self._send({"id": request.get("id"), **reply})

    def _result(self, request: Json) -> Any:
        params = records.part(request, "params")
        step = read_step(params)
        match request.get("method"):
            case "tools":
                return tools.definitions()
            case "call":
                return tools.call_in(self._app, step, params["name"], params.get("args"))
            case "command":
                return slash.run(self._app, step, records.string(params.get("input")))
            case "listing":
                return vars(self._app.skills.listing(step.cwd, step.session))
            case "skill":
                return self._app.skills.content(step.cwd, params["slug"])
            case "step":
                return self._step(step, params, request["deadline"])
        raise LookupError(f"unknown method {request.get('method')!r}")

    def _step(self, step: Step, params: Json, deadline: int) -> Json:
        app = self._app
        if hides_what_was_given(params):
            return {}
        recalled = app.recall.before(step, patience=min(1.0, (deadline - clock.now()) / 2000))
        self._chores.append(lambda: self._sweep(recalled.place))
        reply = {"revision": f"{app.store.catalog.revision()} {files.stamp(app.home.config)}"}
        # Past the deadline the turn has gone on without it, and the next step asks again.
        if not recalled.text or clock.now() >= deadline:
            return reply
        self._chores.insert(0, lambda: app.recall.record(recalled, step.session))
        summary = f"Recalled {counted(len(recalled.entries), 'memory', 'memories')}"
        return reply | as_dsh_message(recalled.message, records.integer(params.get("format")), summary)

    def _sweep(self, place: Place) -> None:
        """Finds the edits that a step's quick look at a very large scope misses."""
        if time.monotonic() - self._swept_at > _SWEEP_SECONDS:
            self._swept_at = time.monotonic()
            self._app.store.refresh(place.scopes())


def main() -> None:
    # A step gives up the interpreter at each query, and must not wait long for a busy thread to return it.
    sys.setswitchinterval(0.0002)
    app = App(sys.argv[1])
    writing = threading.Lock()

    def send(reply: Json) -> None:
        # Bytes, because a pipe's text encoding and line ends differ by system.
        line = json.dumps(reply).encode() + b"\n"
        with writing:
            sys.stdout.buffer.write(line)
            sys.stdout.buffer.flush()

    bridge = Bridge(app, send)
    with suppress(OSError):
        patch.refresh_bridge(app.home.bridge.parent)
    with suppress(Exception):
        # While DSH is still starting, so that the first turn does not wait for this. A fault shows again at that turn.
        importlib.import_module("distilld.events.models")
        app.recall.preview("", "warm up 预热", later=True)
    for line in sys.stdin.buffer:
        bridge.take(records.loads(line))
    # DSH is gone. Writes survive being cut off, so nothing is worth an orphan that waits for a lock.
    threading.Timer(2, os._exit, [0]).start()
    bridge.close()
    os._exit(0)
