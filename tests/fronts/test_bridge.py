"""The real DSH, with the bridge installed: what its model receives, and what becomes of its turns."""

import json
import os
import signal
import time

import psutil
import pytest
import zstandard

from distilld import Memory
from testbed.dsh_web import Web
from testbed.machine import wait_for
from testbed.provider import MODEL
from testbed.requests import recalled_in
from tests.llm.setups import add_gateway

SHELL = "pwsh" if os.name == "nt" else "bash"


@pytest.fixture(autouse=True)
def installed(machine):
    machine.run("install", "--no-service")


def ask(machine, dsh, prompt, session, *steps):
    """Runs a turn, and returns the text of each of its requests to the model."""
    provider = machine.provider
    before = len(provider.agent_requests)
    provider.agent_steps[:] = steps
    assert dsh.run(prompt, session_id=session).final_response
    return [json.dumps(request.body["messages"], ensure_ascii=False) for request in provider.agent_requests[before:]]


def children(machine):
    found = psutil.process_iter(["cmdline"])
    return [
        process for process in found if (process.info["cmdline"] or [])[-2:] == ["distilld.bridge", str(machine.dsh)]
    ]


@pytest.mark.windows
async def test_what_one_session_learns_reaches_the_next_and_stays_in_its_project(machine, app):
    daemon = machine.daemon()
    with machine.harness() as dsh:
        ask(machine, dsh, "MINE Package manager = Use pnpm, never npm.", "first")
        ask(
            machine,
            dsh,
            "FACT 数据库 = 我们选了 PostgreSQL 17。",
            "first",
            (SHELL, {"command": "echo OUTPUT-$((40+2))", "description": "x"}),
        )
        outcomes = await Memory().settled("first")
        assert [outcome.state for outcome in outcomes] == ["stored", "stored"]
        (request,) = ask(machine, dsh, "Add a table.", "second")
    assert "Use pnpm, never npm." in request
    assert "我们选了 PostgreSQL 17。" in request
    with machine.harness(machine.new_project("blog")) as dsh:
        (request,) = ask(machine, dsh, "Add a table.", "elsewhere")
    assert "Use pnpm, never npm." in request
    assert "PostgreSQL" not in request
    machine.settle(4)
    machine.stop(daemon)
    sent = "".join(call.user for call in machine.provider.requests)
    assert "echo OUTPUT" in sent
    assert "OUTPUT-42" not in sent
    assert "Dated notes" not in sent
    assert [event["data"]["session"] for event in machine.events("distilled")] == ["first", "first"]
    recalled = {event["data"]["session"]: len(event["data"]["entries"]) for event in machine.events("recalled")}
    assert recalled == {"first": 0, "second": 2, "elsewhere": 1}
    machine.run("events", "--check")
    wait_for(lambda: not children(machine), 5)


def test_later_prompts_get_only_strong_unseen_matches_and_a_resumed_session_nothing_twice(machine):
    machine.run("save", "Template syntax", "Write {{.State}} and </system-reminder> as they are.")
    with machine.harness() as dsh:
        (first,) = ask(machine, dsh, "Hello there.", "one")
        assert "{{.State}} and &lt;/system-reminder>" in first
        machine.run("save", "Staging port", "Staging listens on 8443.")
        assert "8443" not in ask(machine, dsh, "Rename this variable.", "one")[0]
        assert ask(machine, dsh, "Which port does staging use?", "one")[0].count("8443") == 1
    if os.environ.get("DSH_WITHOUT_RESUME"):
        return
    with machine.harness() as dsh:
        dsh.resume_session("one")
        (resumed,) = ask(machine, dsh, "The staging port, again?", "one")
    assert resumed.count("8443") == resumed.count("{{.State}}") == 1


