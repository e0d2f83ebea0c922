"""Following a conversation: what is taken back, what the agent saves, and values that change in several notes."""

import json
import re
import threading
import time

import pytest

from distilld.core import clock
from distilld.distill.lookup import MAX_REVISIONS
from distilld.pipeline.packing import PACK_TURNS
from testbed.marked import marked_facts, memories
from testbed.provider import Status

FIRST, SECOND, THIRD = (1_790_000_000_000 + days * clock.DAY for days in range(3))


def replies(provider, reply):
    provider.answer = lambda request: reply if request.purpose == "distill" else marked_facts(request)


def changes(machine):
    events = machine.events()
    return [event["data"]["action"] for event in events if event["type"] in ("memory/distilled", "memory/removed")]


def test_a_retraction_goes_to_history_with_an_event_and_can_be_restored(machine):
    log = machine.log().turn("FACT Freeze = Never deploy on Fridays.")
    machine.run("--replay")
    log.turn("FORGET Freeze")
    machine.run("--replay")
    assert not machine.bodies()
    (event,) = machine.events("removed")
    assert (event["data"]["action"], event["data"]["session"], event["data"]["turn"]) == ("retracted", log.session, 2)
    assert {turn["turn"]: turn["reason"] for turn in machine.turns()} == {1: "", 2: "retracted"}
    machine.run("events", "--check")
    machine.run("restore", "freeze")
    assert machine.bodies() == {"freeze": "Never deploy on Fridays."}


async def test_words_that_share_nothing_with_the_note_can_take_it_back(talk, provider):
    await talk.say("FACT Freeze = Never deploy on Fridays.")
    replies(provider, {"memories": [], "retract": [{"slug": "freeze", "quote": "这条作废"}]})
    await talk.say("这条作废")
    assert "- freeze: " in provider.requests[-1].user
    assert not talk.bodies()


async def test_a_retraction_cannot_reach_another_project(talk, machine, provider):
    await talk.say("FACT Freeze = Never deploy on Fridays.")
    replies(provider, {"memories": [], "retract": [{"slug": "freeze", "quote": "Forget that"}]})
    machine.log(machine.new_project("blog")).turn("Forget that.")
    await talk.replay()
    assert list(talk.bodies()) == ["freeze"]


async def test_an_older_turn_never_retracts_a_newer_statement(talk):
    await talk.say("FACT Freeze = Never deploy on Fridays.", SECOND)
    await talk.say("FORGET Freeze", FIRST)
    assert list(talk.bodies()) == ["freeze"]


async def test_an_older_log_does_not_bring_back_what_was_retracted_but_a_later_turn_does(talk):
    await talk.say("FACT Freeze = Never deploy on Fridays.", FIRST)
    await talk.say("FORGET Freeze", THIRD)
    await talk.say("FACT Freeze = No deploys on a Friday.", SECOND)
    assert not talk.bodies()
    await talk.say("FACT Freeze = Fridays are frozen again.", THIRD + 1)
    assert list(talk.bodies().values()) == ["Fridays are frozen again."]


def only_required_fields(request):
    reply = marked_facts(request)
    if request.purpose == "distill":
        facts = re.findall(r"FACT (.+?) = ([^\n<]+)", request.user.rpartition("</earlier>")[2])
        reply["memories"] = [{"title": title, "answer": answer} for title, answer in facts]
    return reply


async def test_a_memory_that_names_no_turn_dates_from_the_one_with_its_words(talk, machine, provider):
    provider.answer = only_required_fields
    machine.log().turn("FACT Package manager = We use npm.", at=FIRST)
    await talk.say("Fix the typo.", THIRD)
    await talk.say("FACT Package manager = We moved to pnpm.", SECOND)
    assert list(talk.bodies().values()) == ["We moved to pnpm."]


async def test_the_humans_own_words_confirm_a_note_though_the_reply_has_no_quote(talk, provider):
    provider.answer = only_required_fields
    await talk.say("FACT Port = It is 8443.", FIRST)
    await talk.say("FACT Port = It is 8443.", THIRD)
    await talk.say("FACT Port = It is 9443.", SECOND)
    assert talk.bodies() == {"port": "It is 8443."}


