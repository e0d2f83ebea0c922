"""What stays out of the index, and who sees the rest."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from distilld.core import clock
from distilld.core.errors import NotFound, Refused
from distilld.sessions.found import Agent
from distilld.sessions.packing import unpack

SECRET = "sk-" + "a1B2c3D4" * 4
DEEPSEEK = Agent("deepseek-official")


def held(app):
    """All that the index's files hold, in lower case, with the turns' text decompressed."""
    path = app.home.session_index
    raw = [file.read_bytes() for file in sorted(path.parent.glob(f"{path.name}*")) if not file.name.endswith("-shm")]
    with closing(sqlite3.connect(path)) as db:
        texts = [unpack(rest) for (rest,) in db.execute("SELECT rest FROM turns")]
    return b"\n".join([*raw, *texts]).lower()


def test_secrets_and_private_text_are_masked_wherever_the_session_repeats_them(app, machine, find):
    log = machine.log(session="one").turn(
        f"Use {SECRET}. <private>Client Zanzibar9</private> The password is Maple#2291"
    )
    assert find("password") == ["one"]
    tools = [("bash", {"command": f"login {SECRET}"}, "denied for Maple#2291", True)]
    log.turn("Go on.", "Zanzibar9 is set up.", tools=tools)
    assert find("denied") == ["one"]
    assert b"denied for [redacted]" in held(app)
    for hidden in (b"a1b2c3d4", b"zanzibar", b"maple"):
        assert hidden not in held(app)


def test_a_key_that_is_configured_later_leaves_the_index(app, machine, find, provider):
    machine.log(session="one").turn("Try quokkaquokkaquokka there.")
    assert find("quokkaquokkaquokka") == ["one"]
    machine.configure(base_url=provider.url, model="m", api_key="quokkaquokkaquokka")
    assert machine.json("sessions")[0]["opening"] == "Try [REDACTED] there."
    assert b"quokka" not in held(app)


def test_an_ignored_project_leaves_the_index_and_its_earlier_turns_return_afterwards(app, machine, find):
    blog = machine.new_project("blog")
    log = machine.log(blog, "blog").turn("Quokka before.", at=clock.now() - clock.DAY)
    machine.log(session="visitor").turn("Quokka file.", tools=[("read", {"path": str(blog / "a.md")}, "ok")], at=1000)
    assert len(find("quokka", cwd=None)) == 2
    machine.configure(ignored_projects=[str(blog)])
    assert find("quokka", cwd=None, refresh=False) == []
    assert find("quokka", cwd=None) == []
    assert b"quokka" not in held(app)
    (period,) = app.withheld.observe()
    log.turn("Wombat meanwhile.", at=period.start)
    while clock.now() < period.start + 20:
        pass
    machine.configure()
    assert len(find("quokka", cwd=None)) == 2
    assert find("wombat", cwd=None) == []


def test_a_session_under_memory_off_leaves_and_stays_out(app, machine, find):
    log = machine.log(session="one").turn("Quokka.")
    assert find("quokka") == ["one"]
    app.withheld.turn_off("one")
    app.sessions.remove(sessions=["one"])
    assert b"quokka" not in held(app)
    log.turn("Quokka again.")
    assert find("quokka") == []


def test_the_turn_behind_a_purged_entry_leaves_and_stays_out_of_a_new_index(app, machine, find):
    machine.log(session="one").turn("FACT Mascot = Quokka.").turn("Tidy the readme.")
    machine.run("--replay")
    assert find("quokka") == ["one"]
    machine.run("forget", "mascot", "--purge", "--yes")
    assert b"quokka" not in held(app)
    machine.configure(index_sessions=False)
    app.sessions.catch_up()
    machine.configure()
    assert find("quokka") == []
    assert find("readme") == ["one"]


def test_a_session_that_is_deleted_from_dsh_leaves(app, machine, find):
    log = machine.log(session="one").turn("Quokka.")
    machine.log(session="two").turn("Wombat.")
    assert find("quokka") == ["one"]
    shutil.rmtree(log.path.parent)
    assert find() == ["two"]
    assert b"quokka" not in held(app)


def test_the_setting_deletes_the_index(app, machine, find):
    machine.log().turn("Quokka.", id="turn")
    find()
    machine.configure(index_sessions=False)
    with pytest.raises(Refused, match="index_sessions"):
        find()
    assert list(machine.state.glob("sessions.sqlite*")) == []
    assert app.sessions.openings(["turn"]) == {}
    assert app.sessions.last_turn(machine.project, DEEPSEEK) is None


def test_an_agent_sees_only_its_own_projects_turns_on_its_own_provider(app, machine, find):
    blog = machine.new_project("blog")
    machine.log(session="mine").turn("Quokka.")
    machine.log(session="other-provider", provider="openai").turn("Quokka.")
    machine.log(blog, "other-project").turn("Quokka.")
    mixed = machine.log(blog, "mixed")
    start, *rest = mixed.records("Quokka.")
    mixed.write([start, mixed.event("working-directory/change", {"cwd": str(machine.project)}), *rest])
    assert find("quokka", asker=DEEPSEEK) == ["mine"]
    assert sorted(find("quokka")) == ["mine", "mixed", "other-provider"]
    for session in ("other-provider", "other-project", "mixed"):
        with pytest.raises(NotFound):
            app.sessions.read(session, cwd=machine.project, asker=DEEPSEEK)
    with pytest.raises(Refused, match="sessions_across_providers"):
        find("quokka", asker=Agent())
    machine.configure(sessions_across_providers=True)
    assert sorted(find("quokka", asker=Agent())) == ["mine", "other-provider"]


def test_nothing_of_a_sessions_turns_on_another_provider_reaches_an_agent(app, machine):
    log = machine.log(session="switched", provider="ollama").turn("Local quokka.")
    log.provider = "deepseek-official"
    log.turn("Remote wombat.")
    (hit,) = app.sessions.search("wombat quokka", cwd=machine.project, asker=DEEPSEEK)
    assert "quokka" not in str(hit.as_json())
    assert [turn.number for turn in app.sessions.read("switched", cwd=machine.project, asker=DEEPSEEK)] == [2]


def test_the_last_turn_is_of_the_projects_latest_other_session_if_that_is_recent(app, machine):
    now = clock.now()
    machine.log(session="earlier").turn("Start.", at=now - 9000).turn("Carry on.", "Half done.", at=now - 8000)
    machine.log(session="current").turn("Hello.", at=now - 1000)
    machine.log(session="elsewhere", provider="openai").turn("Other.", at=now - 2000)

    def last(since):
        return app.sessions.last_turn(machine.project, DEEPSEEK, exclude_session="current", since=since)

    assert last(now - clock.DAY).answer == "Half done."
    assert last(now - 5000) is None


def test_the_result_of_a_subagent_that_worked_in_an_ignored_project_stays_out(machine, find):
    client = machine.new_project("client")
    machine.configure(ignored_projects=[str(client)])
    log = machine.log(session="one").start_subagent("theirs", "Look.", tools=[("subagent", {"cwd": str(client)}, "ok")])
    log.start_subagent("ours", "Look here too.")
    machine.run("sessions")
    log.subagent_result("theirs", "A report.", "Quokka.").subagent_result("ours", "A report.", "Wombat.")
    assert find("quokka") == []
    assert find("wombat") == ["one"]
