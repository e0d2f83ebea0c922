"""The child process behind `bridge.mjs`. Each line in is a request, and each line out a reply."""

import importlib
import json
import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from distilld.app import App
from distilld.core import clock, files
from distilld.core.text import counted
from distilld.dsh import patch, records
from distilld.dsh.step import Step, message_source, read_step
from distilld.fronts import tools
from distilld.recall import digest
from distilld.recall.skills import Skills

_SWEEP_SECONDS = 10.0


class Bridge:
    def __init__(self, app: App) -> None:
        self._app, self._skills = app, Skills(app)
        self._output = threading.Lock()
        # Tool calls can wait for a lock or a disk, which must not hold up another session's step.
        self._background = ThreadPoolExecutor(2)
        self._swept_at = time.monotonic()
        # By session: secrets from its prompts, which the agent must not save.
        self._confided: dict[str, tuple[str, ...]] = {}

    def take(self, line: bytes) -> None:
        request = records.loads(line)
        if request.get("method") in ("call", "skill"):
            self._background.submit(self._answer, request)
        else:
            self._answer(request)

    def close(self) -> None:
        self._background.shutdown()

    def _answer(self, request: records.Json) -> None:
        try:
            reply = {"result": self._result(request, records.part(request, "params"))}
        except Exception as error:
            # Whatever went wrong, DSH gets an answer and the next request a live child.
            reply = {"error": str(error) or type(error).__name__}
        with self._output:
            sys.stdout.write(json.dumps({"id": request.get("id"), **reply}) + "\n")
            sys.stdout.flush()

    def _result(self, request: records.Json, params: records.Json) -> Any:
        cwd, session = records.string(params.get("cwd")), records.string(params.get("session"))
        match request.get("method"):
            case "tools":
                return tools.definitions()
            case "call":
                confided = self._confided.get(session, ())
                return tools.call(self._app, cwd, session or None, params["name"], params.get("args"), confided)
            case "skills":
                return self._skills.candidates(cwd, session)
            case "skill":
                return self._skills.content(cwd, params["slug"])
            case "step":
                return self._step(cwd, params, request["deadline"])
        raise LookupError(f"unknown method {request.get('method')!r}")

    def _step(self, cwd: str, params: records.Json, deadline: int) -> records.Json:
        app, step = self._app, read_step(params)
        if secrets := app.redactor.confide(self._confided.get(step.session, ()), step.prompt):
            self._confided[step.session] = secrets
        given = digest.recall(app, cwd, step, params.get("names"))
        reply = {"revision": f"{app.store.catalog.revision()} {files.stamp(app.home.config)}"}
        # Past the deadline the turn has gone on without it, and the next step asks again.
        if not given.text or clock.now() >= deadline:
            return reply
        with suppress(OSError):
            digest.record(app, given, step.session)
        self._background.submit(self._tidy, given)
        mark = given.project_mark if given.kind == "digest" else None
        summary = f"Recalled {counted(len(given.entries), 'memory', 'memories')}"
        source = message_source(
            records.integer(params.get("format")), mark, [e.version for e in given.entries], summary
        )
        return reply | {"text": given.text, "source": source}

    def _tidy(self, given: digest.Recall) -> None:
        self._app.store.catalog.mark_used(given.used, clock.now())
        if time.monotonic() - self._swept_at > _SWEEP_SECONDS:
            self._swept_at = time.monotonic()
            self._app.store.refresh(given.place.scopes())


def main() -> None:
    app = App(sys.argv[1])
    bridge = Bridge(app)
    with suppress(OSError):
        patch.refresh_bridge(app.home.state)
    with suppress(Exception):
        # While DSH is still starting, so that the first turn does not wait for this. A fault shows again at that turn.
        importlib.import_module("distilld.events.models")
        digest.recall(app, "", Step(prompt="warm up"))
    for line in sys.stdin.buffer:
        bridge.take(line)
    # DSH is gone. Writes survive being cut off, so nothing is worth an orphan that waits for a lock.
    threading.Timer(2, os._exit, [0]).start()
    bridge.close()
    os._exit(0)
