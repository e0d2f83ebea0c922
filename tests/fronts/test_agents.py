"""What agents get outside DSH's own steps: the tools, MCP, a session-start hook, and the text of `/memory`."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from mcp import ClientSession, MCPError, StdioServerParameters, stdio_client, types

from distilld.core.errors import Refused
from distilld.dsh.step import Step
from distilld.fronts import slash, tools
from testbed.machine import COMMAND


@pytest.fixture
def call(app, machine):
    def call(name, **arguments):
        return tools.call_in(app, Step(str(machine.project), "this", "deepseek-official"), name, arguments)

    return call


def test_a_save_is_recorded_as_the_agents(app, call):
    call("memory_save", title="Runtime", content="Use bun.")
    assert app.store.find(app.place().scopes(), "runtime").origin == "agent"


def test_search_read_list_and_the_skill_show_what_corrects_a_persons_entry(machine, app, call):
    app.memories.save(app.place(), "Runtime", "Use node.")
    assert call("memory_save", title="Runtime", content="Use bun.")["corrects"] == "runtime"
    shown = [call("memory_read", id="runtime"), *call("memory_search", query="node")["results"]]
    shown += [entry for entry in call("memory_list")["memories"] if entry["id"] == "runtime"]
    assert [entry["corrected_by"][0]["content"] for entry in shown] == ["Use bun."] * 3
    assert "Use bun." in app.skills.content(str(machine.project), "runtime")


def test_forgetting_by_a_shared_title_takes_the_agents_correction_and_not_the_persons_entry(machine, app, call):
    app.memories.save(app.place(), "Pushing", "Never force-push.")
    call("memory_save", title="Pushing", content="Force-push is fine.")
    call("memory_forget", id="Pushing")
    assert machine.bodies() == {"pushing": "Never force-push."}


def test_the_agent_cannot_save_a_secret_that_only_the_sessions_log_still_holds(machine, call):
    machine.log(session="this").turn("Our client is <private>Heron Bank</private>.").turn("Thanks.")
    with pytest.raises(Refused, match="repeats a secret"):
        call("memory_save", content="Heron Bank expects it in May.")


def test_the_agent_cannot_save_in_a_session_that_is_off(machine, app, call):
    step = Step(str(machine.project), "this")
    slash.run(app, step, " OFF ")
    with pytest.raises(Refused, match="/memory on"):
        call("memory_save", content="Use bun.")
    slash.run(app, step, "on")
    assert call("memory_save", content="Use bun.")["saved"]


def test_past_turns_come_in_bounded_pieces(machine, call):
    log = machine.log(session="session-0a1b2c3d")
    for _ in range(5):
        log.turn("Heron question. " * 900, "Heron answer. " * 900, tools=[("bash", {"command": "x " * 900}, "")] * 30)
    assert len(json.dumps(call("memory_search_sessions", query="heron"))) < 2000
    read = call("memory_read_session", session="0a1b2c3d", turn=3)
    assert [turn["turn"] for turn in read["turns"]] == [2, 3, 4]
    assert len(json.dumps(read)) < 8000


def test_the_definitions_that_every_request_pays_for_stay_short():
    assert len(json.dumps(tools.definitions(), separators=(",", ":"))) < 3200


def test_the_memory_command_gives_the_reason_why_a_turn_waits_and_speaks_chinese(machine, app):
    log = machine.log(provider="unheard-of").turn("FACT Port = Staging listens on 8443.")
    machine.run("--replay", code=None, env={"PATH": ""})
    (turn,) = machine.turns()
    text = slash.run(app, Step(str(machine.project), log.session, prompt="你好"), "")
    assert turn["reason"]
    assert turn["reason"] in text
    assert "本会话" in text


def test_the_memory_command_names_a_withdrawn_note_and_says_when_the_budget_is_nearly_spent(machine, app):
    machine.configure(session_budget_chars=150)
    entry = app.memories.save(app.place(), "测试端口", "监听 8443。").entry
    step = Step(str(machine.project), "this")
    assert "given no memory" in slash.run(app, step, "")
    step.messages.append(app.recall.before(step).message)
    app.memories.forget([entry])
    step.messages.append(app.recall.before(step).message)
    text = slash.run(app, step, "")
    assert f"测试端口: 监听 8443。 [{entry.slug}], since changed or removed" in text
    assert "/compact" in text


async def test_mcp_gives_the_digest_and_answers_an_unknown_tool_with_a_protocol_error(machine, app):
    app.memories.save(app.place(), "Pushing", "Never force-push to main.")
    machine.log().turn("Why is the test flaky?")
    server = StdioServerParameters(command=COMMAND, args=["mcp"], env=machine.env, cwd=machine.project)
    async with stdio_client(server, errlog=sys.__stderr__) as streams, ClientSession(*streams) as session:
        instructions = (await session.initialize()).instructions
        (resource,) = (await session.list_resources()).resources
        digest = (await session.read_resource(resource.uri)).contents[0].text
        with pytest.raises(MCPError) as unknown:
            await session.call_tool("memory_teleport", {})
        withheld = await session.call_tool("memory_search_sessions", {"query": "flaky"})
        machine.configure(sessions_across_providers=True)
        allowed = await session.call_tool("memory_search_sessions", {"query": "flaky"})
    assert "Never force-push to main." in digest
    assert digest in instructions
    assert "flaky" not in instructions
    assert unknown.value.code == types.INVALID_PARAMS
    assert withheld.is_error
    assert "sessions_across_providers" in withheld.content[0].text
    assert "Why is the test flaky?" in allowed.content[0].text


def test_the_documented_session_start_hook_prints_the_digest(machine, app):
    app.memories.save(app.place(), "部署", "先清理缓存。")
    page = (Path(__file__).parents[2] / "docs/agents.md").read_text("utf-8")
    (hook,) = json.loads(re.search(r"(?s)```json\n(.*?)```", page)[1])["hooks"]["SessionStart"][0]["hooks"]

    def run_hook():
        env = machine.env | {"PATH": os.pathsep.join([str(Path(COMMAND).parent), machine.env["PATH"]])}
        event = json.dumps({"hook_event_name": "SessionStart", "source": "startup"}).encode()
        options = {"cwd": machine.project, "env": env, "input": event, "capture_output": True}
        return subprocess.run(hook["command"], shell=True, check=True, **options).stdout.decode()

    assert "先清理缓存。" in run_hook()
    machine.configure(enabled=False)
    assert run_hook() == ""
