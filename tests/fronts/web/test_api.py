"""The page's server, over real HTTP on loopback."""

import http.client
import json
import re
import signal
import socket
import stat
import subprocess
import threading
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest

import distilld.fronts.web
from distilld.config.settings import Settings
from distilld.fronts.web.markup import tree
from testbed.machine import wait_for
from testbed.marked import marked_facts
from testbed.provider import Status

SECRET = "sk-" + "a1B2c3D4" * 4


class Served:
    """A running `distilld ui`."""

    def __init__(self, machine, arguments=("--no-open",), env=None):
        self.process = machine.start("ui", *arguments, env=env, stdout=subprocess.PIPE)
        with self.process.stdout as output:
            self.url = output.readline().decode().strip()
        assert self.url.startswith("http://127.0.0.1:"), self.process.output.read_text()
        self.port, self.token = urlsplit(self.url).port, self.url.partition("token=")[2]

    def open(self, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        connection.request("GET" if body is None else "POST", path, body, {"connection": "close", **headers})
        return connection.getresponse()

    def _call(self, path, body, status):
        with self.open(path, body, authorization=f"Bearer {self.token}") as response:
            answer = json.load(response)
        assert response.status == status, answer
        return answer

    def get(self, name, status=200, **fields):
        return self._call(f"/api/{name}?{urlencode(fields)}", None, status)

    def post(self, name, status=200, **fields):
        return self._call(f"/api/{name}", json.dumps(fields), status)

    def seen(self, slug):
        (row,) = (row for row in self.get("memories")["memories"] if row["slug"] == slug)
        return {key: row[key] for key in ("scope_id", "slug", "version")}


def test_without_the_token_or_from_another_host_or_origin_nothing_is_read_or_written(machine):
    ui = Served(machine)
    own = f"?token={ui.token}"
    note = json.dumps({"scope_id": ui.get("overview")["places"][0]["scope_id"], "title": "A", "body": "B"})
    for path, body in (("/", None), ("/api/memories", None), ("/api/stream", None), ("/api/add", note)):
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
    assert page.status == 200 and b"<title>distilld" in page.read()
    assert "default-src 'none'" in page.headers["content-security-policy"]
    assert page.headers["referrer-policy"] == "no-referrer" and "set-cookie" not in page.headers
    assert Served(machine).token != ui.token


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_stops_it_cleanly_with_an_event_stream_open(machine, number):
    ui = Served(machine)
    stream = ui.open(f"/api/stream?token={ui.token}")
    assert stream.readline().startswith(b"retry")
    ui.process.send_signal(number)
    assert ui.process.wait(15) == 0 and ui.process.output.read_text() == ""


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


def test_the_browser_is_given_a_private_file_and_not_the_token(machine):
    record = machine.folder / "opened"
    browser = machine.write(machine.folder / "browser", f'#!/bin/sh\necho "$@" > {record}\n')
    browser.chmod(0o700)
    ui = Served(machine, (), {"BROWSER": str(browser)})
    given = wait_for(lambda: record.exists() and record.read_text().strip())
    doorway = Path(given.removeprefix("file://"))
    assert ui.token not in given and ui.url in doorway.read_text() and stat.S_IMODE(doorway.stat().st_mode) == 0o600
    machine.stop(ui.process)
    assert not doorway.exists()


def test_a_port_in_use_is_explained(machine):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in machine.run("ui", "--no-open", "--port", taken.getsockname()[1], code=1).stderr


def test_bad_requests_are_refused_with_a_reason(machine):
    ui = Served(machine)
    scope_id = ui.get("overview")["places"][0]["scope_id"]
    assert "not a slug" in ui.get("memory", 400, scope_id=scope_id, slug="../config")["error"]
    assert "no memory" in ui.get("memory", 404, scope_id="..", slug="port")["error"]
    assert "limit" in ui.get("memories", 400, limit=-1)["error"]
    assert "title" in ui.post("add", 400, scope_id=scope_id, title=[], body="text")["error"]
    assert "site" in ui.post("retry", 400, site=1)["error"]
    assert ui.open(f"/api/add?token={ui.token}", "[1").status == 400
    assert ui.get("memories", query='" OR * NEAR(')["memories"] == []


def test_a_hand_written_secret_is_neither_shown_nor_overwritten_by_its_mask(machine):
    file = machine.write(machine.dsh / "memory" / "deploy.md", f"Deploy with {SECRET} today.")
    ui = Served(machine)
    seen = ui.seen("deploy")
    where = {"scope_id": seen["scope_id"], "slug": "deploy"}
    shown = ui.get("memory", **where)
    assert shown["hides_secret"] and shown["body"] == "Deploy with [REDACTED] today."
    fields = seen | {"title": "Deploy", "category": "fact"}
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
    assert not ui.post("configure", changes={"model": "n"})["key_dropped"] and SECRET in config.read_text()
    assert ui.post("configure", changes={"baseUrl": f"http://127.0.0.1:{ui.port}"})["key_dropped"]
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
    assert [row["slug"] for row in first["memories"]] == ["note-59", "note-58", "note-57"] and first["more"]
    assert [row["slug"] for row in ui.get("memories", query="cach", category="lesson")["memories"]] == ["note-0"]
    assert len(ui.get("memories", query="cach", place="user")["memories"]) == 30
    assert "distilld share" in ui.post("forget", 400, **ui.seen("note-58"))["error"]
    ui.post("forget", **ui.seen("note-59"))
    assert [row["slug"] for row in ui.get("memories", query="cach", shelf="removed")["memories"]] == ["note-59"]


def test_a_shared_entrys_story_reaches_back_before_it_was_shared(machine):
    for command in (["save", "Port", "8080"], ["save", "Port", "9090"], ["share"]):
        machine.run(*command)
    ui = Served(machine)
    (row,) = ui.get("memories")["memories"]
    where = {"scope_id": row["scope_id"], "slug": row["slug"]}
    told = [version["body"] for version in ui.get("story", **where)["versions"]]
    assert told[0] == "8080" and told == [version["body"] for version in machine.json("history", "port")]
    ui.post("restore", **where, number=1)
    assert machine.bodies() == {row["slug"]: "8080"}


def test_markdown_of_any_depth_keeps_its_text():
    for text in ("> " * 15 + "deep", "*a " * 3000 + "deep" + " a*" * 3000, "1. deep\n\n   ---\n\n| a |\n|--:|\n| b |"):
        assert "deep" in json.dumps(tree(text))


def test_every_text_of_the_page_and_every_setting_has_a_chinese_translation():
    static = Path(distilld.fronts.web.__file__).with_name("static")
    texts = {text for file in static.glob("*.js") for text in re.findall(r'\bt\(\s*"([^"]+)"', file.read_text())}
    texts |= {field.description for field in Settings.model_fields.values()}
    keys = re.findall(r"""(?m)^  (["']?)(.+?)\1:\s+\"""", (static / "chinese.js").read_text())
    assert texts - {key for _, key in keys} == set()
