"""Runs in mem0's environment, with its defaults. Each line in is a call, and each line out the seconds it took."""

import json
import sys
import time

from mem0 import Memory

memory = Memory.from_config({"vector_store": {"provider": "qdrant", "config": {"path": sys.argv[1]}}})
for line in sys.stdin:
    method, argument, options = json.loads(line)
    start = time.perf_counter()
    getattr(memory, method)(argument, **options)
    print(time.perf_counter() - start, flush=True)