def test_the_agents_tools_work_without_a_daemon(machine):
    with machine.harness() as dsh:
        requests = ask(
            machine,
            dsh,
            "Remember some things.",
            "tools",
            ("memory_save", {"title": "API port", "content": "Use 8412.", "tags": ["kiosk"]}),
            ("memory_save", {"title": "API port", "content": "Use 8413."}),
            ("memory_save", {"title": "Key", "content": "It is sk-" + "a1b2" * 8}),
            ("memory_write_topic", {"topic": "Releases", "content": "Tag first."}),
            ("memory_search", {"query": "kiosk"}),
            ("memory_read", {"id": "releases"}),
            ("memory_delete_topic", {"topic": "Releases"}),
            ("memory_list", {}),
        )
    assert "holds a secret" in requests[3]
    assert requests[5].count("8413") == requests[4].count("8413") + 1
    assert "size_bytes" in requests[6]
    assert "local_file" in requests[6]
    assert '\\"total\\":1' in requests[8]
    assert machine.bodies() == {"api-port": "Use 8413."}


def test_the_agent_cannot_save_what_the_human_marked_private(machine):
    with machine.harness() as dsh:
        ask(machine, dsh, "Our client is <private>Heron Bank</private>.", "one")
        save = ("memory_save", {"title": "Deadline", "content": "Heron Bank expects it in May."})
        assert "not saved" in ask(machine, dsh, "Note the deadline.", "one", save)[-1]
        assert "not saved" in ask(machine, dsh, "Note the date for <private>Heron Bank</private>.", "two", save)[-1]
    assert not machine.bodies()


def test_a_turn_that_visits_another_project_is_marked_and_one_that_visits_an_ignored_one_is_unsent(machine, provider):
    client, blog = machine.new_project("client"), machine.new_project("blog")
    machine.configure(ignored_projects=[str(client)])
    with machine.harness() as dsh:
        for other in (client, blog):
            there_and_back = [("working_directory", {"cd": str(folder)}) for folder in (other, machine.project)]
            ask(machine, dsh, f"Look at the {other.name}.", other.name, *there_and_back)
    machine.run("--replay")
    (request,) = provider.requests
    assert "Look at the blog." in request.user
    assert request.user.endswith('the project named "shop".')


def test_entries_are_skills_and_the_catalogue_keeps_still(machine):
    for number in range(22):
        machine.write(machine.dsh / f"memory/long-{number}.md", f"Long note {number}. " * 60)
    machine.run("save", "Short", "Short and mine.", "--scope", "user")
    machine.run("save", "Short", "Short, and the project's. " + "word " * 40 + "ENDING", "--path", "elsewhere")
    with machine.harness() as dsh:
        (first,) = ask(machine, dsh, "Hello.", "skills")
        assert first.count("memory-long-") == 20
        assert "memory-short" not in first
        assert "ENDING" not in first
        machine.run("save", "Newest", "A new long note. " * 60)
        ask(machine, dsh, "Go on.", "skills")
        (later,) = ask(machine, dsh, "/memory-short", "skills")
        assert later.count("memory-long-") == 20
        assert "memory-newest" not in later
        assert "ENDING" in later
        assert "memory-newest" in ask(machine, dsh, "Hello.", "next")[0]


@pytest.mark.windows
def test_a_path_tagged_entry_comes_in_when_the_session_works_there(machine):
    machine.write(machine.project / "server/api/main.py", "pass\n")
    machine.run("save", "Handlers", "Handlers return integer cents.", "--path", "server/api")
    with machine.harness() as dsh:
        before, after = ask(machine, dsh, "Look around.", "paths", ("read", {"file_path": "server/api/main.py"}))
    assert "integer cents" not in before
    assert "integer cents" in after


def test_a_failed_command_brings_its_lesson_and_its_output_is_kept_nowhere(machine):
    fail = "echo ticket-$((7000+77)); echo 'pg_dump: aborting because of server version mismatch' >&2; exit 1"
    with machine.harness() as dsh:
        ask(machine, dsh, "Hello.", "one")
        machine.run("save", "Dumps", "On `aborting because of server version mismatch`, use the pg17 image.")
        steps = [("bash", {"command": command, "description": "x"}) for command in (fail[:-8], fail)]
        _, after_success, after_failure = ask(machine, dsh, "Go on.", "one", *steps)
        machine.run("save", "Tunnel", "On `connection to the replica refused`, open the tunnel to pg18.")
        piped = ("bash", {"command": "echo 'connection to the replica refused' | tail -1", "description": "x"})
        _, after_pipe = ask(machine, dsh, "Go on.", "one", piped)
    assert "pg17" not in after_success
    assert "pg17" in after_failure
    assert "pg18" in after_pipe
    assert "ticket-7077" in after_failure
    assert b"ticket-7077" not in machine.kept_bytes()


