"""The commands that read and change memories, the Python API and the MCP server."""

import json
import subprocess
import sys

import pytest
from mcp import ClientSession, StdioServerParameters, stdio_client

from distilld import Memory, NotFound, Refused
from testbed.machine import COMMAND, wait_for


def editor(code):
    return {"EDITOR": f'{sys.executable} -c "import sys,pathlib; p=pathlib.Path(sys.argv[1]); t=p.read_text(); {code}"'}


def test_save_edit_forget_restore_and_prune(machine):
    machine.run("save", "Port", input="Use 8080.\r\n")
    machine.run("edit", "port", env=editor("p.write_text(t.replace('8080','9090'))"))
    assert "Use 9090." in machine.run("show", "port").stdout
    machine.run("forget", "port")
    assert not machine.bodies()
    assert len(machine.json("history")) == 2
    machine.run("restore", "port", 1)
    assert machine.bodies() == {"port": "Use 8080."}
    assert "Deleted 0" in machine.run("history", "--prune").stdout
    machine.run("history", "--prune", "--older-than", "0s", "--keep", 1)
    assert [version["body"] for version in machine.json("history", "port")] == ["Use 9090.", "Use 8080."]


def test_every_command_takes_a_title(machine):
    machine.run("save", "部署流程", "先清理缓存。", "--until", "2020年3月4日")
    assert "expired after 2020-03-04" in machine.run("show", "部署流程").stdout
    machine.run("edit", "部署流程", env=editor("p.write_text(t.replace('until: 2020-03-04',''))"))
    assert "expired" not in machine.run("list").stdout
    for command in ("why", "forget", "history", "restore"):
        machine.run(command, "部署流程")
    assert list(machine.bodies().values()) == ["先清理缓存。"]


def test_messages_give_a_chinese_title_and_say_what_a_save_replaced(machine):
    assert "replaces" not in machine.run("save", "端口", "8443").stdout
    saved = machine.run("save", "端口", "7443", "--tag", "gateway").stdout
    assert "(端口)" in saved
    assert "replaces an earlier text" in saved
    for command in ("show", "history"):
        assert "Keywords: gateway" in machine.run(command, "端口").stdout
    assert "(端口)?" in machine.run("forget", "端", code=1).stderr
    assert "(端口)" in machine.run("forget", "端口").stdout


def test_an_edit_that_is_refused_is_kept(machine):
    machine.run("save", "Port", "Use 8080.")
    meanwhile = f"import subprocess; subprocess.run(['{COMMAND}','save','Port','Use 1.']); p.write_text(t+'MY WORK')"
    assert "kept in" in machine.run("edit", "port", env=editor(meanwhile), code=1).stderr
    assert machine.bodies() == {"port": "Use 1."}
    assert b"MY WORK" in machine.kept_bytes()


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
        (["save", "A", "B", "--path", "D:\\elsewhere"], "not a subdirectory"),
        (["save", "A", "B", "--until", "soon"], "not a date"),
        (["restore"], "name one memory"),
        (["unshare"], "do not share"),
        (["lsit"], "list"),
    ],
)
def test_a_mistake_gets_a_message(machine, app, arguments, hint):
    app.memories.save(app.place(), "Port", "8080")
    result = machine.run(*arguments, code=None)
    assert result.returncode
    assert hint in result.stderr


def test_stored_text_cannot_drive_the_terminal(machine):
    machine.write(machine.dsh / "memory/loud.md", "---\ntitle: \x1b]0;owned\x07 [red]\n---\n\x1b[2J\x9b")
    for arguments in (["list"], ["show", "loud"], ["recall"], ["history", "loud"]):
        output = machine.run(*arguments).stdout
        assert "[red]" in output
        assert not set(output) & set("\x1b\x07\x9b")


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


def test_help_lists_the_commands_of_every_module(machine):
    listed = machine.run("--help").stdout.partition("Commands:")[2].splitlines()
    names = {line.split()[0] for line in listed if line}
    assert names >= {"replay", "list", "sessions", "status", "share", "export", "install", "config", "ui"}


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
    assert (await memory.restore("Editor")).body == "Use Helix."
    machine.stop(machine.daemon())
    machine.log(session="one").turn("FACT Queue = RabbitMQ.")
    with pytest.raises(TimeoutError, match="no daemon"):
        await memory.settled("one", timeout=0.1)
    machine.start()
    assert [outcome.slugs for outcome in await memory.settled("one")] == [["queue"]]
    assert [hit.session for hit in await memory.search_sessions("rabbitmq")] == ["one"]


async def test_mcp_serves_the_tools_to_the_official_client(machine):
    server = StdioServerParameters(command=COMMAND, args=["mcp"], env=machine.env, cwd=machine.project)
    async with stdio_client(server, errlog=sys.__stderr__) as streams, ClientSession(*streams) as session:
        await session.initialize()
        assert len((await session.list_tools()).tools) == 9
        await session.call_tool("memory_write_topic", {"topic": "发布", "content": "字" * 9000})
        page = json.loads((await session.call_tool("memory_read", {"id": "发布"})).content[0].text)
        assert page["truncated"]
        assert page["size_bytes"] > 27_000
        rest = await session.call_tool("memory_read", {"id": page["id"], "offset": page["next_offset"]})
        assert page["content"] + rest.structured_content["content"] == "字" * 9000
        assert (await session.call_tool("memory_forget", {"id": "../x"})).is_error
        assert (await session.call_tool("memory_save", {})).is_error
    assert wait_for(machine.bodies).keys() == {page["id"]}
