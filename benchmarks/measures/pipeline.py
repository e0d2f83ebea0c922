"""Cost and time from a log to a request."""

import base64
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
        for name, lengths in (("sessions of 2 to 40 turns", (2, 5, 10, 20, 40)), ("one-turn sessions", (1,))):
            requests.clear()
            own = workload.sessions(machine, 300, lengths)
            machine.run("--replay")
            yield (
                f"replay of {name}, {entries:,} entries: extra characters a turn",
                f"{(sum(len(request.text) for request in requests) - own) / 300:.0f}",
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


def _until_requested(machine, workload, log):
    """Seconds from the end of a new turn to its request."""
    human, answer = workload.exchange()
    log.turn(human, answer)
    written = time.time()
    request, *_ = wait_for(lambda: [request for request in machine.provider.requests[-4:] if answer in request.user])
    return request.received - written


def latency(machine, workload):
    for name, size in (("a small log", 1), ("a 500 MB log", 500 * MB)):
        log = workload.bulk(machine, size, size)
        # A first start, so that the log's earlier turns are not a backlog.
        shutil.rmtree(machine.state, ignore_errors=True)
        daemon, delays = machine.daemon(), []
        for _ in range(61):
            delays.append(_until_requested(machine, workload, log))
            time.sleep(workload.chance.uniform(0.1, 0.3))
        machine.stop(daemon)
        yield (
            f"turn/end to request, {name}",
            f"{spread(delays[1:])}; the first, after a start, {delays[0] * 1000:.0f} ms",
        )


def latency_beside_large_work(machine, workload, log_bytes=500 * MB):
    large = workload.bulk(machine, log_bytes, log_bytes).path.parent
    hidden = large.rename(machine.folder / "hidden")
    daemon, log, pasted = machine.daemon(), machine.log(), machine.log()

    def delays(count):
        measured = []
        for _ in range(count):
            measured.append(_until_requested(machine, workload, log))
            time.sleep(0.15)
        return measured

    delays(3)
    yield "another session's turn, at rest", spread(delays(20))
    beside_pastes = []
    for _ in range(10):
        pasted.turn(base64.b64encode(workload.chance.randbytes(3 * MB)).decode())
        time.sleep(0.02)
        beside_pastes += delays(2)
        time.sleep(2)
    yield "while a 4 MB paste is read", f"{spread(beside_pastes)}, most {max(beside_pastes) * 1000:.0f} ms"
    hidden.rename(large)
    beside_log = delays(20)
    yield f"while a {log_bytes // MB} MB log is read", f"{spread(beside_log)}, most {max(beside_log) * 1000:.0f} ms"
    machine.stop(daemon)


def at_rest(machine, workload):
    workload.sessions(machine, 6000, [2])
    stocked(machine, workload, 500)
    daemon = machine.daemon()
    machine.log().turn("FACT Queue = RabbitMQ.")
    machine.settle(1)
    time.sleep(15)
    process = psutil.Process(daemon.pid)
    before = sum(process.cpu_times()[:2])
    time.sleep(120)
    yield (
        "3,000 sessions, two minutes",
        f"{process.memory_info().rss / MB:.0f} MB, {(sum(process.cpu_times()[:2]) - before) / 1.2:.2f}% CPU",
    )
    machine.stop(daemon)
    daemon = machine.daemon(command=(sys.executable, "-c", AUDITED))
    time.sleep(5)
    yield "logs opened after a restart", str(daemon.output.read_text().count("OPENED"))


MEASURES = [prompt_size, replay_time, dry_run, large_log, latency, latency_beside_large_work, at_rest]
