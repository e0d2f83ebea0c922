"""A running `distilld ui`, and the steps that tests of its page share."""

import http.client
import json
import subprocess
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import expect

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

    def get(self, name, status=200, /, **fields):
        return self._call(f"/api/{name}?{urlencode(fields)}", None, status)

    def post(self, name, status=200, /, **fields):
        return self._call(f"/api/{name}", json.dumps(fields), status)

    def seen(self, slug):
        (row,) = (row for row in self.get("memories")["memories"] if row["slug"] == slug)
        return {key: row[key] for key in ("scope_id", "uid", "version")}


def note(machine, name, text, folder=None, **fields):
    """A memory, as a file: far cheaper than `distilld save`."""
    front = "".join(f"{key}: {value}\n" for key, value in ({"title": name} | fields).items())
    return machine.write((folder or machine.dsh / "memory") / f"{name}.md", f"---\n{front}---\n{text}")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def choose(page, title):
    page.locator(".row", has_text=title).first.click()
    expect(page.locator(".detail h2")).to_have_text(title)


def write(page, text, title=None):
    if title:
        page.get_by_label("Title").fill(title)
    page.get_by_label("Text (Markdown)").fill(text)
    press(page, "Save")


def hold(page, name):
    """Keeps these requests back, as a slow server would. Returns a function that lets them through."""
    held = []
    is_holding = True

    def release():
        nonlocal is_holding
        is_holding = False
        for route in held:
            route.continue_()

    page.route(f"**/api/{name}?*", lambda route: held.append(route) if is_holding else route.continue_())
    return release
