"""Each measure takes a fresh machine and a workload, and yields (what, figure)."""

import json
import shutil
import statistics
import subprocess
import sys
import time

import psutil

from distilld.app import App
from tests.support.machine import COMMAND, wait_for
from tests.support.provider import Status, marked_facts

from . import baselines
from .rival import mem0
from .timing import MB, spread, timed

CAPPED = """
import os, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (400 << 20,) * 2)
os.execv(sys.argv[1], sys.argv[1:])
"""
AUDITED = """
import sys, distilld.cli
sys.addaudithook(lambda event, args: event == "open" and ".zstd" in str(args[0]) and print("OPENED", file=sys.stderr))
distilld.cli.main()
"""


def stocked(machine, workload, entries):
    machine.configure(max_entries=100_000)
    app = App(machine.dsh)
    place = app.place(machine.project)
    workload.store(place.private, entries - sum(1 for _ in place.private.folder.glob("*.md")))
    app.store.refresh(place.scopes())
    return app, place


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


def commit(machine, workload):
    for entries in (500, 10_000):
        app, place = stocked(machine, workload, entries)
        times = [timed(app.store.save, place, workload.text(30), workload.text(200)) for _ in range(60)]
        yield f"a save into {entries:,} entries", spread(times)


def _finish(machine, arguments):
    assert machine.start(*arguments, stdout=subprocess.DEVNULL).wait() == 0


def commands(machine, workload):
    for entries in (10, 10_000):
        stocked(machine, workload, entries)
        workload.sessions(machine, min(entries, 3000))
        machine.run("--replay")
        for arguments in (
            ["list"],
            ["list", "--json"],
            ["search", "WORDS"],
            ["status"],
            ["events"],
            ["recall", "WORDS"],
        ):
            runs = ([word.replace("WORDS", workload.text(20)) for word in arguments] for _ in range(7))
            seconds = statistics.median(timed(_finish, machine, run) for run in runs)
            yield f"{entries:,} entries: {' '.join(arguments)}", f"{seconds * 1000:.0f} ms"


MEASURES = {
    m.__name__: m
    for m in (prompt_size, replay_time, dry_run, large_log, latency, at_rest, recall, commit, commands, mem0)
}
