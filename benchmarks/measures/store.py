"""Saving, and the commands that read the store."""

import statistics
import subprocess

from benchmarks.stock import stocked
from benchmarks.timing import spread, timed
from distilld.core import files


def _write_durably(path, text):
    files.write_atomic(path, text)
    files.sync_dir(path.parent)


def commit(machine, workload):
    times = [timed(_write_durably, machine.home / f"plain/{number}.md", workload.text(400)) for number in range(60)]
    yield "baseline: one new file, flushed with its folder", spread(times)
    for entries in (500, 10_000):
        app, place = stocked(machine, workload, entries)
        times = [timed(app.memories.save, place, workload.text(30), workload.text(200)) for _ in range(60)]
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


MEASURES = [commit, commands]
