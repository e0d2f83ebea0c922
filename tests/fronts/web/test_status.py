"""The page says what is so, as it changes."""

import sys
import threading

import pytest
from playwright.sync_api import expect

from testbed.machine import wait_for
from tests.fronts.web.served import press

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it stops processes by signal")


def test_a_daemon_or_a_server_that_stops_is_shown_without_a_reload(machine, visit):
    daemon = machine.daemon()
    page = visit("activity")
    expect(page.locator(".daemon")).to_have_text("Daemon running")
    expect(page.locator(".connection")).to_have_text("Live")
    daemon.kill()
    expect(page.locator(".daemon")).to_have_text("Daemon not running")
    machine.stop(page.ui.process)
    expect(page.locator(".connection")).to_have_text("Not connected")
    expect(page.locator(".daemon")).to_have_text("Not connected")


def test_calls_that_time_out_show_as_they_do_in_status(machine, provider, visit):
    released = threading.Event()
    provider.answer = lambda _: released.wait(60) and "{}"
    machine.configure(timeout_seconds=0.3)
    daemon = machine.daemon()
    page = visit("activity")
    expect(page.locator("main")).to_contain_text("Today: 0 of")
    machine.log().turn("FACT Port = 8080.")
    expect(page.locator("main")).to_contain_text("Last error")
    machine.stop(daemon)
    released.set()
    status = machine.json("status")
    assert status["tokens"]["budgeted"] > 0
    expect(page.locator("main")).to_contain_text(f"Today: {status['tokens']['budgeted']:,} of")
    expect(page.locator("main")).to_contain_text(status["last_error"]["message"])


def test_a_turn_that_was_skipped_while_auto_distill_was_off_is_distilled_from_its_row(machine, visit):
    machine.configure(auto_distill=False)
    machine.daemon()
    page = visit("activity")
    machine.log().turn("FACT Port = 8080.")
    expect(page.locator(".turns li .opening")).to_have_text("FACT Port = 8080.")
    press(page, "Distil")
    expect(page.locator(".turns li .badge")).to_have_text("stored")
    assert machine.bodies() == {"port": "8080."}


def test_a_turn_in_the_real_dsh_appears_as_a_memory_that_leads_to_its_conversation(machine, visit):
    machine.daemon()
    page = visit()
    expect(page.locator(".detail")).to_contain_text("Work in DSH as usual")

    def converse():
        with machine.harness() as dsh:
            dsh.run("FACT Queue = RabbitMQ.")

    # DSH's client has an event loop of its own, and this thread has the browser's.
    thread = threading.Thread(target=converse)
    thread.start()
    wait_for(lambda: not thread.is_alive())
    page.locator(".row", has_text="Queue").click()
    page.locator(".story").get_by_role("link", name="FACT Queue = RabbitMQ.").click()
    expect(page.locator(".turn .human")).to_have_text("FACT Queue = RabbitMQ.")
    page.locator(".turn").get_by_role("link", name="Queue").click()
    expect(page.locator(".detail h2")).to_have_text("Queue")
