"""The page's server, over real HTTP on loopback."""

import json
import signal
import socket
import stat
import sys
import threading
from pathlib import Path

import pytest

from testbed.machine import wait_for
from testbed.marked import marked_facts
from testbed.provider import Status
from tests.fronts.web.served import SECRET, Served, note

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs signals or a shell script")


def test_without_the_token_or_from_another_host_or_origin_nothing_is_read_or_written(machine):
    ui = Served(machine)
    own = f"?token={ui.token}"
    added = json.dumps({"place": "user", "title": "A", "body": "B"})
    for path, body in (("/", None), ("/api/memories", None), ("/api/stream", None), ("/api/add", added)):
        refused = [
            ui.open(path, body),
            ui.open(f"{path}?token=%C3%A9", body),
            ui.open(path + own, body, host=f"elsewhere.example:{ui.port}"),
            ui.open(path + own, body, origin="http://127.0.0.1:1"),
            ui.open(path + own, body, origin="null"),
        ]
        assert [response.status for response in refused] == [403] * 5
    assert machine.bodies() == {}
    assert ui.open("/static/../index.html").status == 404
    page = ui.open(f"/{own}")
    assert page.status == 200
    assert b"<title>distilld" in page.read()
    assert "default-src 'none'" in page.headers["content-security-policy"]
    assert page.headers["referrer-policy"] == "no-referrer"
    assert "set-cookie" not in page.headers
    assert Served(machine).token != ui.token


@posix_only
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_stops_it_cleanly_with_an_event_stream_open(machine, number):
    ui = Served(machine)
    stream = ui.open(f"/api/stream?token={ui.token}")
    assert stream.readline().startswith(b"retry")
    ui.process.send_signal(number)
    assert ui.process.wait(15) == 0
    assert ui.process.output.read_text() == ""


@posix_only
def test_a_retry_that_the_model_never_answers_does_not_hold_up_stopping(machine, provider):
    provider.answer = lambda _: Status(401)
    machine.log().turn("FACT Port = 8080.")
    machine.run("--replay", code=1)
    ui, asked, released = Served(machine), threading.Event(), threading.Event()
    provider.answer = lambda request: (asked.set(), released.wait(60), marked_facts(request))[-1]
    threading.Thread(target=ui.post, args=["retry", 400]).start()
    assert asked.wait(30)
    machine.stop(ui.process)
    released.set()
    assert ui.process.output.read_text() == ""


@posix_only
def test_the_browser_is_given_a_private_file_and_not_the_token(machine):
    record = machine.folder / "opened"
    browser = machine.write(machine.folder / "browser", f'#!/bin/sh\necho "$@" > {record}\n')
    browser.chmod(0o700)
    ui = Served(machine, (), {"BROWSER": str(browser)})
    given = wait_for(lambda: record.exists() and record.read_text().strip())
    doorway = Path(given.removeprefix("file://"))
    assert ui.token not in given
    assert ui.url in doorway.read_text()
    assert stat.S_IMODE(doorway.stat().st_mode) == 0o600
    machine.stop(ui.process)
    assert not doorway.exists()


def test_a_port_in_use_is_explained(machine):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in machine.run("ui", "--no-open", "--port", taken.getsockname()[1], code=1).stderr


def test_bad_requests_are_refused_with_a_reason(machine):
    note(machine, "port", "8080.")
    ui = Served(machine)
    scope_id = ui.seen("port")["scope_id"]
    assert "no memory" in ui.get("memory", 404, scope_id=scope_id, name="../config")["error"]
    assert "no memory" in ui.get("memory", 404, scope_id="..", name="port")["error"]
    assert "limit" in ui.get("memories", 400, limit=-1)["error"]
    assert "title" in ui.post("add", 400, place="user", title=[], body="text")["error"]
    assert "add" in ui.post("configure", 400, changes={"ignored_projects": {"add": 1}})["error"]
    assert "site" in ui.post("retry", 400, site=1)["error"]
    assert ui.open(f"/api/add?token={ui.token}", "[1").status == 400
    assert ui.get("memories", query='" OR * NEAR(')["memories"] == []