@pytest.mark.parametrize("words", ["Forget that.", "Forget that we never deploy on Fridays."])
async def test_a_redo_does_not_undo_a_retraction_though_the_reply_names_no_turn(talk, provider, words):
    await talk.say("FACT Freeze = Never deploy on Fridays.", FIRST)
    retraction = {"retract": [{"slug": "freeze", "quote": "Forget that"}]}
    replies(provider, retraction)
    await talk.say(words, SECOND)
    replies(provider, retraction | memories({"title": "Freeze", "answer": "Never deploy on Fridays."}))
    assert (await talk.replay(redo=True))["calls"] == 1
    assert not talk.bodies()


def a_full_pack(machine, opening):
    log = machine.log().turn(opening, at=FIRST)
    for number in range(PACK_TURNS - 1):
        log.turn(f"Rename variable {number}.", at=SECOND + number)
    return log


@pytest.mark.parametrize("slow", ["263", "219"])
async def test_in_a_backlog_packs_that_could_not_see_each_other_still_leave_one_note(talk, machine, provider, slow):
    notes = {
        "263": {"title": "Track retention", "answer": "Vehicle tracks stay for 263 days.", "turn": 1},
        "219": {"title": "Storage period", "answer": "Legal settled on 219 days.", "turn": 1},
    }
    both_sent = threading.Barrier(2, timeout=30)

    def model(request):
        if request.purpose == "fuse":
            return notes["219" if "219" in request.user.partition("<newer")[2] else "263"]
        both_sent.wait()
        days = "219" if "219" in request.user else "263"
        time.sleep(0.2 if days == slow else 0)
        return memories(notes[days] | {"keywords": ["delete", "archive", "compliance"]})

    provider.answer = model
    a_full_pack(machine, "Keep tracks for 263 days.").turn("Make it 219.", at=THIRD)
    await talk.replay()
    assert list(talk.bodies().values()) == ["Legal settled on 219 days."]


async def test_in_a_backlog_a_retraction_waits_for_the_pack_that_states_the_rule(talk, machine, provider):
    def slow_at_first(request):
        time.sleep(0.3 if "FACT" in request.user else 0)
        return marked_facts(request)

    provider.answer = slow_at_first
    a_full_pack(machine, "FACT Freeze = Never deploy on Fridays.")
    machine.log().turn("FORGET Freeze", at=THIRD)
    await talk.replay()
    assert changes(machine) == ["created", "retracted"]


async def test_in_a_backlog_a_change_finds_the_note_that_an_earlier_pack_had_yet_to_store(talk, machine, provider):
    change = {"title": "Where staging listens", "answer": "Staging moved to 9443.", "replaces": ["8443"]}

    def slow_at_first(request):
        if request.purpose == "fuse":
            return change
        time.sleep(0.3 if "FACT" in request.user else 0)
        return memories(change) if "9443" in request.user else marked_facts(request)

    provider.answer = slow_at_first
    a_full_pack(machine, "FACT Port = Reach the staging box through 8443.")
    machine.log().turn("It is 9443 now, not 8443.", at=THIRD)
    await talk.replay()
    assert talk.bodies() == {"port": "Staging moved to 9443."}


async def test_every_keyword_that_the_prompt_asks_for_is_stored_and_finds_the_note(talk, provider):
    keywords = [f"word{number}" for number in range(30)] + [f"词{letter}" for letter in "甲乙丙丁戊己庚辛壬癸"]
    replies(provider, memories({"title": "Port", "answer": "Staging is on 9443.", "keywords": keywords}))
    await talk.say("Staging is on 9443.")
    assert talk.entry("port").keywords == tuple(keywords)
    assert [entry.slug for entry in talk.app.store.search(talk.place.scopes(), "词癸")] == ["port"]


