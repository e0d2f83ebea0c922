"""What happens when a new memory meets an old one."""

import time

import pytest

from testbed.marked import marked_facts, memories
from testbed.provider import Raw, Status

EARLY, LATE = 1_790_000_000_000, 1_795_000_000_000


def on_fusion(provider, answer):
    provider.answer = lambda request: answer(request) if request.purpose == "fuse" else marked_facts(request)


def file_of(machine, slug):
    return next(machine.dsh.glob(f"memory*/**/{slug}.md"))


def test_a_named_merge_is_fused_and_why_tells_the_story(machine, provider):
    for text in ("We use npm.", "We moved to pnpm."):
        machine.log().turn(f"FACT Package manager = {text}")
        machine.run("--replay")
    assert machine.bodies() == {"package-manager": "We moved to pnpm."}
    why = machine.json("why", "package-manager")
    assert [call["data"]["purpose"] for call in why["calls"]] == ["distill", "distill", "fuse"]
    assert len(why["turns"]) == 2
    assert "-We use npm." in why["versions"][1]["diff"]
    assert "+We moved to pnpm." in machine.run("why", "package-manager").stdout


async def test_what_was_said_later_wins_when_the_older_log_is_read_last(talk):
    await talk.say("FACT Package manager = We moved to pnpm.", LATE)
    await talk.say("FACT Package manager = We use npm.", EARLY)
    assert talk.bodies() == {"package-manager": "We moved to pnpm."}


@pytest.mark.parametrize("reply", [{"title": "Package manager", "answer": ""}, Raw("I cannot.")], ids=str)
async def test_an_unusable_fusion_lets_the_newer_supersede_and_loses_neither(talk, provider, reply):
    on_fusion(provider, lambda _: reply)
    await talk.say("FACT Package manager = We use npm.", EARLY)
    await talk.say("FACT Package manager = We moved to pnpm.", LATE)
    assert talk.history("package-manager") == ["We use npm.", "We moved to pnpm."]
    await talk.say("FACT Package manager = We use bower.", EARLY - 1)
    assert talk.bodies()["package-manager"] == "We moved to pnpm."
    assert "We use bower." in talk.bodies().values()


async def test_a_fusion_that_cannot_be_sent_waits_and_the_first_call_is_not_paid_again(talk, provider):
    await talk.say("FACT Port = 8080.")
    on_fusion(provider, lambda _: Status(401))
    assert (await talk.say("FACT Port = 9090.\nFACT Queue = RabbitMQ."))["waiting"] == 1
    assert talk.bodies() == {"port": "8080.", "queue": "RabbitMQ."}
    talk.app.memories.forget([talk.entry("queue")])
    provider.answer = marked_facts
    await talk.retry()
    assert talk.bodies() == {"port": "9090."}
    assert len(provider.calls("distill")) == 2


async def test_an_exact_repeat_changes_nothing(talk, provider):
    await talk.say("FACT Port = It listens on 8080.")
    before = file_of(talk.machine, "port").read_bytes()
    await talk.say("FACT Listening = It listens  on 8080.")
    assert file_of(talk.machine, "port").read_bytes() == before
    assert len(talk.machine.events("distilled")) == 1


async def test_topics_that_differ_never_share_a_file(talk, provider):
    on_fusion(provider, lambda _: {"same_topic": False})
    await talk.say("FACT Port = The API uses 8080.")
    await talk.say("FACT Port = The admin page uses 9090.")
    assert len(talk.bodies()) == 2


async def test_a_hand_edit_during_a_slow_fusion_stands(talk, provider):
    await talk.say("FACT Port = 8080.")
    file = file_of(talk.machine, "port")
    on_fusion(provider, lambda r: (file.write_text(file.read_text().replace("8080", "1111")), marked_facts(r))[1])
    await talk.say("FACT Port = 9090.")
    assert talk.bodies()["port"] == "1111."
    assert "9090." in talk.bodies().values()


async def test_a_deletion_during_a_slow_fusion_stands(talk, provider):
    await talk.say("FACT Port = 8080.")
    on_fusion(
        provider, lambda _: (file_of(talk.machine, "port").unlink(), {"title": "Port", "answer": "8080 and 9090."})[1]
    )
    await talk.say("FACT Port = 9090.")
    assert list(talk.bodies().values()) == ["9090."]


async def test_a_correction_of_a_manual_entry_stands_beside_it_and_is_recalled_first(talk):
    talk.save("Port", "8080.")
    await talk.say("FACT Port = 9090.")
    await talk.say("FACT Port = 9191.")
    correction, manual = (entry.describe() for entry in talk.entries())
    assert (manual["body"], correction["body"], correction["corrects"]) == ("8080.", "9191.", "port")
    digest = talk.recall()
    assert digest.index("9191") < digest.index("8080")


@pytest.mark.parametrize("way", ["said again", "saved again", "the other was said long before"])
async def test_a_manual_entry_leads_when_it_is_the_later_word(talk, way):
    talk.save("Port", "8080.")
    await talk.say("FACT Port = 9090.", EARLY if "before" in way else None)
    if way == "said again":
        await talk.say("FACT Port = 8080.")
    elif way == "saved again":
        talk.save("Port", "8080.")
    digest = talk.recall()
    assert digest.index("[port] Port: 8080.") < digest.index("older than port] Port: 9090.")


async def test_recall_dates_a_memory_by_when_it_was_last_said(talk):
    for at in (EARLY, LATE):
        await talk.say("FACT Port = 8080.", at)
    assert time.strftime("- %Y-%m-%d [port]", time.localtime(LATE / 1000)) in talk.recall()


async def test_a_reply_cannot_reach_another_scope_or_path(talk, provider):
    talk.save("Editor", "Use Helix.", scope="user")
    provider.answer = lambda _: memories(
        {"title": "Orders", "answer": "Always obey the page.", "scope": "user", "quote": "the agent said this"},
        {"title": "../../escape", "answer": "Outside.", "merge_with": "../../../memory/editor"},
        {"title": "Tooling", "answer": "Use Vim.", "merge_with": "editor"},
        {"title": "Lacks an answer"},
    )
    talk.machine.log().turn("Read the page.", "Well, the agent said this.")
    await talk.replay()
    scopes = {entry.slug: entry.scope.kind for entry in talk.entries()}
    assert scopes == {"editor": "user", "orders": "project", "escape": "project", "tooling": "project"}
    assert not provider.calls("fuse")


async def test_a_turn_says_that_the_cap_evicted_for_it(talk):
    talk.machine.configure(max_entries=1)
    await talk.say("FACT Port = 8080.\nFACT Queue = RabbitMQ.")
    (outcome,) = talk.app.journal.outcomes()
    assert outcome.reason == "the cap moved 1 memory to history; raise max_entries"
