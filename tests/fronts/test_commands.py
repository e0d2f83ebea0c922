"""The commands that read and change memories, the Python API and the MCP server."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from mcp import ClientSession, StdioServerParameters, stdio_client

from distilld import Memory, NotFound, Refused
from distilld.dsh.step import Step
from distilld.events import log as event_log
from distilld.fronts import tools
from distilld.recall import digest
from testbed.machine import COMMAND, wait_for


def editor(code):
    return {"EDITOR": f'{sys.executable} -c "import sys,pathlib; p=pathlib.Path(sys.argv[1]); t=p.read_text(); {code}"'}


def test_save_edit_forget_restore_and_prune(machine):
    machine.run("save", "Port", input="Use 8080.\r\n")
    machine.run("edit", "port", env=editor("p.write_text(t.replace('8080','9090'))"))
    assert "Use 9090." in machine.run("show", "port").stdout
    machine.run("forget", "port")
    assert not machine.bodies() and len(machine.json("history")) == 2
    machine.run("restore", "port", 1)
    assert machine.bodies() == {"port": "Use 8080."}
    assert "Deleted 0" in machine.run("history", "--prune").stdout
    machine.run("history", "--prune", "--older-than", "0s", "--keep", 1)
    assert [version["body"] for version in machine.json("history", "port")] == ["Use 9090.", "Use 8080."]


def test_an_edit_that_is_refused_is_kept(machine):
    machine.run("save", "Port", "Use 8080.")
    meanwhile = f"import subprocess; subprocess.run(['{COMMAND}','save','Port','Use 1.']); p.write_text(t+'MY WORK')"
    assert "kept in" in machine.run("edit", "port", env=editor(meanwhile), code=1).stderr
    assert machine.bodies() == {"port": "Use 1."} and b"MY WORK" in machine.kept_bytes()


@pytest.mark.parametrize("shared", [False, True])
def test_purge_leaves_no_trace_and_no_replay_revives_it(machine, app, shared):
    log = machine.log().turn("FACT Zebra plan = Quokka one.\nFACT Queue = RabbitMQ.")
    machine.run("--replay")
    log.turn("FACT Zebra plan = Quokka two.")
    machine.run("--replay")
    digest.record(app, digest.recall(app, str(machine.project), Step()), "session")
    machine.run("search", "quokka", "--all")
    if shared:
        machine.run("share")
    machine.run("forget", "zebra-plan", "--purge")
    machine.run("--replay", "--redo")
    kept = machine.kept_bytes().lower()
    assert b"quokka" not in kept and b"zebra" not in kept
    assert list(machine.bodies().values()) == ["RabbitMQ."]
    machine.run("events", "--check")


@pytest.mark.parametrize("fate", ["repeated", "renamed", "renamed after a change", "deleted"])
def test_purge_follows_repeats_and_what_was_done_to_the_file_by_hand(machine, fate):
    machine.log().turn("FACT Zebra = The quokka plan is on.\nFACT Queue = RabbitMQ.")
    machine.run("--replay")
    again = {"repeated": "FACT Other = The quokka plan is on.", "renamed after a change": "FACT Zebra = Quokka two."}
    machine.log().turn(again.get(fate, "Noise."))
    machine.run("--replay")
    (file,) = machine.dsh.glob("memory-projects/*/zebra.md")
    if fate == "deleted":
        file.unlink()
    elif fate != "repeated":
        file = file.rename(file.with_name("plan.md"))
    machine.run("forget", file.stem, "--purge")
    machine.run("--replay", "--redo")
    kept = machine.kept_bytes().lower()
    assert b"quokka" not in kept and b"zebra" not in kept and machine.bodies() == {"queue": "RabbitMQ."}


def test_purge_spares_another_projects_entry_of_the_same_name_and_its_waiting_update(machine):
    blog = machine.new_project("blog")
    log = machine.log(blog).turn("FACT Tool = The blog uses npm.", at=1000)
    machine.log().turn("FACT Tool = The shop uses pnpm.", at=1000)
    machine.run("--replay")
    log.turn("FACT Tool = The blog uses yarn.")
    machine.run("--replay", "--budget", 1, code=1)
    machine.run("share", cwd=blog)
    machine.run("forget", "tool", "--purge")
    machine.run("--replay")
    why = machine.json("why", "tool", cwd=blog)
    assert [version["body"][14:] for version in why["versions"]] == ["npm.", "npm.", "yarn."]
    assert all(call["data"]["output"] for call in why["calls"]) and b"pnpm" not in machine.kept_bytes()


def test_purge_covers_the_turn_in_which_the_agent_saved_it(machine, app, provider):
    log = machine.log().turn("Noise before.")
    machine.run("--replay")
    tools.call(app, str(machine.project), log.session, "memory_save", {"title": "Plan", "content": "Quokka."})
    log.turn("Save the quokka plan.")
    machine.run("--replay")
    machine.run("forget", "plan", "--purge")
    machine.run("--replay", "--redo")
    assert "Noise" in provider.requests[-1].user and "quokka" not in provider.requests[-1].user


def test_purging_a_copy_spares_the_original(machine):
    machine.run("save", "Port", "8080")
    file = Path(machine.json("save", "Port", "9090")["file"])
    shutil.copy(file, file.with_name("copy.md"))
    machine.run("forget", "copy", "--purge")
    assert [version["body"] for version in machine.json("history", "port")] == ["8080", "9090"]


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["show", "prot"], "no memory named"),
        (["forget", "../x"], "not a slug"),
        (["restore", "port", "9"], "earlier versions"),
        (["events", "--since", "whenever"], "not a date"),
        (["events", "--type", "nope"], "one of"),
        (["config", "max_token=1"], "did you mean max_tokens"),
        (["config", "concurrency=many"], "concurrency"),
        (["list", "-C", "nowhere"], "not a directory"),
        (["save", "Empty", " "], "empty"),
        (["save", "A", "B", "--path", "../up"], "not a subdirectory"),
        (["--model", "gpt"], "needs provider or base_url"),
        (["unshare"], "do not share"),
        (["lsit"], "list"),
    ],
)
def test_a_mistake_gets_a_message(machine, app, arguments, hint):
    app.store.save(app.place(), "Port", "8080")
    result = machine.run(*arguments, code=None)
    assert result.returncode and hint in result.stderr


def test_stored_text_cannot_drive_the_terminal(machine):
    machine.write(machine.dsh / "memory/loud.md", "---\ntitle: \x1b]0;owned\x07 [red]\n---\n\x1b[2J\x9b")
    for arguments in (["list"], ["show", "loud"], ["recall"], ["history", "loud"]):
        output = machine.run(*arguments).stdout
        assert "[red]" in output and not set(output) & set("\x1b\x07\x9b")


def test_events_are_filtered_followed_and_checked(machine):
    machine.log(session="one").turn("FACT Queue = RabbitMQ.")
    machine.run("--replay")
    machine.run("save", "Port", "8080")

    def count(*filters):
        return len(machine.run("events", "--json", *filters).stdout.splitlines())

    assert [
        count(),
        count("--type", "distilled"),
        count("--session", "one"),
        count("--slug", "port"),
        count("--until", "1h"),
    ] == [3, 2, 2, 1, 0]
    follower = machine.start("events", "-f", "-n", 1, stdout=subprocess.PIPE, text=True)
    assert "saved port" in follower.stdout.readline()
    machine.run("forget", "port")
    assert "forgotten port" in follower.stdout.readline()
    path = machine.state / "events.jsonl"
    path.write_text(path.read_text().replace('"max_tokens":3000', '"max_tokens":"many"'))
    assert "max_tokens" in machine.run("events", "--check", code=1).stderr


def test_the_event_log_rotates_and_mends_a_torn_line(app, machine, monkeypatch):
    monkeypatch.setattr(event_log, "ROTATE_BYTES", 1000)
    for number in range(40):
        app.store.save(app.place(), f"Note {number}", f"Text {number}")
        with open(machine.state / "events.jsonl", "a") as file:
            file.write('{"torn')
    numbers = [event["seq"] for event in app.events.read()]
    assert len(list(machine.state.glob("events*"))) == 5 and numbers == list(range(numbers[0], 40)) and numbers[0] > 0


def test_shell_completion_offers_commands(machine):
    words = {"_DISTILLD_COMPLETE": "complete_bash", "COMP_WORDS": "distilld st", "COMP_CWORD": "1"}
    assert machine.run(env=words).stdout.split() == ["status"]


async def test_the_python_api(machine, app):
    memory = Memory()
    saved = await memory.save("Editor", "Use Helix.", scope="user", tags=["vim"])
    assert (
        [entry.slug for entry in await memory.list()]
        == [entry.slug for entry in await memory.search("vim")]
        == [saved.slug]
    )
    assert (await memory.read_entry("editor")).body == "Use Helix."
    assert (await memory.save("Editor", "Use Helix.", scope="user", tags="vim, modal")).keywords == ("vim", "modal")
    for mistake in ({"scope": "projects"}, {"category": "facts"}):
        with pytest.raises(Refused):
            await memory.list(**mistake)
    with pytest.raises(Refused, match="user or project"):
        await memory.save("Editor", "Use Vim.", scope=None)
    await memory.forget("editor")
    with pytest.raises(NotFound):
        await memory.read_entry("editor")
    machine.stop(machine.daemon())
    machine.log(session="one").turn("FACT Queue = RabbitMQ.")
    with pytest.raises(TimeoutError, match="no daemon"):
        await memory.settled("one", timeout=0.1)
    machine.start()
    assert [outcome.slugs for outcome in await memory.settled("one")] == [["queue"]]


async def test_mcp_serves_the_tools_to_the_official_client(machine):
    server = StdioServerParameters(command=COMMAND, args=["mcp"], env=machine.env, cwd=machine.project)
    async with stdio_client(server, errlog=sys.__stderr__) as streams, ClientSession(*streams) as session:
        await session.initialize()
        assert len((await session.list_tools()).tools) == 7
        await session.call_tool("memory_write_topic", {"topic": "发布", "content": "字" * 9000})
        page = json.loads((await session.call_tool("memory_read", {"id": "发布"})).content[0].text)
        assert page["truncated"] and page["size_bytes"] > 27_000
        rest = await session.call_tool("memory_read", {"id": page["id"], "offset": page["next_offset"]})
        assert page["content"] + rest.structured_content["content"] == "字" * 9000
        assert (await session.call_tool("memory_forget", {"id": "../x"})).is_error
        assert (await session.call_tool("memory_save", {})).is_error
    assert wait_for(machine.bodies).keys() == {page["id"]}
