"""Reading what models really write."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from distilld.distill.replies import MAX_REPLY_CHARS, Unusable, parse_distilled, parse_fused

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
    ],
)
def test_fences_prose_and_thinking_are_read_past(wrapping):
    (proposal,) = parse_distilled(wrapping % GOOD)
    assert (proposal.title, proposal.answer, proposal.keywords) == ("Port", "Use {8443}.", ["端口"])


@pytest.mark.parametrize("before", ["", '<think>maybe {"memories":[]}</think>'])
def test_a_reply_cut_off_at_any_byte_is_never_nothing_to_keep(before):
    for cut in range(len(before + GOOD)):
        with pytest.raises(Unusable):
            parse_distilled((before + GOOD)[:cut])


def test_one_invalid_item_costs_only_itself_and_a_bad_option_only_that_option():
    items = [{"title": f"T{n}", "answer": "A", "turn": "soon", "keywords": 3, "category": 1} for n in range(9)]
    assert len(parse_distilled(json.dumps({"memories": [*items, {"title": None}]}))) == 9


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
        proposals = parse_distilled(GOOD[:at] + junk + GOOD[at + length :])
    except Unusable as error:
        assert str(error)
    else:
        assert all(proposal.title.encode() and proposal.answer.encode() for proposal in proposals)
