"""A real server with a very small model. docs/development.md says how to start one."""

import os
from pathlib import Path

import pytest

URL = os.environ.get("DISTILLD_TEST_MODEL_URL")
MODEL = os.environ.get("DISTILLD_TEST_MODEL", "HuggingFaceTB/SmolLM2-135M-Instruct")


@pytest.mark.skipif(not URL, reason="set DISTILLD_TEST_MODEL_URL to run it")
def test_requests_are_accepted_and_poor_replies_do_no_harm(machine):
    machine.configure(base_url=URL, model=MODEL, max_tokens=120, concurrency=1, timeout_seconds=300)
    report = machine.json("--replay", Path(__file__).parents[2] / "examples/sessions", code=None)
    assert report["stored"] + report["nothing"] + report["failed"] == report["eligible"] == 6
    assert not any("HTTP" in reason for reason in report["reasons"])
    distills = [call for call in machine.events("distill-call") if call["data"]["purpose"] == "distill"]
    assert 2 <= len(distills) <= 3 * report["eligible"]
    assert all(call["data"]["output"] for call in distills)
    for entry in machine.json("list", "--everywhere"):
        assert entry["title"]
        assert entry["body"]
    assert not machine.json("status")["problems"]
    machine.run("events", "--check")
