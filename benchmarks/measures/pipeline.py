"""Cost and time from a log to a request."""

import shutil
import subprocess
import sys
import time

import psutil

from benchmarks import baselines
from benchmarks.stock import stocked
from benchmarks.timing import MB, spread, timed
from testbed.machine import COMMAND, wait_for
from testbed.marked import marked_facts
from testbed.provider import Status

CAPPED = """
import os, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (400 << 20,) * 2)
os.execv(sys.argv[1], sys.argv[1:])
"""
AUDITED = """
import sys, distilld.fronts.cli
sys.addaudithook(lambda event, args: event == "open" and ".zstd" in str(args[0]) and print("OPENED", file=sys.stderr))
distilld.fronts.cli.main()
"""


def prompt_size(machine, workload):
    requests = machine.provider.requests
    for entries in (10, 10_000):
        stocked(machine, workload, entries)
        requests.clear()
        own = workload.sessions(machine, 300)
        machine.run("--replay")
        yield (
            f"replay, {entries:,} entries: characters a turn",
            f"{(sum(len(r.text) for r in requests) - own) / 300:.0f}",
        )
        requests.clear()
        daemon, log, extra = machine.daemon(), machine.log(), []
        for count in range(1, 41):
            log.turn(*(texts := workload.exchange()))
            wait_for(lambda: len(machine.provider.calls("distill")) == count)  # noqa: B023
            extra.append(len(machine.provider.calls("distill")[-1].text) - sum(map(len, texts)))
        machine.stop(daemon)
        prefix = len(requests[0].body["messages"][0]["content"])
        yield (
            f"live, {entries:,} entries: most characters a turn",
            f"{max(extra)}, {max(extra) - prefix} outside the prefix",
        )


def replay_time(machine, workload):
    provider = machine.provider
    provider.delay = 0.5
    series = timed(baselines.call_in_series, provider, 20) * 50
    yield "one call a turn, in series (20 calls, scaled)", f"{series:.0f} s"
    workload.sessions(machine, 1000)
    provider.requests.clear()
    seconds = timed(machine.run, "--replay")
    yield "1,000 turns", f"{seconds:.1f} s, {series / seconds:.0f}x, {len(provider.requests)} calls"
    admitted = []

    def limited(request):
        if sum(moment > time.time() - 0.5 for moment in admitted) >= 4:
            return Status(429)
        admitted.append(time.time())
        return marked_facts(request)

    provider.answer = limited
    provider.requests.clear()
    workload.sessions(machine, 1000)
    seconds = timed(machine.run, "--replay")
    yield (
        "the same, with 429 past 4 calls at once",
        f"{seconds:.1f} s, {len(provider.requests) - len(admitted)} refusals",
    )


def dry_run(machine, workload):
    workload.bulk(machine, 1024 * MB, 5 * MB)
    every_line, bare = (
        min(timed(way, machine) for _ in range(2)) for way in (baselines.parse_every_line, baselines.decompress)
    )
    seconds = min(timed(machine.run, "--replay", "--dry-run") for _ in range(2))
    yield "1 GB: json.loads on each line; decompression alone", f"{every_line:.1f} s; {bare:.1f} s"
    yield "1 GB: --replay --dry-run", f"{seconds:.1f} s, {every_line / seconds:.1f}x"


def large_log(machine, workload):
    workload.bulk(machine, 2048 * MB, 2048 * MB)
    process = machine.start(
        "--replay", "--budget", 100_000, command=(sys.executable, "-c", CAPPED, COMMAND), stdout=subprocess.PIPE
    )
    peak, watched = 0, psutil.Process(process.pid)
    while process.poll() is None:
        peak = max(peak, watched.memory_info().rss)
        time.sleep(0.01)
    assert b" stored" in process.stdout.read(), process.output.read_text()
    yield "a 2 GB log, replayed under a memory cap: peak", f"{peak / MB:.0f} MB"


def latency(machine, workload):
    provider = machine.provider
    for name, size in (("a small log", 1), ("a 500 MB log", 500 * MB)):
        log = workload.bulk(machine, size, size)
        # A first start, so that the log's earlier turns are not a backlog.
        shutil.rmtree(machine.state, ignore_errors=True)
        daemon, delays = machine.daemon(), []
        for _ in range(61):
            before = len(provider.calls("distill"))
            log.turn(*workload.exchange())
            written = time.time()
            wait_for(lambda: len(provider.calls("distill")) > before)  # noqa: B023
            delays.append(provider.calls("distill")[-1].received - written)
            time.sleep(workload.chance.uniform(0.1, 0.3))
        machine.stop(daemon)
        yield (
            f"turn/end to request, {name}",
            f"{spread(delays[1:])}; the first, after a start, {delays[0] * 1000:.0f} ms",
        )


def at_rest(machine, workload):
    workload.sessions(machine, 6000, [2])
    stocked(machine, workload, 500)
    daemon = machine.daemon()
    machine.log().turn("FACT Queue = RabbitMQ.")
    machine.settle(1)
    time.sleep(15)
    process = psutil.Process(daemon.pid)
    before = sum(process.cpu_times()[:2])
    time.sleep(300)
    yield (
        "3,000 sessions, five minutes",
        f"{process.memory_info().rss / MB:.0f} MB, {(sum(process.cpu_times()[:2]) - before) / 3:.2f}% CPU",
    )
    machine.stop(daemon)
    daemon = machine.daemon(command=(sys.executable, "-c", AUDITED))
    time.sleep(5)
    yield "logs opened after a restart", str(daemon.output.read_text().count("OPENED"))


MEASURES = [prompt_size, replay_time, dry_run, large_log, latency, at_rest]
