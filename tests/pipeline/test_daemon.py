"""The running daemon: what it picks up, when it calls, and how it starts and stops."""

import json
import re
import shutil
import socket
import sys
import tempfile
import threading
import time
from contextlib import suppress

import psutil
import pytest

from testbed.logs import Log
from testbed.machine import wait_for
from testbed.marked import marked_facts
from testbed.provider import Provider, Status

# The daemon, with its waits between attempts cut to a tenth.
IMPATIENT = (
    sys.executable,
    "-c",
    "import distilld.fronts.cli, distilld.llm.client as client, distilld.llm.pacing as pacing\n"
    "import distilld.pipeline.pipeline as pipeline\n"
    "client.BACKOFF_SECONDS /= 10; pacing._FIRST_OUTAGE_SECONDS /= 10; pipeline.TICK_SECONDS /= 10\n"
    "distilld.fronts.cli.main()",
)


def test_a_finished_turn_becomes_an_entry_an_index_record_and_two_events(machine, provider):
    daemon = machine.daemon()  # There is no sessions folder yet.
    log = machine.log().turn("FACT Staging port = Staging listens on 8443.")
    before = log.path.read_bytes()
    (turn,) = machine.settle(1)
    machine.stop(daemon)
    assert (turn["state"], turn["slugs"]) == ("stored", ["staging-port"])
    (folder,) = (machine.dsh / "memory-projects").iterdir()
    assert (folder / "staging-port.md").read_text().endswith("\nStaging listens on 8443.\n")
    assert list(json.loads((folder / "_index.json").read_text())["entries"]) == ["staging-port"]
    assert folder.stat().st_mode & 0o777 == 0o700
    call, written = machine.events()
    assert (call["type"], call["data"]["max_tokens"], call["data"]["route"]["base_url"]) == (
        "memory/distill-call",
        3000,
        f"{provider.url}/v1",
    )
    assert (written["type"], written["seq"], written["data"]["session"], written["data"]["turn"]) == (
        "memory/distilled",
        1,
        log.session,
        1,
    )
    (request,) = provider.requests
    assert request.headers["authorization"] == "Bearer key-for-loopback"
    assert request.body["thinking"] == {"type": "disabled"}
    assert not request.body.get("stream")
    assert log.path.read_bytes() == before
    assert [path.name for path in machine.project.iterdir()] == [".git"]


def test_the_first_start_leaves_old_turns_to_replay_and_later_starts_catch_up(machine, provider):
    logs = [machine.log().turn(f"FACT Old {number} = Old.") for number in range(50)]
    daemon = machine.daemon()
    logs[0].turn("FACT New = While running.")
    machine.settle(1)
    machine.stop(daemon)
    logs[1].turn("FACT Missed = While stopped.")
    machine.daemon()
    machine.settle(2)
    assert machine.bodies().keys() == {"new", "missed"}
    assert len(provider.requests) == 2
    assert "--replay" in machine.run("status").stdout


def test_touched_logs_and_restarts_cost_nothing(machine, provider):
    daemon = machine.daemon()
    log = machine.log().turn("Rename this variable.")
    assert machine.settle(1)[0]["state"] == "nothing"
    log.path.touch()
    machine.stop(daemon)
    log.path.write_bytes(log.path.read_bytes())
    machine.daemon()
    machine.log().turn("A turn that shows the scan is over.")
    machine.settle(2)
    assert len(provider.requests) == 2


def test_an_upgraded_log_forks_and_copies_deliver_a_turn_once(machine, provider):
    machine.daemon()
    machine.log(session="old", version=0).turn("FACT Queue = RabbitMQ.", id="first")
    machine.log(session="old").turn("FACT Queue = RabbitMQ.", id="first").turn("Something new.")
    for _ in range(5):
        fork = machine.log(parentSession="old", isSeeded=True).turn("FACT Queue = RabbitMQ.", id="first")
        fork.write([fork.event("session/end-seed", {"inherited": True})])
        machine.log().turn("FACT Queue = RabbitMQ.", id="first")
    machine.log(origin="subagent").turn("FACT Child = An agent wrote this.")
    machine.log().turn("The last.")
    machine.settle(3)
    turns = re.findall(r"(?s)<turn .*?</turn>", "".join(request.user for request in provider.calls("distill")))
    assert "".join(turns).count("FACT") == 1
    assert machine.bodies() == {"queue": "RabbitMQ."}


@pytest.mark.windows
def test_a_question_goes_along_with_its_answer_even_across_a_restart(machine, provider):
    daemon = machine.daemon()
    log = machine.log().turn("Set up the database.", "Which database do you want to use?")
    assert wait_for(machine.turns)[0]["reason"] == "asks for input; held for the answer"
    machine.stop(daemon)
    machine.daemon()
    log.turn("PostgreSQL 17.", "It is set up. Anything else?")
    machine.settle(2)
    (request,) = provider.requests
    assert "Which database" in request.user
    assert "PostgreSQL 17." in request.user


