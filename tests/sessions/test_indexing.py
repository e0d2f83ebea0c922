"""The index stays true to the logs, whatever happens to either."""

import random
import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from distilld.app import App
from distilld.sessions import batch, helper, rows
from testbed.machine import wait_for
from testbed.repositories import delete, git, repository

SMALL_BATCHES = """
from distilld.app import App
from distilld.sessions import batch
batch._BATCH_CHARS = 1100
sessions = App().sessions
sessions.catch_up()
"""


def humans(app, session):
    return [turn.human for turn in app.sessions.read(session, around=10_000)]


def write_sessions(machine, sessions, turns):
    expected = {f"session-{n}": [f"Quokka {n} {turn}." for turn in range(turns)] for n in range(sessions)}
    for session, texts in expected.items():
        log = machine.log(session=session)
        log.write([record for text in texts for record in log.records(text)])
    return expected


def assert_whole(app, expected):
    assert {session: humans(app, session) for session in expected} == expected
    db = app.sessions._indexer().index.db
    assert db.value("PRAGMA integrity_check") == "ok"
    assert db.value("SELECT count(*) FROM occurrences WHERE term = 'quokka'") == sum(map(len, expected.values()))


def test_new_turns_and_sessions_are_there_for_the_very_next_search(app, machine, find):
    assert find() == []
    log = machine.log(session="one").turn("Quokka.")
    assert find("quokka") == ["one"]
    start, *rest = log.records("Wombat.")
    log.write([start])
    assert find("wombat") == []
    log.write(rest)
    machine.log(session="two").turn("Wombat too, with more words.")
    assert find("wombat quokka") == ["one", "two"]
    assert humans(app, "one") == ["Quokka.", "Wombat."]


def test_an_upgraded_log_replaces_the_old_one(app, machine):
    machine.log(session="one", version=3).turn("First.", id="a")
    assert humans(app, "one") == ["First."]
    time.sleep(0.02)
    machine.log(session="one").turn("First.", id="a").turn("Second.", id="b")
    assert humans(app, "one") == ["First.", "Second."]
    assert app.sessions.search(cwd=None)[0].turn_count == 2


def test_a_rewritten_log_is_read_afresh(app, machine, find):
    log = machine.log(session="one").turn("Quokka.", id="a").turn("Kept.", id="b")
    find()
    log.path.unlink()
    machine.log(session="one").turn("Kept.", id="b").turn("Wombat, at some length.", id="c").turn("More.")
    assert humans(app, "one") == ["Kept.", "Wombat, at some length.", "More."]
    assert find("quokka") == []


def test_a_subagents_turns_and_a_forks_inherited_ones_are_left_out(machine, find):
    machine.log(session="parent").turn("Quokka.", id="a")
    machine.log(session="helper", origin="subagent").turn("Quokka.")
    fork = machine.log(session="fork", parentSession="parent", isSeeded=True).turn("Quokka.", id="a")
    fork.write([fork.event("session/end-seed", {"inherited": True})])
    fork.turn("Wombat.")
    assert find("quokka") == ["parent"]
    assert find("wombat") == ["fork"]


def test_a_log_that_is_no_log_does_not_stop_the_others(machine, find):
    machine.write(machine.dsh / "sessions" / "project" / "bad" / "session.v4.jsonl.zstd", b"\xff" * 100)
    machine.log(session="one").turn("Quokka.")
    assert find("quokka") == ["one"]


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted there")
def test_the_index_can_be_deleted_under_a_running_process(app, machine, find):
    log = machine.log(session="one").turn("Quokka.")
    find()
    app.home.session_index.unlink()
    log.turn("Wombat.")
    assert machine.json("sessions")[0]["turn_count"] == 2
    assert humans(app, "one") == ["Quokka.", "Wombat."]


@pytest.mark.parametrize("start", [0, 8192])
def test_a_damaged_index_is_built_again(machine, start):
    machine.log(session="one").turn("Quokka.")
    machine.run("sessions")
    path = machine.state / "sessions.sqlite"
    data = path.read_bytes()
    path.write_bytes(data[:start].ljust(len(data), b"x"))
    assert [hit["session"] for hit in machine.json("sessions", "quokka")] == ["one"]


def test_work_that_is_stopped_again_and_again_comes_to_the_same_end(app, machine):
    def stopping_soon():
        calls = count()
        return lambda: next(calls) > 4

    expected, rounds = write_sessions(machine, 4, 6), 1
    while not app.sessions.catch_up(stopping_soon()):
        rounds += 1
    assert rounds > 4
    assert_whole(app, expected)


