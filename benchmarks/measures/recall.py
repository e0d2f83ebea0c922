"""Recall through the bridge's child."""

import json
import subprocess
import sys
import time

from benchmarks import baselines
from benchmarks.stock import stocked
from benchmarks.timing import spread, timed


def recall(machine, workload):
    for entries in (500, 10_000):
        folder = stocked(machine, workload, entries)[1].private.folder
        child = machine.start(
            machine.dsh,
            command=(sys.executable, "-m", "distilld.bridge"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

        def ask(method, child=child, **params):
            request = {
                "id": 1,
                "method": method,
                "deadline": 1 << 60,
                "params": {"cwd": str(machine.project), "format": 4, **params},
            }
            child.stdin.write(json.dumps(request).encode() + b"\n")
            child.stdin.flush()
            return json.loads(child.stdout.readline())["result"]

        def step(given, ask=ask):
            prompt = workload.text(workload.chance.choice([40, 120, 400]), workload.chance.random() < 1 / 3)
            time.sleep(0.03)
            return timed(
                ask, "step", session="s", given=given, messages=[{"source": {"kind": "user"}, "content": prompt}]
            )

        source = ask("step", session="s")["source"]
        yield f"{entries:,} entries: a session's first prompt", spread([step([]) for _ in range(200)])
        yield f"{entries:,} entries: a later prompt", spread([step([source]) for _ in range(200)])
        yield (
            f"{entries:,} entries: a session's skills",
            spread([timed(ask, "skills", session=str(n)) for n in range(20)]),
        )
        yield (
            f"{entries:,} entries: scanning the files",
            spread([timed(baselines.scan_files, folder, workload.text(120)) for _ in range(5)]),
        )


MEASURES = [recall]
