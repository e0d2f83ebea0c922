"""Searching past sessions: ranking, time and room."""

import asyncio
import os
import subprocess
import time
from contextlib import suppress
from datetime import datetime
from unittest import mock

import psutil

from benchmarks.sessions import scenarios
from benchmarks.sessions.baseline import ThreeTables
from benchmarks.timing import MB, spread, timed
from distilld import Memory


def _ask(machine, cwd, queries):
    """Through the API, after a first call that builds the index. Gives each query's sessions, and its seconds."""

    async def ask():
        memory, answers = Memory(cwd), []
        await memory.search_sessions("first")
        for query in queries:
            start = time.perf_counter()
            hits = await memory.search_sessions(query, limit=5)
            answers.append(([hit.session for hit in hits], time.perf_counter() - start))
        return zip(*answers, strict=True)

    with mock.patch.dict(os.environ, machine.env):
        return asyncio.run(ask())


def _found(rankings, right):
    first = sum(ranking[:1] == [session] for ranking, session in zip(rankings, right, strict=True))
    among = sum(session in ranking for ranking, session in zip(rankings, right, strict=True))
    return f"{first} first, {among} in the first five"


def session_ranking(machine, workload):
    for language in ("english", "chinese", "chat"):
        project, baseline, asked = machine.new_project(language), ThreeTables(), {}
        for scenario in scenarios.load(language):
            scenario.write(machine, project)
            baseline.add(scenario.session, scenario.moment, scenario.turns)
            asked |= dict.fromkeys(scenario.questions, scenario.session)
        rankings, _ = _ask(machine, project, asked)
        yield f"{language}, {len(asked)} questions", _found(rankings, asked.values())
        yield "the same, three FTS5 tables", _found([baseline.search(query, 5) for query in asked], asked.values())


def _write_sessions(machine, workload, sessions, baseline=None):
    """Of 16 turns each, on average. Returns the bytes of their text."""
    size = 0
    for _ in range(sessions):
        log = machine.log()
        turns = [workload.exchange() for _ in range(workload.chance.choice([2, 5, 10, 23, 40]))]
        log.write([record for turn in turns for record in log.records(*turn)])
        size += sum(len(text.encode()) for turn in turns for text in turn)
        if baseline:
            baseline.add(log.session, datetime.now(), turns)
    return size


def _queries(workload, count):
    languages = [number % 3 == 0 for number in range(count)]
    return [
        ("" if chinese else " ").join(workload.words(workload.chance.randint(2, 6), chinese)) for chinese in languages
    ]


def _room(path, text):
    size = sum(file.stat().st_size for file in path.parent.glob(f"{path.name}*"))
    return f"{size / MB:.0f} MB, {size / text:.2f} times its text"


def session_search(machine, workload):
    baseline, queries = ThreeTables(machine.folder / "baseline.sqlite"), _queries(workload, 300)
    text = _write_sessions(machine, workload, 300, baseline)
    yield "300 sessions: a search through the API", spread(_ask_times(machine, queries))
    yield (
        "the same, three FTS5 tables, with no look at the logs",
        spread([timed(baseline.search, q, 5) for q in queries]),
    )
    yield "300 sessions: the index", _room(machine.state / "sessions.sqlite", text)
    yield "the same, three FTS5 tables", _room(machine.folder / "baseline.sqlite", text)


def _ask_times(machine, queries):
    _, seconds = _ask(machine, machine.project, queries)
    return seconds


def session_search_large(machine, workload):
    text = _write_sessions(machine, workload, 6250)
    yield "100,000 turns: a search through the API", spread(_ask_times(machine, _queries(workload, 200)))
    yield "100,000 turns: the index", _room(machine.state / "sessions.sqlite", text)


def session_indexing(machine, workload, size=1024 * MB):
    workload.bulk(machine, size, 5 * MB)
    dry_run = min(timed(machine.run, "--replay", "--dry-run") for _ in range(2))
    start, peak = time.perf_counter(), 0
    process = machine.start("sessions", "--limit", 1, stdout=subprocess.DEVNULL)
    watched = psutil.Process(process.pid)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in (watched, *watched.children())))
        time.sleep(0.02)
    seconds = time.perf_counter() - start
    assert process.returncode == 0, process.output.read_text()
    yield f"{size // MB:,} MB of logs: first indexing", f"{seconds:.1f} s in {peak / MB:.0f} MB"
    yield "the same: --replay --dry-run", f"{dry_run:.1f} s; indexing takes {seconds / dry_run:.1f} times that"


MEASURES = [session_ranking, session_search, session_search_large, session_indexing]