def test_only_the_named_folders_are_looked_in(app, machine):
    one, two = (machine.log(session=name).turn("Quokka.", id=name) for name in ("one", "two"))
    app.sessions.catch_up(folders=[str(one.path.parent)])
    assert list(app.sessions.openings(["one", "two"])) == ["one"]
    shutil.rmtree(one.path.parent)
    app.sessions.catch_up(folders=[str(two.path.parent), str(one.path.parent)])
    assert list(app.sessions.openings(["one", "two"])) == ["two"]


def test_several_indexing_at_once_add_each_turn_once(app, machine, monkeypatch):
    monkeypatch.setattr(batch, "_BATCH_CHARS", 1100)
    expected = write_sessions(machine, 6, 40)
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: App().sessions.catch_up(), range(3)))
    assert_whole(app, expected)


def test_kills_while_indexing_lose_and_repeat_nothing(app, machine):
    expected, chance = write_sessions(machine, 8, 300), random.Random(1)
    indexed = []

    def turns_indexed():
        return sum(hit.turn_count for hit in app.sessions.search(cwd=None, refresh=False))

    for _ in range(5):
        before = turns_indexed()
        process = machine.start(command=(sys.executable, "-c", SMALL_BATCHES), stdout=subprocess.DEVNULL)
        wait_for(lambda: turns_indexed() > before or process.poll() is not None)  # noqa: B023
        time.sleep(chance.random() / 100)
        process.kill()
        process.wait()
        indexed.append(turns_indexed())
    assert 0 < indexed[0] < 2400
    assert_whole(app, expected)


def test_the_daemon_indexes_old_logs_and_keeps_up(app, machine):
    log = machine.log().turn("Quokka.", id="old", at=1000)
    machine.daemon()
    wait_for(lambda: app.sessions.openings(["old"]))
    log.turn("Wombat.", id="new")
    assert wait_for(lambda: app.sessions.openings(["new"])) == {"new": "Wombat."}


def test_turns_whose_ids_share_a_tag_are_kept_apart(app, machine, monkeypatch):
    monkeypatch.setattr(rows, "tag", lambda name, size: 7)
    machine.log(session="one").turn("Short.", id="a").turn("Long. " * 300, id="b")
    assert humans(app, "one") == ["Short.", ("Long. " * 300).strip()]
    app.sessions.remove(turns=["b"])
    assert humans(app, "one") == ["Short."]


def test_turns_that_could_not_be_written_are_indexed_later(app, machine):
    # After a secret the cursor stays behind, and only the reader knows how far it is.
    log = machine.log(session="one").turn("The password is Maple#2291")
    app.sessions.catch_up()
    db = app.sessions._indexer().index.db
    db.run(f"PRAGMA max_page_count = {db.value('PRAGMA page_count')}")
    log.turn(" ".join(f"w{number * 7919}" for number in range(3000)))
    with pytest.raises(sqlite3.OperationalError, match="full"):
        app.sessions.catch_up()
    db.run("PRAGMA max_page_count = 100000")
    assert len(humans(app, "one")) == 2


def test_a_removed_worktrees_session_stays_with_its_project_in_a_new_index(machine, find):
    project = repository(machine.home / "api")
    git(project, "worktree", "add", str(machine.home / "api-fix"))
    machine.log(machine.home / "api-fix", "fix").turn("Quokka.")
    machine.run("--replay")
    delete(machine.home / "api-fix")
    for file in machine.state.glob("sessions.sqlite*"):
        file.unlink()
    assert find("quokka", cwd=project) == ["fix"]


@pytest.mark.parametrize("is_broken", [False, True])
def test_a_large_backlog_is_shared_with_a_helper_and_is_whole_even_if_that_fails(app, machine, monkeypatch, is_broken):
    monkeypatch.setattr(helper, "is_worth_it", lambda logs: len(logs) > 1)
    if is_broken:
        monkeypatch.setattr(app.sessions, "_helper_command", [sys.executable, "-c", "raise SystemExit(1)"])
    expected = write_sessions(machine, 4, 5)
    assert len(app.sessions.search("quokka", cwd=None)) == 4
    assert app.sessions._indexer().index._added == (20 if is_broken else 10)
    assert_whole(app, expected)
