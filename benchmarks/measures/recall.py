"""Recall through the bridge's child."""

import json
import subprocess
import sys
import time

import psutil

from benchmarks import baselines
from benchmarks.stock import stocked
from benchmarks.timing import MB, spread, timed

STEPS = 150


class Child:
    def __init__(self, machine):
        self._cwd = str(machine.project)
        command = (sys.executable, "-m", "distilld.bridge")
        self.process = machine.start(machine.dsh, command=command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def ask(self, method, **params):
        params = {"cwd": self._cwd, "session": "s", "provider": "deepseek-official", "format": 4, "turn": 1} | params
        request = {"id": 1, "method": method, "deadline": 1 << 60, "params": params}
        self.process.stdin.write(json.dumps(request).encode() + b"\n")
        self.process.stdin.flush()
        return json.loads(self.process.stdout.readline())["result"]

    def steps(self, report):
        """Times steps that come apart, as an agent's do."""
        seconds = []
        for _ in range(STEPS):
            time.sleep(0.02)
            seconds.append(timed(self.ask, "step", **report()))
        return spread(seconds)


def recall(machine, workload):
    def prompt():
        text = workload.text(workload.chance.choice([40, 120, 400]), workload.chance.random() < 1 / 3)
        return {"messages": [{"source": {"kind": "user"}, "content": text}]}

    def failure():
        output = "\n".join(f"error: {workload.text(70)}" for _ in range(8))
        return {"calls": [{"name": "bash", "command": workload.text(30), "failed": True, "output": output}]}

    def file():
        return {"calls": [{"name": "read", "path": f"src/{'/'.join(workload.words(2))}.py"}]}

    workload.sessions(machine, 100)
    for entries in (500, 10_000):
        folder = stocked(machine, workload, entries)[1].private.folder
        child, among = Child(machine), f"{entries:,} entries"
        digest = child.ask("step")
        later = {"turn": 2, "given": [{"id": digest["id"], "content": digest["text"]}]}
        yield f"{among}: a session's first prompt", child.steps(prompt)
        for what, report in (("a later prompt", prompt), ("a failed command", failure), ("a file read", file)):
            yield f"{among}: {what}", child.steps(lambda report=report, later=later: later | report())
        yield f"{among}: a session's skills", spread([timed(child.ask, "listing", session=str(n)) for n in range(40)])
        yield f"{among}: the child's memory", f"{psutil.Process(child.process.pid).memory_info().rss / MB:.0f} MB"
        scans = [timed(baselines.scan_files, folder, workload.text(120)) for _ in range(5)]
        yield f"{among}: scanning the files", spread(scans)
        child.process.stdin.close()


MEASURES = [recall]
