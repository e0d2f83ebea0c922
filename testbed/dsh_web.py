"""`dsh web`, driven through its API."""

import json
import re
import subprocess
import sys
import urllib.request
import uuid
from pathlib import Path

import psutil

from distilld.dsh.logs import find_logs, identify
from distilld.dsh.reader import LogReader
from testbed.machine import wait_for

# These would reach for the network, or take a scripted answer for a session's title.
SWITCHED_OFF = """session-telemetry-otel otel desktop-product-telemetry product-analytics plugin-market ui-plugin-market
tool-plugin-market deepseek-account llm-deepseek-account account-controller ui-settings-account session-title-llm"""


class Web:
    def __init__(self, machine):
        self._machine = machine
        rows = machine.write(
            machine.folder / "quiet.yml", "".join(f"- id: {row}\n  disabled: true\n" for row in SWITCHED_OFF.split())
        )
        self._process = machine.start(
            *("web", "--patch", rows, "--host", "127.0.0.1", "--port", 0, "--no-open"),
            command=[Path(sys.executable).with_name("dsh")],
            env=machine.dsh_env,
            stdout=subprocess.PIPE,
            text=True,
        )
        found = next(
            filter(None, (re.search(r"(http://127.0.0.1:\d+)/?\?token=\S+", line) for line in self._process.stdout)),
            None,
        )
        assert found, self._process.output.read_text()
        self._origin = found[1]
        self._opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
        )
        self._opener.open(found[0]).close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        """DSH is killed outright, which the bridge's child has to notice for itself."""
        launcher = psutil.Process(self._process.pid)
        for process in [launcher, *launcher.children(recursive=True)]:
            if "distilld.bridge" not in process.cmdline():
                process.kill()
        self._process.wait()

    def _call(self, method, **arguments):
        body = {"type": "client-request", "rpcId": str(uuid.uuid4()), "method": method, "payload": {"args": arguments}}
        headers = {"content-type": "application/json", "origin": self._origin}
        with self._opener.open(
            urllib.request.Request(f"{self._origin}/api/{method}", json.dumps(body).encode(), headers)
        ) as reply:
            result = json.load(reply)["result"]
        assert result["ok"], result
        return result.get("value")

    def create(self, cwd):
        return self._call("session/create", request={"cwd": str(cwd)})["sessionId"]

    def select_model(self, session, provider, model):
        self._call("session/selectModel", request={"sessionId": session, "provider": provider, "model": model})

    def _finished_turns(self, session):
        logs = (log for log in find_logs([self._machine.dsh / "sessions"]) if identify(log)[0] == session)
        return sum(1 for log in logs for _ in LogReader(Path(log)).read())

    def prompt(self, session, text, *steps):
        """Runs a turn, and returns the messages of its last request."""
        provider, before = self._machine.provider, self._finished_turns(session)
        provider.agent_steps[:] = steps
        content = [{"type": "text", "text": text}]
        self._call(
            "session/prompt",
            request={"requestId": str(uuid.uuid4()), "sessionId": session, "mode": "queue", "content": content},
        )
        wait_for(lambda: self._finished_turns(session) > before)
        return json.dumps(provider.agent_requests[-1].body["messages"], ensure_ascii=False)

    def command(self, session, line, kind="success"):
        """Runs a slash command, and returns what the person sees."""
        outcome = self._call("commands/execute", agentId=session, line=line, submittedAttachments=[])
        assert outcome["result"]["kind"] == kind, outcome
        return outcome["result"].get("text")

    def compact(self, session):
        self.command(session, "/compact")