def takes_back_unseen(request):
    """Describes what "never mind Fridays" withdraws, without having been shown it."""
    if "taking something back" in request.text:
        is_meant = "Friday" in request.user.partition("</older>")[0]
        return {"title": "Withdrawn", "answer": "Withdrawn"} if is_meant else {"same_topic": False}
    if request.purpose == "distill" and "Never mind Fridays" in request.user:
        described = {"title": "Deploy freeze", "keywords": ["deploy", "friday"], "quote": "Never mind Fridays"}
        return {"memories": [], "retract": [described]}
    return marked_facts(request)


@pytest.mark.parametrize("mark", ["FACT", "MINE"])
async def test_a_rule_that_is_read_after_its_retraction_goes_straight_to_history(talk, provider, mark):
    provider.answer = takes_back_unseen
    assert (await talk.say("Never mind Fridays.", SECOND))["nothing"] == 1
    await talk.say(f"{mark} Freeze = Never deploy on a Friday.\nFACT Deploy freeze in May = No deploy in May.", FIRST)
    assert list(talk.bodies().values()) == ["No deploy in May."]
    assert talk.history("freeze") == ["Never deploy on a Friday."]
    await talk.say(f"{mark} Freeze = Never deploy on a Friday.", THIRD)
    assert "Never deploy on a Friday." in talk.bodies().values()


@pytest.mark.parametrize("mark", ["FACT", "MINE"])
@pytest.mark.parametrize("slow", ["Freeze =", "Never mind"])
async def test_in_a_backlog_a_retraction_holds_whichever_pack_ends_first(talk, machine, provider, mark, slow):
    both_sent = threading.Barrier(2, timeout=30)

    def model(request):
        if request.purpose == "distill":
            both_sent.wait()
            time.sleep(0.2 if slow in request.user else 0)
        return takes_back_unseen(request)

    provider.answer = model
    a_full_pack(machine, f"{mark} Freeze = Never deploy on a Friday.").turn("Never mind Fridays.", at=THIRD)
    await talk.replay()
    assert not talk.bodies()
    assert talk.history("freeze") == ["Never deploy on a Friday."]


async def test_a_retraction_that_found_no_note_can_be_purged(talk, machine, provider):
    provider.answer = takes_back_unseen
    await talk.say("Never mind Fridays.")
    talk.purge("deploy-freeze")
    assert b"friday" not in machine.kept_bytes().lower()


async def test_taking_back_a_persons_entry_is_theirs_to_decide(talk):
    talk.save("Freeze", "Never deploy on Fridays.")
    await talk.say("FORGET Freeze")
    (dispute,) = talk.app.corrections.pending(talk.place.scopes())
    assert dispute.original.body == "Never deploy on Fridays."
    assert dispute.correction.retracts
    talk.app.corrections.decide(dispute, "correction")
    assert not talk.bodies()


@pytest.mark.parametrize(("days", "is_recalled"), [(0, True), (-1, False)])
async def test_a_note_is_recalled_through_its_last_day(talk, provider, days, is_recalled):
    until = clock.day(clock.now() + days * clock.DAY)
    replies(provider, memories({"title": "Freeze", "answer": "Main is frozen.", "until": until}))
    await talk.say("Main is frozen this week.", clock.now() - 5 * clock.DAY)
    assert list(talk.bodies()) == ["freeze"]
    assert ("Main is frozen." in talk.recall("Is main frozen?")) == is_recalled


async def agent_saves(talk, title, text, human="Switch over."):
    log = talk.machine.log()
    talk.save(title, text, by_agent=True, session=log.session)
    log.turn(human, tools=[("memory_save", {"title": title, "content": text}, "Saved.")])
    return await talk.replay()


def fuses_anything(request):
    if request.purpose == "fuse":
        return {"title": "Package manager", "answer": "Install packages with bun."}
    return marked_facts(request)


async def test_what_the_agent_saves_meets_the_note_on_its_topic(talk, provider):
    await talk.say("FACT Package manager = Install packages with pnpm.", FIRST)
    provider.answer = fuses_anything
    await agent_saves(talk, "Use bun", "Use bun to install.")
    assert talk.bodies() == {"package-manager": "Install packages with bun."}
    assert "Use bun to install." in talk.history("package-manager")


