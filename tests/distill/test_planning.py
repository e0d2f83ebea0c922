"""What a reply is allowed to do, and which turn it is put down to."""

import json

import pytest

from distilld.distill.excerpt import Exchange
from distilld.distill.plan import Item, NoNote, Plan, Retraction
from distilld.distill.planning import plan_of
from distilld.distill.replies import Note, parse_distilled
from tests.distill.samples import USER, stored, turn

PORT = stored("It is 8443.")
MEMORY = {"title": "Editor", "answer": "Use Helix."}
RETRACT = {"quote": "Forget that"}


def planned(pack, *memories, retract=(), shown=(), purged=()):
    proposals = parse_distilled(json.dumps({"memories": memories, "retract": retract}))
    return plan_of(proposals, pack, shown, {"port": PORT}.get, purged=purged)


def test_each_memory_belongs_to_its_own_turn_and_session():
    pack = [turn("One.", 1, "a"), turn("Two.", 7, "b")]
    first, second = planned(pack, MEMORY | {"turn": 2}, MEMORY | {"turn": 1}).items
    assert (first.session, first.turn, first.turn_ids, first.said) == ("a", 1, ["a-1"], pack[0].ended)
    assert (second.session, second.turn, second.turn_ids) == ("b", 7, ["b-7"])


@pytest.mark.parametrize("number", [None, 0, 3])
def test_without_a_turn_it_belongs_to_all_and_dates_from_the_one_that_it_quotes(number):
    pack = [turn("I use Helix.", 1, "a"), turn("Two.", 2, "b")]
    (item,) = planned(pack, MEMORY | {"turn": number, "quote": "use helix"}).items
    assert (item.turn_ids, item.session, item.said) == (["a-1", "b-2"], "a", pack[0].ended)


@pytest.mark.parametrize(
    ("named", "scope"),
    [(turn("continue", 2), "user"), (turn("", 2), "project"), (turn("continue", 2, "another"), "project")],
    ids=["the same conversation", "no human", "another session"],
)
def test_only_a_turn_with_the_humans_words_behind_it_founds_a_user_memory(named, scope):
    memory = MEMORY | {"turn": 2, "scope": "user", "quote": "Helix everywhere"}
    (item,) = planned([turn("I use Helix everywhere."), named], memory).items
    assert item.scope == scope


@pytest.mark.parametrize(("until", "kept"), [("2026-03-02", True), ("2025-03-06", False), ("Friday", False)])
def test_a_last_day_that_is_past_or_no_date_is_dropped(until, kept):
    (item,) = planned([turn("Frozen.")], MEMORY | {"until": until}).items
    assert item.note.until == (until if kept else "")


@pytest.mark.parametrize(("human", "quote"), [("OK, Forget that!", "forget that"), ("这条作废", "作废")])
def test_a_retraction_needs_only_a_slug_and_the_humans_words(human, quote):
    (step,) = planned([turn(human)], retract=[{"slug": "port", "quote": quote}]).items
    assert isinstance(step, Retraction)
    assert step.uid == PORT.uid


@pytest.mark.parametrize(
    ("said", "slug", "quote"),
    [
        (turn("Go on.", answer="That no longer applies."), "port", "no longer applies"),
        (turn("", answer="Forget that."), "port", "Forget that"),
        (turn("Go on.", earlier=[Exchange("before", "Forget that.", "")]), "port", "Forget that"),
        (turn("No, go on."), "port", "no"),
        (turn("Forget that."), "port", ""),
        (turn("Forget that."), "../elsewhere/port", "Forget that"),
    ],
    ids=["the agent's words", "no human", "only context", "too short", "no quote", "not in these scopes"],
)
def test_a_retraction_without_them_is_ignored(said, slug, quote):
    assert not planned([said], retract=[{"slug": slug, "quote": quote}]).items


def test_a_retraction_of_a_note_that_was_not_shown_needs_the_humans_words_too():
    assert not planned([turn("Go on.", answer="Forget that.")], retract=[RETRACT | {"title": "Port"}]).items


def test_a_retraction_dates_from_its_words_though_the_model_names_a_later_turn():
    pack = [turn("Forget that.", 1), turn("Go on.", 2)]
    (step,) = planned(pack, retract=[{"slug": "port", "quote": "Forget that", "turn": 2}]).items
    assert step.said == pack[0].ended


def test_a_slug_means_the_entry_that_the_model_saw():
    users = stored("Mine.", scope=USER)
    (step,) = planned([turn("Forget that.")], retract=[{"slug": "port", "quote": "Forget that"}], shown=[users]).items
    assert step.scope == "user"


def test_every_kind_of_step_comes_back_from_the_journal_as_it_went_in():
    plan = planned([turn("Forget that.")], MEMORY, retract=[RETRACT | {"slug": "port"}, RETRACT | {"title": "Port"}])
    plan.items[3].fusions = {"a": NoNote.DIFFERENT, "b": Note(**MEMORY)}
    assert Plan.model_validate_json(plan.model_dump_json()) == plan


def test_a_plan_that_format_1_kept_is_read_with_its_fusion_replies():
    item = {"note": MEMORY, "category": "fact", "scope": "project", "merge_with": "editor", "quoted": True, "path": ""}
    item |= {"said": 1, "turn": 1, "turn_ids": ["t"], "fusions": {"a": "unusable", "b": MEMORY}, "applied": False}
    (step,) = Plan.model_validate_json(json.dumps({"items": [item], "shown": []})).items
    assert isinstance(step, Item)
    assert step.fusions == {"a": NoNote.UNUSABLE, "b": Note(**MEMORY)}


def test_a_purge_blanks_what_names_or_repeats_the_entry_and_nothing_else():
    named = {"title": "Listening", "answer": "On 9443.", "merge_with": "port", "replaces": "8443", "turn": 1}
    repeat = {"title": "Port", "answer": "Still 8443.", "turn": 1}
    plan = planned([turn("One.", 1), turn("Two.", 2)], named, repeat, MEMORY | {"turn": 2}, purged=[PORT])
    assert set(plan.forget({PORT.uid})) == {"session-1"}
    assert [step.applied for step in plan.items] == [True, True, False]
    assert "443" not in plan.model_dump_json(exclude={"items": {"__all__": {"said", "uid"}}})


def test_of_a_purged_turn_only_what_is_about_another_entry_is_spared():
    plan = planned([turn("One.")], MEMORY, MEMORY | {"title": "Listening", "merge_with": "port"})
    plan.forget({"another uid"}, turn_ids={"session-1"})
    assert [step.applied for step in plan.items] == [True, False]
