"""Reading what models really write."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from distilld.distill.json_objects import MAX_REPLY_CHARS, Unusable
from distilld.distill.replies import keeps_nothing, parse_distilled, parse_fused

GOOD = json.dumps({"memories": [{"title": "Port", "answer": "Use {8443}.", "keywords": ["端口"]}]})


@pytest.mark.parametrize(
    "wrapping",
    [
        "%s",
        "```json\n%s\n```",
        "```json\n%s",
        "Here it is: %s Hope that helps {you}.",
        '<think>{"memories":[]} no</think>%s',
        '{"memories":[]} Or rather: %s',
        '%s\n{"memories":[]}',
        '{"memories":[{"title":"Port","answer":"A draft."}]} Or rather: %s',
        '{"memories":[{"title":"Thought","answer":"No."}]}\n</think>\n%s',
        'The format is {"memories":[{"title","answer"}]}, so: %s',
    ],
)
def test_fences_prose_and_thinking_are_read_past(wrapping):
    (proposal,) = parse_distilled(wrapping % GOOD).memories
    assert (proposal.title, proposal.answer, proposal.keywords) == ("Port", "Use {8443}.", ["端口"])


@pytest.mark.parametrize("before", ["", '<think>maybe {"memories":[]}</think>'])
def test_a_reply_cut_off_at_any_byte_is_never_nothing_to_keep(before):
    for cut in range(len(before + GOOD)):
        with pytest.raises(Unusable):
            parse_distilled((before + GOOD)[:cut])


OTHER = '{"title": "Queue", "answer": "RabbitMQ."}'


@pytest.mark.parametrize(
    "reply",
    [
        f'{GOOD}\n{{"memories": [{OTHER}]}}',
        f'```json\n{GOOD}\n```\nAnd for turn 2:\n```json\n{{"memories": [{OTHER}]}}\n```',
        f'[{GOOD}, {{"memories": [{OTHER}]}}]',
        f'{GOOD[:-1]}, "memories": [{OTHER}]}}',
        f"{GOOD}, {OTHER}]}}",
    ],
    ids=["two objects", "two fences", "a list", "a repeated key", "closed too early"],
)
def test_a_reply_in_pieces_loses_none_of_them(reply):
    assert [memory.title for memory in parse_distilled(reply).memories] == ["Port", "Queue"]


@pytest.mark.parametrize("reply", [GOOD + GOOD[:-9], GOOD + '{"memories":[', f"{GOOD[:-2]} {GOOD}"])
def test_a_reply_with_a_broken_piece_is_not_taken_for_whole(reply):
    with pytest.raises(Unusable):
        parse_distilled(reply)


@pytest.mark.parametrize("answer", ["ok", "OK, done.", "N/A", "[REDACTED]", "好的，收到！", "无", "string"])
def test_an_acknowledgement_or_a_placeholder_is_no_memory(answer):
    memory = {"title": "Port", "answer": answer}
    assert len(parse_distilled(json.dumps({"memories": [memory, json.loads(OTHER)]})).memories) == 1
    assert keeps_nothing(json.dumps({"memories": [memory]}))
    with pytest.raises(Unusable):
        parse_fused(json.dumps(memory))


@pytest.mark.parametrize("answer", ["", "…", None])
def test_a_reply_whose_only_memory_has_no_words_is_unusable(answer):
    with pytest.raises(Unusable):
        parse_distilled(json.dumps({"memories": [{"title": "Port", "answer": answer}]}))


@pytest.mark.parametrize("answer", ["7", "Go", "ok.example", "No tabs.", "无锡"])
def test_a_short_value_is_one(answer):
    assert parse_fused(json.dumps({"title": "Value", "answer": answer})).answer == answer


def test_steps_given_as_a_list_are_kept_in_order():
    assert parse_fused('{"title": "Release", "answer": ["1. make", "2. push"]}').answer == "1. make\n2. push"


@pytest.mark.parametrize("memories", ["", '"memories": [], ', '"memories": null, '])
def test_a_reply_that_only_retracts_is_not_nothing_to_keep(memories):
    reply = f'{{{memories}"retract": [{{"slug": "port", "quote": "forget it"}}, 7]}}'
    assert [retraction.slug for retraction in parse_distilled(reply).retractions] == ["port"]
    assert not keeps_nothing(reply)


def test_one_invalid_item_costs_only_itself_and_a_bad_option_only_that_option():
    items = [{"title": f"T{n}", "answer": "A", "turn": "soon", "keywords": 3, "category": 1} for n in range(9)]
    assert len(parse_distilled(json.dumps({"memories": [*items, {"title": None}]})).memories) == 9


def test_a_fusion_may_say_that_the_topics_differ():
    assert parse_fused('{"same_topic": false}') is None
    assert parse_fused('{"same_topic": true, "title": "T", "answer": "A"}').answer == "A"


@pytest.mark.parametrize(
    "reply",
    [" " * MAX_REPLY_CHARS + GOOD, '{"memories":' + "[" * 100_000, '{"a":' * 100_000],
    ids=["long", "deep", "objects"],
)
def test_a_reply_past_a_limit_is_refused(reply):
    with pytest.raises(Unusable):
        parse_distilled(reply)


@given(st.integers(0, len(GOOD)), st.integers(0, 9), st.text('{}[]",:\\ud8null09e ', max_size=9))
def test_a_mangled_reply_gives_whole_memories_or_is_unusable(at, length, junk):
    try:
        proposals = parse_distilled(GOOD[:at] + junk + GOOD[at + length :]).memories
    except Unusable as error:
        assert str(error)
    else:
        assert all(proposal.title.encode() for proposal in proposals)
        assert all(proposal.answer.encode() for proposal in proposals)
