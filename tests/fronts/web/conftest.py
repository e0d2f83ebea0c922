import os
import shutil
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.fronts.web.served import Served

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-pings"]
FLAGS += ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("install Chromium, or name it in CHROMIUM")
    with sync_playwright() as playwright:
        is_root = sys.platform != "win32" and os.geteuid() == 0
        yield playwright.chromium.launch(executable_path=path, args=FLAGS, chromium_sandbox=not is_root)


@pytest.fixture
def visit(browser, machine):
    """Opens the page. A script error, a breach of the content policy or a server error fails the test."""
    errors, opened = [], []

    def visit(view="", arguments=(), **options):
        ui, page = Served(machine, ("--no-open", *arguments)), browser.new_page(**{"locale": "en-US"} | options)
        opened.append((ui, page))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
        page.goto(f"{ui.url}#{view}")
        page.ui = ui
        return page

    yield visit
    for ui, page in opened:
        page.close()
        assert not errors
        assert ui.process.output.read_text() == ""