@pytest.mark.windows
def test_a_second_daemon_says_so_and_the_first_survives_a_kill_without_a_stale_lock(machine):
    first = machine.daemon()
    assert "already running" in machine.run(code=1).stderr
    # On Windows the command is a launcher, and the daemon is its child.
    started = [psutil.Process(first.pid), *psutil.Process(first.pid).children(recursive=True)]
    assert machine.json("status")["daemon"]["pid"] in [process.pid for process in started]
    for process in reversed(started):
        with suppress(psutil.NoSuchProcess):
            process.kill()
    psutil.wait_procs(started)
    assert not machine.json("status")["daemon"]["running"]
    machine.stop(machine.daemon())


def test_sigterm_during_a_hung_call_stops_cleanly_and_the_turn_is_not_lost(machine, provider):
    provider.delay = 60
    daemon = machine.daemon()
    machine.log().turn("FACT Queue = RabbitMQ.")
    wait_for(lambda: provider.requests)
    machine.stop(daemon)
    provider.delay = 0
    machine.daemon()
    assert machine.settle(1)[0]["state"] == "stored"


def test_a_spent_budget_keeps_turns_waiting_across_a_restart_until_it_is_raised(machine, provider):
    machine.configure(daily_token_budget=100)
    daemon = machine.daemon()
    for number in range(50):
        machine.log().turn(f"FACT Shard {number} = Owner {number}.")
    machine.settle(50)
    machine.stop(daemon)
    machine.daemon()
    assert "budget" in machine.run("retry", code=1).stderr
    status = machine.json("status")
    assert (status["turns"]["waiting"], len(provider.requests)) == (49, 1)
    assert status["tokens"]["cached"] == 64
    assert "daily_token_budget" in status["reasons"][0]["reason"]
    machine.run("config", "daily_token_budget=1000000")
    wait_for(lambda: len(machine.bodies()) == 50)


@pytest.mark.parametrize(
    "status",
    [Status(401, "bad key"), Status(503, "overloaded"), Status(429, "slow down", {"retry-after": "0.2"})],
    ids=str,
)
def test_a_failing_provider_is_not_hammered_and_recovers_unaided(machine, provider, status):
    provider.answer = lambda _: status
    machine.daemon()
    machine.log().turn("FACT Queue = RabbitMQ.")
    assert machine.settle(1)[0]["state"] == "waiting"
    machine.log().turn("FACT Cache = Redis.")
    machine.settle(2)
    assert status.message in machine.json("status")["last_error"]["message"]
    assert len(provider.requests) <= 12
    provider.answer = marked_facts
    wait_for(lambda: len(machine.bodies()) == 2)


def test_a_refused_connection_and_a_hang_recover_unaided(machine):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        port = reserved.getsockname()[1]
        machine.configure(base_url=f"http://127.0.0.1:{port}", model="m", timeout_seconds=0.5)
        machine.daemon(command=IMPATIENT)
        machine.log().turn("FACT Queue = RabbitMQ.")
        assert "cannot connect" in machine.settle(1)[0]["reason"]
    with Provider(port) as late:
        late.delay = 30
        wait_for(lambda: "no answer" in machine.turns()[0]["reason"])
        late.delay = 0
        wait_for(machine.bodies)


def test_without_a_key_turns_wait_and_go_once_dsh_has_one(machine, provider):
    del machine.env["DEEPSEEK_API_KEY"]
    machine.daemon()
    machine.log().turn("FACT Queue = RabbitMQ.")
    (turn,) = machine.settle(1)
    assert turn["state"] == "waiting"
    assert "DEEPSEEK_API_KEY" in turn["reason"]
    assert "through DSH" in turn["reason"]
    machine.write(machine.dsh / ".credentials.yaml", "version: 1\nrefs:\n  DEEPSEEK_API_KEY: stored-key-1\n")
    wait_for(machine.bodies)
    assert provider.requests[0].headers["authorization"] == "Bearer stored-key-1"


def test_held_turns_are_packed_and_go_out_when_the_session_is_idle(machine, provider):
    machine.configure(cooldown_turns=2, idle_seconds=600)
    machine.daemon()
    log = machine.log()
    for number in range(3):
        assert not provider.requests
        log.turn(f"Turn {number}.")
        wait_for(lambda: len(machine.turns()) == log.turns)
    machine.settle(3)
    machine.configure(distill_min_chars=1000, idle_seconds=600)
    log.turn("Short.")
    wait_for(lambda: len(machine.turns("--state", "queued")) == 1)
    assert len(provider.requests) == 1
    machine.configure(distill_min_chars=1000, idle_seconds=0.1)
    machine.settle(4)
    assert [request.user.count("<turn") for request in provider.requests] == [3, 1]


