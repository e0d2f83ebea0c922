"""The event log on disk."""

import pytest

from distilld.events import log as event_log
from distilld.events.log import EventLog

pytestmark = pytest.mark.windows


@pytest.fixture
def log(tmp_path, monkeypatch):
    monkeypatch.setattr(event_log, "ROTATE_BYTES", 300)
    return EventLog(tmp_path / "events.jsonl")


def append(log):
    log.append("memory/purged", {"id": "change", "turn_ids": []}, durable=False)


def test_the_log_rotates_and_mends_a_torn_line(log, tmp_path):
    for _ in range(40):
        append(log)
        with open(log.path, "ab") as file:
            file.write(b'{"torn')
    numbers = [event["seq"] for event in log.read()]
    assert len(list(tmp_path.glob("events*"))) == 5
    assert numbers == list(range(numbers[0], 40))
    assert numbers[0] > 0


def test_a_file_that_is_held_open_costs_no_event(log):
    append(log)
    with open(log.path, "rb"):
        for _ in range(8):
            append(log)
    append(log)
    assert [event["seq"] for event in log.read()] == list(range(10))
