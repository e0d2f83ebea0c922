"""A purge while a call is in flight or a fusion waits: no trace is left, and nothing comes back."""

import pytest

from testbed.marked import marked_facts, memories
from testbed.provider import Status


async def assert_gone_for_good(talk):
    assert b"quokka" not in talk.machine.kept_bytes().lower()
    await talk.replay(redo=True)
    assert b"quokka" not in talk.machine.kept_bytes().lower()


def fusions_wait(request):
    return Status(402) if request.purpose == "fuse" else marked_facts(request)


@pytest.mark.parametrize("purpose", ["distill", "fuse"])
async def test_during_a_call_about_the_entry(talk, provider, purpose):
    def purging(request):
        if request.purpose == purpose:
            provider.answer = marked_facts
            talk.purge("plan")
        return marked_facts(request)

    await talk.say("FACT Plan = Quokka one.")
    provider.answer = purging
    await talk.say("FACT Plan = Quokka two.\nFACT Queue = RabbitMQ.")
    assert talk.bodies() == {"queue": "RabbitMQ."}
    await assert_gone_for_good(talk)


async def test_during_a_call_whose_reply_repeats_the_entry_without_naming_it(talk, provider):
    def purging(_):
        talk.purge("plan")
        return memories({"title": "The plan", "answer": "Quokka one."})

    await talk.say("FACT Plan = Quokka one.")
    provider.answer = purging
    await talk.say("What is the plan?")
    provider.answer = marked_facts
    await assert_gone_for_good(talk)


async def test_while_a_fusion_with_the_entry_waits(talk, provider):
    await talk.say("FACT Plan = Quokka one.")
    provider.answer = fusions_wait
    await talk.say("FACT Plan = Quokka two.")
    talk.purge("plan")
    assert b"quokka" not in talk.machine.kept_bytes().lower()
    provider.answer = marked_facts
    await talk.retry()
    await assert_gone_for_good(talk)


async def test_while_another_memory_of_its_turn_waits_which_is_not_lost(talk, provider):
    await talk.say("FACT Port = 8080.")
    provider.answer = fusions_wait
    await talk.say("FACT Plan = Quokka one.\nFACT Port = 9090.")
    talk.purge("plan")
    assert b"quokka" not in talk.machine.kept_bytes().lower()
    provider.answer = marked_facts
    await talk.retry()
    assert talk.bodies() == {"port": "9090."}
    await assert_gone_for_good(talk)