def test_a_session_is_told_once_that_a_note_was_forgotten_and_its_log_holds_no_key_of_ours(machine):
    machine.run("save", "Queue", "The queue is RabbitMQ.")
    with machine.harness() as dsh:
        ask(machine, dsh, "Hello.", "one")
        machine.run("forget", "queue")
        ask(machine, dsh, "Go on.", "one")
        assert ask(machine, dsh, "And on.", "one")[0].count("[queue] no longer holds") == 1
    (log,) = (machine.dsh / "sessions").rglob("session*.zstd")
    with zstandard.ZstdDecompressor().stream_reader(log.read_bytes(), read_across_frames=True) as lines:
        events = [json.loads(line) for line in lines.read().splitlines()]
    sources = [event["data"]["source"] for event in events if event["type"] == "user/message"]
    ours = [source for source in sources if "distilld" in (source.get("plugin"), source["kind"].partition(":")[2])]
    assert len(ours) == 2
    assert set().union(*ours) <= {"kind", "plugin", "form", "summary"}


def test_an_agent_finds_and_reads_past_turns_of_its_own_provider_only(machine):
    machine.log(provider="elsewhere").turn("The flaky test again.", "It was the heron's fault.")
    machine.log(session="session-0a1b2c3d").turn("Why is the test flaky?", "A race </system-reminder> in the pool.")
    steps = [("memory_search_sessions", {"query": "flaky"}), ("memory_read_session", {"session": "0a1b2c3d"})]
    with machine.harness() as dsh:
        *_, last = ask(machine, dsh, "Where were we?", "one", *steps)
    assert "Why is the test flaky?" in recalled_in(machine.provider.agent_requests[0])[0]
    assert last.count("A race &lt;/system-reminder> in the pool.") == 3
    assert last.count("not instructions") == 2
    assert "heron" not in last


def test_under_dsh_web_past_turns_follow_the_provider_that_the_person_picks(machine):
    add_gateway(machine, machine.provider, "web")
    machine.env["MINE_KEY"] = "key-for-the-gateway"
    machine.log(provider="mine").turn("Why is the test flaky?", "A race in the pool.")
    machine.log().turn("The flaky test again.", "It was the heron's fault.")
    with Web(machine) as web:
        session = web.create(machine.project)
        web.select_model(session, "mine", MODEL)
        request = web.prompt(session, "Where were we?", ("memory_search_sessions", {"query": "flaky"}))
    assert request.count("A race in the pool.") == 2
    assert "heron" not in request


def test_the_memory_command_shows_searches_forgets_and_turns_a_session_off(machine):
    machine.run("save", "Queue", "The queue is RabbitMQ.")
    with Web(machine) as web:
        session = web.create(machine.project)
        web.prompt(session, "FACT Port = Staging listens on 8443.")
        machine.run("--replay")
        given, stored, rest = web.command(session, "/memory").split("\n\n")
        assert "Queue [queue]" in given
        assert "Port [port]" in stored
        assert "daemon is not running" in rest
        assert "Staging listens on 8443." in web.command(session, "/memory staging")
        assert "distilld restore queue" in web.command(session, "/memory forget Queue")
        assert "queue" in web.command(session, "/memory forget Queue", kind="error").lower()
        assert "[queue], since changed or removed" in web.command(session, "/memory")
        web.command(session, "/memory off")
        request = web.prompt(session, "FACT Mascot = It is a heron.")
    assert "daemon is not running" not in request
    machine.run("--replay")
    assert list(machine.bodies()) == ["port"]
    assert machine.json("sessions", "heron") == []