async def test_the_model_may_name_the_topic_of_what_the_agent_saved(talk, provider):
    await talk.say("FACT Package manager = We use pnpm.", FIRST)
    await agent_saves(talk, "Bun", "Use bun for everything.", "FACT Package manager = Use bun for everything.")
    assert talk.bodies() == {"package-manager": "Use bun for everything."}
    assert len(provider.calls("fuse")) == 1


async def test_an_agents_note_on_its_own_topic_costs_no_call_and_yields_to_the_human(talk, provider):
    await talk.say("FACT Queue = RabbitMQ.", FIRST)
    await agent_saves(talk, "Package manager", "Use bun.")
    assert talk.entry("package-manager").origin == "agent"
    assert not provider.calls("fuse")
    await talk.say("FACT Package manager = Use deno.")
    assert talk.bodies() == {"queue": "RabbitMQ.", "package-manager": "Use deno."}


def revises(request):
    if "rewrite the older note alone" not in request.text:
        return marked_facts(request)
    title, body = re.search(r"title: (.*)\nkeywords: .*\n(.*)\n</older>", request.user).groups()
    return {"same_topic": False} if "invoice" in body else {"title": title, "answer": body.replace("8443", "9443")}


async def test_a_replaced_value_is_replaced_in_other_notes_and_corrected_beside_a_persons(talk, machine, provider):
    provider.answer = revises
    talk.save("Firewall", "Open 8443 by hand.")
    await talk.say(
        "FACT Port = Staging is on 8443.\nFACT Release = 1. Run make dist. 2. Check :8443/health.\n"
        "FACT Refund = Refunded invoice 8443.\nFACT 监控 = 监控要探测8443端口。",
        FIRST,
    )
    await talk.say("FACT Port = Staging is on 9443.")
    assert set(talk.bodies().values()) == {
        "Staging is on 9443.",
        "1. Run make dist. 2. Check :9443/health.",
        "监控要探测9443端口。",
        "Refunded invoice 8443.",
        "Open 8443 by hand.",
        "Open 9443 by hand.",
    }
    assert [correction.body for correction in talk.entry("firewall").corrections] == ["Open 9443 by hand."]
    assert {request.purpose for request in provider.requests} == {"distill", "fuse"}


async def test_a_value_that_the_model_says_is_replaced_is_followed_without_a_note_of_its_own(talk, provider):
    await talk.say("FACT Release = 1. Run make dist. 2. Check :8443/health.", FIRST)
    change = memories({"title": "Port", "answer": "Staging is on 9443.", "replaces": 8443})
    provider.answer = lambda request: change if request.purpose == "distill" else revises(request)
    await talk.say("Staging moved to 9443.")
    assert talk.bodies()["release"] == "1. Run make dist. 2. Check :9443/health."


async def test_an_older_log_read_last_does_not_bring_the_old_value_into_other_notes(talk, provider):
    provider.answer = revises
    await talk.say("FACT Port = Staging is on 9443.", SECOND)
    await talk.say("FACT Port = Staging is on 8443.\nFACT Release = Build, then check 8443.", FIRST)
    assert talk.bodies() == {"port": "Staging is on 9443.", "release": "Build, then check 9443."}


async def test_a_second_change_goes_into_the_correction_that_the_first_made(talk, provider):
    def moves(request):
        reply = revises(request)
        if "7443" in request.user and "rewrite the older note alone" in request.text:
            reply["answer"] = reply["answer"].replace("9443", "7443")
        return reply

    provider.answer = moves
    talk.save("Firewall", "Open 8443 by hand.")
    await talk.say("FACT Port = Staging is on 8443.", FIRST)
    await talk.say("FACT Port = Staging is on 9443.")
    await talk.say("FACT Port = Staging is on 7443.")
    assert sorted(talk.bodies().values()) == ["Open 7443 by hand.", "Open 8443 by hand.", "Staging is on 7443."]


async def moves_staging(talk, provider, **fields):
    change = memories({"title": "Port", "answer": "Staging is on 9443.", "replaces": ["8443"], **fields})
    provider.answer = lambda _: change
    await talk.say("Staging moved from 8443 to 9443, in all my projects.", SECOND)
    provider.answer = revises


