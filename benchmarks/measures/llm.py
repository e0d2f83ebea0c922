"""What a model call costs besides the model: memory, start-up, the way through DSH, and masking."""

import base64
import sys
import time
from itertools import pairwise

import psutil

from benchmarks.timing import MB, spread, timed
from distilld.privacy.redact import Redactor
from testbed.machine import wait_for

IMPORT_OPENAI = """
import asyncio, time, anyio, httpx2, psutil, distilld.app
from distilld.llm.light_import import import_openai
memory, start = psutil.Process().memory_info().rss, time.process_time()
{}
print(f"{{(psutil.Process().memory_info().rss - memory) / 2**20:.0f}} MB, {{time.process_time() - start:.2f}} s")
"""


def footprint(machine, workload):
    daemon = machine.daemon()
    machine.log().turn("FACT Queue = The queue is RabbitMQ.")
    machine.settle(1)
    time.sleep(5)
    process = psutil.Process(daemon.pid)
    assert not process.children()
    yield "the daemon at rest after a distillation", f"{process.memory_info().rss / MB:.0f} MB"
    for what, code in (("loading openai", "import_openai()"), ("baseline: import openai", "import openai")):
        yield what, machine.run(command=(sys.executable, "-c", IMPORT_OPENAI.format(code))).stdout.strip()


def relay(machine, workload):
    machine.run("install", "--no-service")
    for way, key in (("baseline, direct", machine.env["DEEPSEEK_API_KEY"]), ("through DSH", "")):
        log = machine.log()
        daemon = machine.daemon(env={"DEEPSEEK_API_KEY": key})
        with machine.harness():
            wait_for(lambda: list((machine.state / "relay").glob("*.json")))
            delays = [_time_to_store(machine, log, number, way) for number in range(31)]
        machine.stop(daemon)
        yield f"turn/end to a stored memory, {way}", spread(delays[1:])


def _time_to_store(machine, log, number, way):
    time.sleep(0.1)
    before = len(machine.events("distilled"))
    log.turn(f"FACT {way} {number} = It is {way} {number}.")
    written = time.perf_counter()
    while len(machine.events("distilled")) == before:
        time.sleep(0.002)
    return time.perf_counter() - written


def masking(machine, workload):
    redactor = Redactor()
    turns = [text for _ in range(2000) for text in workload.exchange()]
    seconds = timed(lambda: [redactor.mask(text) for text in turns])
    yield "masking turns", f"{sum(map(len, turns)) / seconds / 1e6:.0f} million characters a second"

    paste, moments = base64.b64encode(workload.chance.randbytes(3 * MB)).decode(), [time.perf_counter()]
    redactor.mask(paste, lambda: moments.append(time.perf_counter()))
    moments.append(time.perf_counter())
    longest = max(later - earlier for earlier, later in pairwise(moments))
    yield "masking a 4 MB base64 paste", f"{moments[-1] - moments[0]:.2f} s, longest step {longest * 1000:.0f} ms"


MEASURES = [footprint, relay, masking]
