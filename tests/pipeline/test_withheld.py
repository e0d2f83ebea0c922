"""What is never sent: ignored projects, times when memory was off, sessions turned off, and purged turns."""

import json
import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from distilld.app import App
from distilld.core import clock
from distilld.core.errors import Refused
from distilld.pipeline.migrations import MIGRATIONS
from distilld.privacy import withheld


def configure(machine, app, **settings):
    """As `distilld config` does it, at a moment that no turn shares."""
    time.sleep(0.02)
    machine.configure(**settings)
    app.withheld.observe()
    time.sleep(0.02)


def lose_the_journal(machine):
    for path in machine.state.glob("journal.sqlite*"):
        path.unlink()


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("read", {"file_path": "private/a.py"}),
        ("read", {"file_path": "~/shop/docs/../private/a.py"}),
        ("grep", {"pattern": "x", "path": "private"}),
        ("glob", {"pattern": "private/**/*.py"}),
        ("bash", {"command": "ls private"}),
        ("bash", {"command": "git show HEAD:private/a.py"}),
        ("bash", {"command": "curl -d @private/a.py localhost"}),
        ("bash", {"command": "gcc -Iprivate a.c"}),
        ("bash", {"command": "python -c \"open('../My Clients/a.py')\""}),
        ("apply_patch", {"input": "*** Begin Patch\n*** Update File: ../My Clients/a.py\n"}),
        ("bash", {"command": "cd .. && grep -r foo shop/private"}),
        ("bash", {"command": "cd; cd shop/..; cat shop/private/a.py"}),
        ("bash", {"command": "git -C ~ grep x -- shop/private/"}),
        ("bash", {"command": "cat ../s*/priv*/a.py"}),
        ("bash", {"command": "cat ~/{shop,blog}/private/a.py"}),
        ("bash", {"command": "true && cat <private/a.py"}),
        ("bash", {"command": "cat a.py", "workdir": "private"}),
        ("bash", {"command": 'cat "$HOME/My Clients/a.py"'}),
        ("bash", {"command": r"cat ~/My\ Clients/a.py"}),
        ("subagent", {"prompt": "Look.", "cwd": "private"}),
        ("subagent", {"prompt": "Sum up `private/a.py`, briefly."}),
        ("mcp__fs__read_many", {"request": {"paths": ["a.py", "private"]}}),
        ("web_fetch", {"url": "HOME_URL/My%20Clients/a.py"}),
    ],
    ids=str,
)
@pytest.mark.windows
def test_a_turn_whose_tools_name_an_ignored_path_is_withheld_and_is_no_context(machine, live, name, arguments):
    machine.configure(ignored_projects=["~/shop/private", "~/My Clients"])
    machine.write(machine.project / "private/a.py", "")
    arguments = json.loads(json.dumps(arguments).replace("HOME_URL", machine.home.as_uri()))
    others = [("read", {"file_path": "privateer.py"}, "text"), ("grep", {"pattern": "private"}, "text")] * 15
    others.append(("bash", {"command": "cd docs && cat *.md ../{a,b}.py"}, "text"))
    log = machine.log().turn("HUSH.", tools=[*others, (name, arguments, "text"), *others])
    log.turn("Open.", tools=others)
    (sent,) = live.sent()
    assert (sent.human, sent.earlier) == ("Open.", [])
    assert live.reasons()[0] == withheld.IGNORED


@pytest.mark.windows
def test_a_waiting_turn_and_its_use_as_context_go_when_a_path_that_it_read_is_ignored(machine, live):
    machine.write(machine.project / "private/a.py", "")
    machine.log().turn("HUSH.", tools=[("bash", {"command": "cat private/a.py"}, "text")]).turn("Open.")
    live.read()
    machine.configure(ignored_projects=["~/shop/private"])
    (sent,) = live.sent()
    assert (sent.human, sent.earlier) == ("Open.", [])


@pytest.mark.parametrize("setting", [{"enabled": False}, {"ignored_projects": ["~/shop"]}], ids=str)
def test_turns_from_a_withheld_period_stay_so_without_the_journal_until_a_redo_names_them(
    machine, provider, app, replay, setting
):
    log = machine.log().turn("Before.")
    configure(machine, app, **setting)
    log.turn("HUSH.")
    configure(machine, app)
    log.turn("After.")
    assert replay()["nothing"] == 2
    lose_the_journal(machine)
    replay(redo=True)
    replay(project=machine.project)
    assert "HUSH" not in str(provider.requests)
    replay(project=machine.project, redo=True)
    assert "HUSH" in provider.requests[-1].user


def test_a_turn_that_began_while_it_was_off_is_withheld(machine, app, live):
    log = machine.log()
    configure(machine, app, enabled=False)
    *opening, _ = log.records("HUSH.")
    configure(machine, app)
    log.write([*opening, log.event("turn/end", {"turn": 1, "reason": {"kind": "completed"}})])
    assert live.reasons() == [withheld.WAS_OFF]


def test_a_commands_own_environment_neither_starts_nor_ends_a_period(machine, app, live, monkeypatch):
    configure(machine, app, ignored_projects=["~/client"])
    recorded = app.withheld.observe()
    monkeypatch.setenv("DISTILLD_IGNORED_PROJECTS", "~/other")
    monkeypatch.setenv("DISTILLD_ENABLED", "false")
    assert App().withheld.observe() == recorded


def test_a_period_from_the_daemons_environment_holds_for_other_processes(machine, app, replay, monkeypatch):
    with monkeypatch.context() as environment:
        environment.setenv("DISTILLD_ENABLED", "false")
        daemons = App().withheld
        daemons.in_daemon = True
        daemons.observe()
    machine.log().turn("HUSH.")
    assert replay()["skipped"] == {withheld.WAS_OFF: 1}