def test_ignored_projects_stay_unsent_through_a_bad_edit_and_after_they_are_no_longer_ignored(machine, provider):
    secret = machine.new_project("client")
    machine.configure(ignored_projects=["~/client"])
    daemon = machine.daemon()
    machine.write(machine.state / "config.toml", "ignored_projects = []\nmax_tokens = lots\n")
    ignored = machine.log(secret).turn("FACT Client = HUSH.")
    machine.log().move_to(secret).turn("FACT Visit = HUSH.")
    machine.log().turn("An ordinary turn.")
    wait_for(lambda: provider.requests and "line 2" in daemon.output.read_text())
    assert "line 2" in machine.run("status", code=1).stderr
    machine.configure()
    ignored.turn("FACT Later = Open.")
    wait_for(lambda: machine.bodies(secret))
    assert b"HUSH" not in machine.kept_bytes()
    assert "HUSH" not in str(provider.requests)


def test_a_question_from_while_it_was_off_does_not_go_along_with_a_later_turn(machine, provider):
    machine.configure(enabled=False)
    machine.daemon()
    log = machine.log().turn("Set up HUSH.", "Which format do you want?")
    machine.settle(1)
    machine.configure()
    log.turn("Fix the typo instead.")
    machine.settle(2)
    (request,) = provider.requests
    assert "HUSH" not in request.user


def test_with_auto_distill_off_turns_are_left_to_replay(machine, provider):
    machine.configure(auto_distill=False)
    machine.daemon()
    machine.log().turn("FACT Queue = RabbitMQ.")
    assert machine.settle(1)[0]["reason"] == "auto_distill was off"
    assert not provider.requests
    assert machine.json("--replay")["stored"] == 1


@pytest.mark.parametrize("answered_last", ["The queue is", "We queue with"])
def test_one_fact_from_two_sessions_at_once_is_one_entry_in_the_later_words(machine, provider, answered_last):
    both_asked = threading.Barrier(2, timeout=20)

    def answer(request):
        if request.purpose == "distill":
            both_asked.wait()
            if answered_last in request.user:
                wait_for(lambda: machine.events("distilled"))
        return marked_facts(request)

    provider.answer = answer
    machine.daemon()
    # Stated times, as two turns written in a row often share a millisecond, and then neither is the later.
    now = time.time_ns() // 10**6
    machine.log().turn("FACT Queue = The queue is RabbitMQ.", at=now)
    machine.log().turn("FACT Queue = We queue with RabbitMQ.", at=now + 1)
    machine.settle(2)
    assert machine.bodies() == {"queue": "We queue with RabbitMQ."}
    assert len(provider.calls("fuse")) == 1


def test_damaged_and_future_logs_are_named_and_the_rest_goes_on(machine):
    machine.daemon()
    future = machine.log(version=99).turn("FACT Future = Unknown.")
    damaged = machine.log().turn("FACT Before = One.")
    bad = bytearray(damaged.encode(damaged.records("FACT Lost = Two.")))
    bad[-1] ^= 0xFF
    damaged.append(bytes(bad))
    damaged.turn("FACT After = Three.")
    machine.settle(2)
    assert machine.bodies().keys() == {"before", "after"}
    status = machine.run("status").stdout
    assert str(future.path) in status
    assert str(damaged.path) in status


@pytest.mark.parametrize("damage", ["deleted while running", "overwritten while stopped"])
def test_a_lost_journal_is_rebuilt_without_paying_again_or_reviving_anything(machine, provider, damage):
    daemon = machine.daemon()
    log = machine.log()
    for count, text in enumerate(("Noise.", "FACT Queue = RabbitMQ.", "FACT Cache = Redis."), 1):
        log.turn(text)
        machine.settle(count)
    machine.run("forget", "cache")
    if damage == "deleted while running":
        for path in machine.state.glob("*.sqlite*"):
            path.unlink()
    else:
        machine.stop(daemon)
        for path in machine.state.glob("*.sqlite*"):
            path.write_bytes(b"not a database" * 500)
        machine.daemon()
    log.turn("FACT Search = Meilisearch.")
    wait_for(lambda: "search" in machine.bodies())
    machine.run("--replay")
    assert machine.bodies().keys() == {"queue", "search"}
    assert len(provider.requests) == 4


