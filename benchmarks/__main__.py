"""Measures speed and cost on generated workloads, each beside its baseline."""

import argparse
import os
import platform
import random
import tempfile
from contextlib import closing
from pathlib import Path

from benchmarks.measures import MEASURES
from benchmarks.workload import Workload
from testbed.machine import Machine
from testbed.provider import Provider

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: all of {', '.join(MEASURES)}")
parser.add_argument("--seed", type=int, default=random.randrange(10_000))
options = parser.parse_args()
if unknown := set(options.names) - MEASURES.keys():
    parser.error(f"no measure is named {unknown.pop()}")
print(f"seed {options.seed}, Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for name in options.names or MEASURES:
    with (
        tempfile.TemporaryDirectory() as folder,
        Provider() as provider,
        closing(Machine(Path(folder), provider)) as machine,
    ):
        for what, figure in MEASURES[name](machine, Workload(options.seed)):
            print(f"{name:<12} {what:<55} {figure}", flush=True)