def test_a_hand_written_secret_is_neither_shown_nor_overwritten_by_its_mask(machine):
    file = machine.write(machine.dsh / "memory" / "deploy.md", f"Deploy with {SECRET} today.")
    ui = Served(machine)
    seen = ui.seen("deploy")
    where = {"scope_id": seen["scope_id"], "name": "deploy"}
    shown = ui.get("memory", **where)
    assert shown["hides_secret"]
    assert shown["body"] == "Deploy with [REDACTED] today."
    fields = {"memory": seen, "title": "Deploy"}
    assert "would replace a secret" in ui.post("edit", 400, **fields, body=shown["body"] + " Or not.")["error"]
    assert SECRET in file.read_text()
    ui.post("edit", **fields, body="Deploy with the key in the vault.")
    assert SECRET not in json.dumps([shown, ui.get("story", **where), ui.get("memories"), ui.get("events")])


def test_a_key_is_never_shown_written_back_masked_or_carried_to_another_endpoint(machine, provider):
    machine.configure(base_url=provider.url, model="m", api_key=SECRET)
    ui, config = Served(machine), machine.state / "config.toml"
    assert SECRET not in json.dumps([ui.get("settings"), ui.get("overview")])
    for name, masked in (("api_key", "[REDACTED]"), ("base_url", "http://me:[REDACTED]@127.0.0.1/")):
        assert "stands for a secret" in ui.post("configure", 400, changes={name: masked})["error"]
    assert ui.post("configure", changes={"model": "n"})["remarks"] == []
    assert SECRET in config.read_text()
    assert (
        "old key was removed" in ui.post("configure", changes={"baseUrl": f"http://127.0.0.1:{ui.port}"})["remarks"][0]
    )
    assert SECRET not in config.read_text()
    ui = Served(machine, env={"DISTILLD_API_KEY": SECRET})
    assert "DISTILLD_API_KEY" in ui.post("configure", 400, changes={"base_url": provider.url})["error"]


def test_lists_page_across_scopes_and_search_keeps_to_the_filters(machine):
    for number in range(60):
        category = "lesson" if number == 0 else "fact"
        text = f"---\ncategory: {category}\nsaid: 2026-01-01T00:{number:02}\n---\nNote {number} on caching."
        machine.write((machine.dsh if number % 2 else machine.project / ".dsh") / "memory" / f"note-{number}.md", text)
    ui = Served(machine)
    first = ui.get("memories", limit=3)
    assert [row["slug"] for row in first["memories"]] == ["note-59", "note-58", "note-57"]
    assert first["more"]
    assert [row["slug"] for row in ui.get("memories", query="cach", category="lesson")["memories"]] == ["note-0"]
    assert len(ui.get("memories", query="cach", place="user")["memories"]) == 30
    assert "distilld share" in ui.post("forget", 400, memories=[ui.seen("note-58")])["error"]
    ui.post("forget", memories=[ui.seen("note-59")])
    assert [row["slug"] for row in ui.get("memories", query="cach", shelf="removed")["memories"]] == ["note-59"]


def test_a_shared_entrys_story_reaches_back_before_it_was_shared(machine):
    for command in (["save", "Port", "8080"], ["save", "Port", "9090"], ["share"]):
        machine.run(*command)
    ui = Served(machine)
    (row,) = ui.get("memories")["memories"]
    where = {"scope_id": row["scope_id"], "name": row["uid"]}
    told = [version["body"] for version in ui.get("story", **where)["versions"]]
    assert told[0] == "8080"
    assert told == [version["body"] for version in machine.json("history", "port")]
    ui.post("revert", memory=ui.seen("port"), number=1)
    assert machine.bodies() == {row["slug"]: "8080"}


def test_forgetting_twice_is_no_fault_but_forgetting_what_has_changed_is(machine):
    note(machine, "port", "8080.")
    note(machine, "queue", "RabbitMQ.")
    ui = Served(machine)
    port, queue = ui.seen("port"), ui.seen("queue")
    note(machine, "queue", "Kafka, now.")
    ui.post("forget", 409, memories=[port, queue])
    assert len(machine.bodies()) == 2
    for _ in range(2):
        ui.post("forget", memories=[port])
    assert machine.bodies() == {"queue": "Kafka, now."}
