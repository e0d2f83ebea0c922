"""What `status`, `turns` and `retry` say and do, above all when something is wrong."""

import shutil
import sys
import time

import psutil
import pytest

from distilld.core import clock, files
from distilld.pipeline import admission
from testbed.machine import wait_for
from testbed.marked import marked_facts
from testbed.provider import Status


def test_turns_shows_opening_words_and_selects_by_project_and_the_start_of_a_session(machine, replay):
    blog = machine.new_project("blog")
    machine.log(session="session-5c1e09ab").turn("Why is checkout slow?")
    machine.log(blog, "session-5c77f0d2").turn("把主题改成深色", reason="aborted")
    replay()
    (line,) = machine.run("turns", "-C", blog).stdout.splitlines()
    assert line.split("\t")[1:] == [
        *("blog", "session-5c77f0d2", "1"),
        *("skipped", "stopped before it finished", "把主题改成深色"),
    ]
    assert [turn["opening"] for turn in machine.turns("--session", "5c1")] == ["Why is checkout slow?"]
    assert "2 sessions start with" in machine.run("turns", "--session", "5c", code=1).stderr
    assert "1 or more" in machine.run("turns", "--limit", 0, code=2).stderr
    assert len(machine.json("turns", "--limit", 10**30)) == 2


def test_one_skipped_turn_can_be_distilled_by_name(machine, provider, app, live):
    machine.configure(auto_distill=False)
    log = machine.log().turn("FACT Queue = RabbitMQ.").turn("FACT Cache = Redis.").turn("thanks")
    live.read()
    assert [turn["can_distill"] for turn in app.activity.turns()] == [False, True, True]
    assert machine.json("retry", log.session, 2)["stored"] == 1
    assert machine.bodies() == {"cache": "Redis."}
    assert "only a pleasantry" in machine.run("retry", log.session, 3, code=1).stderr
    assert len(provider.requests) == 1
    assert machine.json("retry", log.session, 2)["calls"] == 1
    machine.run("forget", "cache", "--purge")
    assert "purged" in machine.run("retry", log.session, 2, code=1).stderr


def test_a_slug_that_is_a_hash_comes_with_its_title(machine, replay):
    machine.log().turn("FACT 数据库 = 我们选了 PostgreSQL 17。")
    replay()
    assert "(数据库)" in machine.run("turns").stdout


def test_the_last_error_is_over_once_no_turn_waits(machine, provider, app, replay):
    provider.answer = lambda _: Status(401, "bad key")
    machine.log().turn("Hello, world.")
    replay()
    assert not app.status.report(app.place())["last_error"]["is_over"]
    provider.answer = marked_facts
    replay()
    assert "(no turn waits now)" in machine.run("status").stdout


def test_an_unfinished_turn_that_its_session_never_took_up_can_be_distilled_by_name(machine, app, live):
    log = machine.log().turn("FACT Lint = Lint first.", reason="aborted")
    live.read()
    assert app.activity.turns()[0]["can_distill"]
    assert machine.json("retry", log.session, 1)["stored"] == 1


def test_a_replay_names_a_log_that_it_could_not_read_to_status(machine, app, replay):
    future = machine.log(version=99).turn("Unknown.")
    replay()
    (problem,) = app.status.log_problems()
    assert problem.startswith(f"{future.path}: its format 99")


def test_turns_that_a_running_daemon_cannot_record_are_shown_as_waiting(machine, app, live):
    app.journal.set_note("first_run", clock.now() - 60_000)
    log = machine.log()
    for number in range(5):
        log.turn(f"Turn {number}.", at=clock.now() - 10_000)
    with files.locked(app.home.daemon_lock):
        assert app.status.report(app.place())["turns"]["waiting"] == 5
        assert "has not recorded 5 turns" in app.status.problems()[0]
        live.restart()
        live.read()
        assert app.status.problems() == []


def test_a_full_disk_is_a_problem(app, live, monkeypatch):
    usage = shutil.disk_usage(app.home.state)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=0))
    assert app.status.problems() == [f"the disk that holds {app.home.state} is full; free some space"]


def test_a_first_start_with_the_clock_ahead_is_put_right_and_reported(machine, app, live):
    log = machine.log().turn("From before.")
    app.journal.set_note("first_run", clock.now() + 365 * clock.DAY)
    time.sleep(0.01)
    live.restart()
    log.turn("Live.")
    assert [turn.human for turn in live.sent()] == ["Live."]
    assert "the clock was ahead" in app.status.report(app.place())["last_error"]["message"]


def test_a_fault_over_one_turn_is_recorded_and_its_log_goes_on(machine, live, monkeypatch):
    excerpt_of = admission.excerpt_of

    def choking(turn, *rest):
        if turn.number == 1:
            raise ValueError(turn.human)
        return excerpt_of(turn, *rest)

    monkeypatch.setattr(admission, "excerpt_of", choking)
    machine.log().turn("Poison.").turn("Fine.")
    assert [turn.human for turn in live.sent()] == ["Fine."]
    assert live.reasons()[0] == "a fault in distilld (ValueError)"


def test_a_fault_of_one_route_does_not_end_the_daemon(machine):
    program = (
        "import distilld.fronts.cli\n"
        "from distilld.llm.clients import Clients\n"
        "for_turn = Clients.for_turn\n"
        "Clients.for_turn = lambda self, name, model: 1 / 0 if name == 'odd' else for_turn(self, name, model)\n"
        "distilld.fronts.cli.main()"
    )
    daemon = machine.daemon(command=(sys.executable, "-c", program))
    machine.log(provider="odd").turn("FACT Cache = Redis.")
    assert "ZeroDivisionError" in machine.settle(1)[0]["reason"]
    machine.log().turn("FACT Queue = RabbitMQ.")
    wait_for(machine.bodies)
    machine.stop(daemon)


def test_status_tells_what_the_daemons_environment_overrides(machine):
    assert "is not a directory" in machine.run("status", "--home", machine.dsh, code=1).stderr
    machine.dsh.mkdir()
    machine.daemon("--home", machine.dsh, env={"DISTILLD_MAX_TOKENS": "500", "DSH_HOME": str(machine.home / "other")})
    assert machine.json("status")["daemon"]["overrides"] == {"max_tokens": "DISTILLD_MAX_TOKENS"}


def test_a_replays_tokens_are_not_charged_to_the_day_when_the_journal_is_rebuilt(machine, app, replay):
    machine.log().turn("FACT Queue = RabbitMQ.")
    tokens = replay()["tokens"]
    for path in machine.state.glob("journal.sqlite*"):
        path.unlink()
    spent = app.journal.spent_today()
    assert (spent["tokens"], spent["budgeted"]) == (tokens, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a running process's files")
def test_a_daemon_that_cannot_write_even_its_log_is_reported_and_goes_on_when_it_can(machine, provider):
    daemon = machine.daemon()
    log = machine.log().turn("While it can write.")
    machine.settle(1)
    process = psutil.Process(daemon.pid)
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, limits[1]))
    for number in range(5):
        log.turn(f"FACT Shard {number} = Team {number}.")
    wait_for(lambda: machine.json("status")["turns"]["waiting"] == 5)
    assert "has not recorded 5 turns" in machine.run("doctor", code=1).stdout
    process.rlimit(psutil.RLIMIT_FSIZE, limits)
    wait_for(lambda: len(machine.bodies()) == 5)
    machine.stop(daemon)