@pytest.mark.parametrize("fields", [{}, {"scope": "user", "quote": "in all my projects"}])
async def test_a_note_from_an_older_log_gets_the_value_that_changed_since(talk, provider, fields):
    await moves_staging(talk, provider, **fields)
    await talk.say("FACT Release = 1. Run make dist. 2. Check :8443/health.", FIRST)
    assert talk.bodies()["release"] == "1. Run make dist. 2. Check :9443/health."


@pytest.mark.parametrize(("value", "said"), [("8443", THIRD), ("18443", FIRST)])
async def test_a_later_note_or_a_longer_value_costs_no_call(talk, provider, value, said):
    await moves_staging(talk, provider)
    await talk.say(f"FACT Kiosk = The kiosk dials {value}.", said)
    assert talk.bodies()["kiosk"] == f"The kiosk dials {value}."
    assert provider.calls("fuse") == []


async def test_an_older_turn_cannot_end_the_present_value(talk, provider):
    await talk.say("FACT Kiosk = The kiosk dials 9443.", FIRST)
    await talk.say("FACT Port = Staging is on 9443.", THIRD)
    stale = {"title": "Port", "answer": "Staging is on 8443.", "merge_with": "port", "replaces": ["9443"]}
    replies(provider, memories(stale))
    await talk.say("Staging is on 8443.", SECOND)
    assert talk.bodies() == {"kiosk": "The kiosk dials 9443.", "port": "Staging is on 9443."}
    assert len(provider.calls("fuse")) == 1


async def test_an_ended_value_is_kept_without_its_text_and_goes_with_a_purge(talk, provider):
    await moves_staging(talk, provider)
    file = talk.place.private.folder / "_replaced.jsonl"
    (line,) = map(json.loads, file.read_text().splitlines())
    assert "8443" not in line.values()
    talk.purge("port")
    assert file.read_text() == ""


async def test_however_many_notes_hold_it_the_calls_are_few(talk, provider):
    provider.answer = revises
    shards = "".join(f"\nFACT Shard {number} = Shard {number} calls 8443." for number in range(30))
    await talk.say(f"FACT Port = Staging is on 8443.{shards}", FIRST)
    await talk.say("FACT Port = Staging is on 9443.")
    assert len(provider.calls("fuse")) == 1 + MAX_REVISIONS


async def test_a_revision_that_cannot_be_sent_waits(talk, provider):
    await talk.say("FACT Port = Staging is on 8443.\nFACT Release = Build, then check 8443.", FIRST)
    provider.answer = lambda request: (
        Status(402) if "Build" in request.user and "<older" in request.user else revises(request)
    )
    assert (await talk.say("FACT Port = Staging is on 9443."))["waiting"] == 1
    provider.answer = revises
    assert (await talk.retry())["calls"] == 1
    assert talk.bodies() == {"port": "Staging is on 9443.", "release": "Build, then check 9443."}


@pytest.mark.parametrize(
    "refusal", [Status(400, "Content Exists Risk"), Status(403, "Your input was flagged by moderation")]
)
async def test_a_refused_turn_fails_alone_and_is_not_the_undoing_of_the_next(talk, machine, provider, refusal):
    provider.answer = lambda request: refusal if "RISKY" in request.user else marked_facts(request)
    log = machine.log()
    for number in range(8):
        log.turn("RISKY words." if number == 3 else f"FACT Shard {number} = Team {number}.")
    report = await talk.replay()
    assert (report["stored"], report["failed"]) == (7, 1)


async def test_a_pack_with_too_many_memories_is_halved(talk, machine):
    for _ in range(2):
        machine.log().turn("FACT Port = It is 8443.\n" * 51)
    assert (await talk.replay())["failed"] == 0
    assert talk.bodies() == {"port": "It is 8443."}


async def test_a_kept_note_that_the_provider_refuses_does_not_fail_every_turn(talk, provider):
    talk.save("Queue", "RISKY words.")
    provider.answer = lambda r: Status(400, "Content Exists Risk") if "RISKY" in r.user else marked_facts(r)
    assert (await talk.say("FACT Cache = Redis."))["stored"] == 1