def test_the_index_follows_edits_by_hand_and_a_deleted_scope_stays_deleted(machine):
    machine.daemon()
    log = machine.log().turn("MINE Editor = Use Helix.\nFACT Queue = RabbitMQ.")
    machine.settle(1)
    machine.write(machine.dsh / "memory/shell.md", "Use fish.")
    wait_for(lambda: "shell" in (machine.dsh / "memory/_index.json").read_text())
    shutil.rmtree(machine.dsh / "memory-projects")
    log.turn("Noise.")
    machine.settle(2)
    machine.run("--replay")
    assert machine.bodies().keys() == {"editor", "shell"}
    assert not (machine.dsh / "memory-projects").exists()


def test_logs_are_polled_when_file_notification_fails(machine):
    program = (
        "import watchdog.observers, distilld.fronts.cli\n"
        "def exhausted(self): raise OSError('OS file watch limit reached')\n"
        "watchdog.observers.Observer.start = exhausted\n"
        "distilld.fronts.cli.main()"
    )
    log = machine.log()
    daemon = machine.daemon(command=(sys.executable, "-c", program))
    wait_for(lambda: "polling" in daemon.output.read_text())
    assert "max_user_watches" in machine.json("status")["problems"][0]
    log.turn("FACT Queue = RabbitMQ.")
    wait_for(machine.bodies)


def test_extra_session_roots_are_watched_as_soon_as_they_are_set(machine):
    machine.daemon()
    machine.configure(session_roots=["~/more"])
    Log(machine.home / "more", machine.project).turn("FACT Queue = RabbitMQ.")
    wait_for(machine.bodies)


def test_descriptors_do_not_grow_with_sessions(machine):
    daemon = psutil.Process(machine.daemon().pid)
    counts = []
    for total in (50, 400):
        while len(list((machine.dsh / "sessions").glob("*/*"))) < total:
            machine.log().turn("Stop.", reason="aborted")
        machine.settle(total)
        time.sleep(0.2)
        counts.append(daemon.num_fds())
    assert counts[1] <= counts[0] + 2


def test_it_tells_systemd_that_it_is_ready_alive_and_stopping(machine):
    with tempfile.TemporaryDirectory() as short, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(f"{short}/notify")
        listener.settimeout(20)
        daemon = machine.start(env={"NOTIFY_SOCKET": f"{short}/notify"})
        assert [listener.recv(64) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        machine.stop(daemon)
        assert b"STOPPING=1" in iter(lambda: listener.recv(64), None)
    assert all(json.loads(line)["timestamp"] for line in daemon.output.read_text().splitlines())


def test_a_nul_in_an_id_or_a_directory_does_no_harm(machine, provider):
    machine.daemon()
    machine.log(f"{machine.project}\0").turn("FACT Queue = RabbitMQ.", id="a\0b")
    assert machine.settle(1)[0]["state"] == "stored"
    assert len(provider.requests) == 1


def test_a_sessions_folder_that_is_a_link_or_is_made_anew_is_still_watched(machine):
    real = machine.home / "elsewhere"
    real.mkdir()
    machine.dsh.mkdir()
    (machine.dsh / "sessions").symlink_to(real)
    machine.daemon()
    for count in (1, 2, 3):
        machine.log().turn("Hello, world.")
        machine.settle(count)
        shutil.rmtree(real)
        real.mkdir()


@pytest.mark.windows
def test_a_stop_request_ends_it_while_a_job_waits_on_a_lock_and_a_stale_one_does_not(machine, provider, app):
    daemon = machine.daemon()
    with app.store.writing(app.place().private):
        machine.log().turn("FACT Queue = RabbitMQ.")
        wait_for(lambda: provider.requests)
        machine.log(machine.new_project("blog")).turn("Another project's turn goes on.")
        wait_for(lambda: len(provider.requests) == 2)
        app.home.stop_request.touch()
        assert daemon.wait(30) == 0
    machine.daemon()
    wait_for(machine.bodies)


@pytest.mark.windows
def test_sessions_are_indexed_in_the_background(machine, app):
    old = machine.log().turn("From before the first start.", id="old")
    machine.daemon()
    wait_for(lambda: app.sessions.openings(["old"]))
    old.turn("Live.", id="new")
    assert wait_for(lambda: app.sessions.openings(["new"])) == {"new": "Live."}


def test_appends_are_found_when_file_notification_silently_misses_them(machine):
    program = (
        "import distilld.dsh.watch, distilld.fronts.cli\n"
        "distilld.dsh.watch._Notifications.on_any_event = lambda *_: None\n"
        "distilld.fronts.cli.main()"
    )
    log = machine.log()
    machine.daemon(command=(sys.executable, "-c", program))
    for count in (1, 2):
        log.turn("Hello, world.")
        machine.settle(count)
