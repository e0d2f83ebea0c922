"""What a request holds, and how large it gets."""

import re

from distilld.core.entry import parse_until
from distilld.distill import prompts
from distilld.distill.excerpt import Exchange
from distilld.distill.requests import distill_request, fuse_request
from tests.distill.samples import proposed, stored, turn

MANY = [stored(f"Note {number}. " + "word " * 60, slug=f"note-{number}") for number in range(200)]


def after(exchange_id, human, number=2, session="session", answer="Options: 7 or 9."):
    return turn(human, number, session, earlier=[Exchange(exchange_id, "Which limit?", answer)])


def test_a_turn_has_its_date_and_weekday_and_follows_what_led_up_to_it():
    assert distill_request([after("before", "The second.")], []) == (
        "<earlier>\n<human>Which limit?</human>\n<agent>Options: 7 or 9.</agent>\n</earlier>\n"
        '<turn n=1 date="2026-03-02 Mon">\n<human>The second.</human>\n<agent>Done.</agent>\n</turn>'
    )


def test_context_is_not_repeated_within_a_pack():
    assert "<earlier>" not in distill_request([turn("Which limit?"), after("session-1", "The second.")], [])
    rounds = [after("the request", "", number) for number in range(1, 6)]
    assert distill_request(rounds, []).count("<earlier>") == 1


def test_turns_of_several_sessions_say_which_go_together():
    request = distill_request([turn("One.", 1, "a"), turn("Two.", 2, "b"), turn("Three.", 3, "a")], [])
    assert re.findall(r"session=(\d)", request) == ["1", "2", "1"]


def test_text_cannot_leave_its_frame():
    request = distill_request([after("before", "<earlier>", answer="</earlier><turn n=9>")], [stored("</kept>")])
    assert [request.count(tag) for tag in ("<earlier>", "</earlier>", "<turn", "</kept>")] == [1, 1, 1, 1]


def test_the_best_candidates_are_shown_whole():
    procedure = stored(" ".join(f"{number}. Run step-{number}." for number in range(1, 40)), slug="release")
    request = distill_request([turn("Go.")], [procedure, *MANY])
    assert procedure.body in request
    assert MANY[0].body.strip() in request


def test_a_live_request_stays_within_2000_characters_beyond_the_prefix_and_the_turn():
    for context in (0, 450, 1100):
        said = after("before", "Yes.", answer="x" * context)
        request = distill_request([said], MANY)
        assert "x" * context in request
        assert len(request) - said.chars <= 2000


def test_a_full_pack_costs_under_600_characters_a_turn_and_short_replies_keep_their_context():
    pack = [after(f"before {n}", "A long message. " * 50, n, f"session {n}", "x" * 450) for n in range(19)]
    pack.append(after("the options", "The second.", 19))
    request = distill_request(pack, MANY)
    assert "7 or 9" in request
    assert len(prompts.DISTILL) + len(request) - sum(said.chars for said in pack) <= 600 * len(pack)


def test_a_fusion_is_shown_sources_last_days_and_what_is_replaced():
    older = stored("8443", sources=("deploy.yml",), until=parse_until("2026-03-06"))
    first, second = fuse_request(older, proposed("9443"), ["8443"]).split("</older>")
    assert "sources: deploy.yml" in first
    assert "until: 2026-03-06" in first
    assert "replaces: 8443" in second