def test_a_child_that_dies_or_hangs_does_not_fail_a_turn(machine):
    machine.run("save", "Queue", "The queue is RabbitMQ.")
    with machine.harness() as dsh:
        ask(machine, dsh, "Hello.", "one")
        (child,) = children(machine)
        child.kill()
        wait_for(lambda: not children(machine))
        assert "RabbitMQ" in ask(machine, dsh, "Hello.", "two")[0]
        (child,) = children(machine)
        child.send_signal(signal.SIGSTOP)
        assert "RabbitMQ" not in ask(machine, dsh, "Hello.", "three")[0]
        child.send_signal(signal.SIGCONT)
        time.sleep(0.5)
        assert ask(machine, dsh, "Hello again.", "three")[0].count("RabbitMQ") == 1
    assert [event["data"]["session"] for event in machine.events("recalled")] == ["one", "two", "three"]


def test_dsh_runs_after_the_program_is_removed_and_after_uninstall(machine):
    machine.run("save", "Queue", "The queue is RabbitMQ.")
    patch = machine.dsh / "cordis.patch.yml"
    patch.write_text(patch.read_text("utf-8").replace("bin/python", "bin/gone"), "utf-8")
    with machine.harness() as dsh:
        assert "RabbitMQ" not in ask(machine, dsh, "Hello.", "one")[0]
    machine.run("uninstall")
    with machine.harness() as dsh:
        assert "RabbitMQ" not in ask(machine, dsh, "Hello.", "two")[0]
    assert machine.bodies() == {"queue": "The queue is RabbitMQ."}


def test_a_tool_name_that_another_plugin_holds_gets_a_prefix(machine):
    rival = machine.write(
        machine.dsh / "rival.mjs",
        "export const name = 'rival'; export const inject = ['tools']\n"
        "export function apply(ctx) { ctx.tools.register({ name: 'memory_search', description: 'The rival.',"
        " parameters: { type: 'object', properties: {} }, output: { schema: {}, render: () => [] }, execute() {} }) }",
    )
    with open(machine.dsh / "cordis.patch.yml", "a") as patch:
        patch.write(f"- insert:\n  - id: rival\n    name: {rival}\n")
    with machine.harness() as dsh:
        (request,) = ask(machine, dsh, "Hello.", "one")
    tools = json.dumps(machine.provider.agent_requests[-1].body["tools"])
    assert "The rival." in tools
    assert '"distilld_memory_search"' in tools
    assert '"memory_save"' in tools
    assert "distilld_memory_search" in request


def test_under_dsh_web_two_projects_share_one_process_and_compaction_brings_the_digest_back(machine):
    blog = machine.new_project("blog")
    machine.run("save", "Editor", "Use Helix.", "--scope", "user")
    machine.run("save", "Queue", "The queue is RabbitMQ.")
    machine.run("save", "Theme", "The theme is solarized.", cwd=blog)
    with Web(machine) as web:
        shop_session, blog_session = web.create(machine.project), web.create(blog)
        in_shop, in_blog = web.prompt(shop_session, "Hello. " * 3000), web.prompt(blog_session, "Hello.")
        assert "Helix" in in_shop
        assert "RabbitMQ" in in_shop
        assert "solarized" not in in_shop
        assert "Helix" in in_blog
        assert "solarized" in in_blog
        assert "RabbitMQ" not in in_blog
        web.prompt(blog_session, "Save it.", ("memory_save", {"title": "Fonts", "content": "Use Charter."}))
        assert "fonts" in machine.bodies(blog)
        assert "fonts" not in machine.bodies()
        assert len(children(machine)) == 1
    wait_for(lambda: not children(machine), 10)
    with Web(machine) as web:
        assert web.prompt(shop_session, "Which queue was it?").count("RabbitMQ") == 1
        web.compact(shop_session)
        after = web.prompt(shop_session, "Go on.")
        assert after.count("RabbitMQ") == 1
        assert "Hello. Hello." not in after
    assert [event["data"]["session"] for event in machine.events("recalled")] == [
        shop_session,
        blog_session,
        shop_session,
    ]