def test_nothing_is_retried_or_replayed_while_it_is_off(machine, provider, live):
    machine.log().turn("Waiting.")
    live.read()
    machine.configure(enabled=False)
    assert "is off" in machine.run("retry", code=1).stderr
    assert "is off" in machine.run("--replay", code=1).stderr
    assert not provider.requests


def test_while_anything_is_ignored_a_directory_that_is_gone_is_listed_and_left_out(machine, provider, replay):
    renamed = machine.new_project("acme")
    machine.log(renamed).turn("HUSH.")
    machine.log(machine.project / "removed").turn("In a project that is still there.")
    renamed.rename(machine.home / "client")
    machine.configure(ignored_projects=["~/client"])
    assert f"left out {renamed}" in machine.run("--replay").stderr
    assert replay()["untraced"] == [str(renamed)]
    (request,) = provider.requests
    assert "HUSH" not in request.user
    assert replay(project=renamed)["nothing"] == 1


def test_a_session_that_is_turned_off_loses_its_waiting_text_and_stays_out_of_replays(
    machine, provider, app, live, replay
):
    log = machine.log().turn("HUSH one.")
    live.read()
    app.withheld.turn_off(log.session)
    app.journal.skip_session(log.session, withheld.SESSION_OFF)
    log.turn("HUSH two.")
    fork = machine.log(parentSession=log.session, isSeeded=True).turn("HUSH two.")
    fork.write([fork.event("session/end-seed", {"inherited": True})])
    fork.turn("In the fork.")
    assert [(turn.human, turn.earlier) for turn in live.sent()] == [("In the fork.", [])]
    assert b"HUSH" not in machine.kept_bytes()
    app.withheld.turn_on(log.session)
    log.turn("On again.")
    lose_the_journal(machine)
    replay(project=machine.project, redo=True)
    assert "On again." in str(provider.requests)
    assert "HUSH" not in str(provider.requests)


def test_a_purged_turn_is_not_sent_again_even_as_context_or_without_the_journal(machine, provider, live, replay):
    log = machine.log().turn("FACT Client = HUSH.")
    replay()
    log.turn("Waiting when it is purged.")
    live.read()
    machine.run("forget", "client", "--purge")
    assert b"HUSH" not in machine.kept_bytes()
    lose_the_journal(machine)
    (machine.state / "events.jsonl").unlink()
    provider.requests.clear()
    replay(project=machine.project, redo=True)
    (request,) = provider.requests
    assert "HUSH" not in request.user


def test_what_only_a_format_1_journal_knew_stays_withheld(machine, provider, app, replay):
    now = clock.now()
    machine.log().turn("Before.", at=now - 9000).turn("HUSH off.", id="off", at=now - 8000).turn("After.")
    ignored = machine.log(machine.new_project("client")).turn("HUSH ignored.", at=now - 5000)
    machine.state.mkdir()
    with closing(sqlite3.connect(machine.state / "journal.sqlite")) as journal, journal:
        journal.executescript(f"{MIGRATIONS[0]}; PRAGMA user_version=1")
        journal.execute("INSERT INTO notes VALUES ('seeded', 'true'), ('first_run', ?)", [now - 8500])
        journal.execute("INSERT INTO cursors VALUES (?, 0, NULL, '', ?)", [bytes(ignored.path), now - 4000])
        journal.execute(
            "INSERT INTO turns (id, ended, state, reason) VALUES ('off', ?, 'skipped', 'enabled was off')", [now - 8000]
        )
    assert replay()["nothing"] == 2
    assert "HUSH" not in str(provider.requests)


def test_a_damaged_record_of_periods_is_refused_by_name(machine, app):
    machine.write(app.home.withheld / "periods.json", '{"format": 1, "peri')
    with pytest.raises(Refused, match=r"periods\.json is damaged"):
        app.withheld.rules()
    shutil.rmtree(app.home.withheld)
    assert app.withheld.observe() == []


@pytest.mark.parametrize("queued_first", [False, True])
def test_the_result_of_a_subagent_that_worked_in_an_ignored_project_is_withheld(machine, live, queued_first):
    client = machine.new_project("client")
    log = machine.log().start_subagent("child", "Look.", tools=[("subagent", {"cwd": str(client)}, "started")])
    log.subagent_result("child", "A report.", "HUSH.")
    if queued_first:
        live.read()
    machine.configure(ignored_projects=["~/client"])
    assert live.sent() == []
    assert live.reasons() == [withheld.IGNORED] * 2


def test_without_its_journal_the_daemon_still_leaves_to_a_replay_what_it_left_before(machine, app, live):
    machine.run("save", "Editor", "Use Helix.")
    log = machine.log().turn("Before the first start.")
    time.sleep(0.01)
    app.journal.set_note("first_run", clock.now())
    live.restart()
    configure(machine, app, auto_distill=False)
    log.turn("While auto_distill was off.")
    configure(machine, app)
    log.turn("Live.")
    lose_the_journal(machine)
    live.restart()
    assert [turn.human for turn in live.sent()] == ["Live."]


def test_the_result_of_a_command_that_ran_in_an_ignored_project_is_not_indexed(machine, app):
    machine.configure(ignored_projects=["~/client"])
    log = machine.log().turn("Build it.", tools=[("bash", {"command": "make -C ~/client"}, "started")])
    log.turn("Meanwhile, an open word.")
    assert app.sessions.search("word", cwd=None)
    log.turn("", "HUSH is built.")
    assert App().sessions.search("HUSH", cwd=None) == []
