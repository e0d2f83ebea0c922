"""Exactly once: across crashes, full disks and writers that compete."""

import itertools
import json
import os
import random
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing

import pytest

from testbed.machine import Machine, wait_for
from testbed.saboteur import Saboteur


@pytest.fixture
def saboteur():
    if not hasattr(os, "fork"):
        pytest.skip("it takes fork to run this many commands quickly")
    with closing(Saboteur()) as saboteur:
        yield saboteur


def assert_consistent(machine):
    for index in machine.dsh.glob("memory*/**/_index.json"):
        on_disk = {path.stem for path in index.parent.glob("*.md")} - {"MEMORY"}
        assert json.loads(index.read_text())["entries"].keys() == on_disk
    assert [event["seq"] for event in machine.events()] == list(range(len(machine.events())))


@pytest.mark.parametrize("fault", ["crash", "full disk"])
def test_a_fault_at_any_durable_step_loses_and_doubles_nothing(tmp_path, provider, saboteur, fault):
    for step in itertools.count(1):
        machine = Machine(tmp_path / str(step), provider)
        provider.requests.clear()
        machine.log().turn("FACT Port = 8080.", at=1000).turn("FACT Port = 9090.", at=2000)
        first = saboteur.run(machine, "--replay", fault=fault, step=step)
        assert "Traceback" not in first.stderr, first.stderr
        for index in machine.dsh.glob("memory*/**/_index.json"):
            json.loads(index.read_text())
        second = saboteur.run(machine, "--replay")
        assert (second.returncode, second.stderr) == (0, ""), step
        versions = json.loads(saboteur.run(machine, "history", "port", "--json").stdout)
        assert [version["body"] for version in versions] == ["8080.", "9090."], step
        assert [event["data"]["action"] for event in machine.events("distilled")] == ["created", "fused"], step
        assert len(provider.requests) <= 3, step
        assert not list(machine.dsh.rglob("*.tmp")), step
        assert len(list(machine.dsh.glob("memory-projects/*/port*.md"))) == 1
        assert_consistent(machine)
        if "SABOTAGED" not in first.stderr:
            break
    assert step > 20


@pytest.mark.windows
def test_random_kills_of_the_daemon_lose_and_double_nothing(machine, provider):
    """DISTILLD_TEST_KILLS=200 makes it the long run."""
    kills, chance = int(os.environ.get("DISTILLD_TEST_KILLS", 8)), random.Random(7)
    machine.configure(max_entries=100_000, concurrency=2)
    provider.delay = 0.01
    logs, facts = [machine.log() for _ in range(3)], 0
    # Apart from the shards' numbers, as each note that holds a replaced value rightly costs one more call.
    start = 1_000_000
    for _ in range(kills):
        daemon = machine.daemon()
        for log in logs:
            facts += 1
            log.turn(f"FACT Shard {facts} = Team {facts}.\nFACT Counter {log.session} = At {start + facts}.")
        time.sleep(chance.uniform(0, 0.3))
        daemon.kill()
        daemon.wait()
    daemon = machine.daemon()
    wait_for(lambda: len(machine.turns("--state", "stored")) == facts, 120)
    machine.stop(daemon)
    counters = [f"At {start + facts - back}." for back in range(3)]
    assert sorted(machine.bodies().values()) == sorted([*counters, *(f"Team {n + 1}." for n in range(facts))])
    writes = Counter(event["data"]["slug"] for event in machine.events("distilled"))
    files = Counter(path.name.partition(".")[0] for path in machine.dsh.glob("memory-projects/**/*.md"))
    assert writes == files - Counter(["MEMORY"])
    assert len(provider.requests) - len(machine.events("distill-call")) <= 2 * kills
    assert len(provider.requests) <= 2 * facts + 2 * kills
    assert_consistent(machine)


def test_the_daemon_a_replay_two_bridges_and_the_command_line_lose_no_update(machine, provider):
    provider.delay = 0.05
    machine.daemon()
    bridge = (sys.executable, "-m", "distilld.bridge")
    bridges = [machine.start(machine.dsh, command=bridge, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in "ab"]
    for number in range(20):
        machine.log().turn(f"FACT Shard {number} = Team {number}.")
    others = [machine.start("--replay"), *(machine.start("save", f"Note {n}", f"Text {n}.") for n in range(4))]
    for number, child in itertools.product(range(15), bridges):
        arguments = {"topic": "Diary", "content": f"<{child.pid}-{number}>"}
        params = {"cwd": str(machine.project), "name": "memory_write_topic", "args": arguments}
        child.stdin.write(json.dumps({"id": number, "method": "call", "params": params}).encode() + b"\n")
        child.stdin.flush()
    assert all("result" in json.loads(child.stdout.readline()) for child in bridges for _ in range(15))
    assert [process.wait(60) for process in others] == [0] * 5
    machine.settle(20)
    bodies = machine.bodies()
    assert len(bodies) == 25
    assert len(set(bodies["diary"].split())) == 30
    assert sum(request.user.count("<turn ") for request in provider.calls("distill")) == 20
    assert len(machine.events("distilled")) == 54
    assert_consistent(machine)


def test_a_folder_that_cannot_be_written_makes_turns_wait_without_paying_again(machine, provider):
    # A file in the folder's place stops root too, which permissions would not.
    obstacle = machine.write(machine.dsh / "memory-projects", "")
    machine.log().turn("FACT Queue = RabbitMQ.")
    assert machine.json("--replay", code=1)["waiting"] == 1
    obstacle.unlink()
    assert machine.json("--replay")["stored"] == 1
    assert len(provider.requests) == 1


@pytest.mark.parametrize("content", ["", "{", "[]", '{"distilld":1,"entries":{"ghost":{}}}'])
def test_a_corrupt_index_is_rebuilt_from_the_files(machine, content):
    machine.run("save", "Editor", "Use Helix.", "--scope", "user")
    machine.write(machine.dsh / "memory/_index.json", content)
    machine.write(machine.dsh / "memory/.distilld-abc.tmp", "Half written")
    assert machine.bodies() == {"editor": "Use Helix."}
    assert_consistent(machine)
