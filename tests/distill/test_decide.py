"""What becomes of a memory, a retraction or a changed value, given the entries that it meets."""

from dataclasses import replace

import pytest

from distilld.core.entry import parse_until
from distilld.distill import bounds, values
from distilld.distill.decide import MAX_FUSIONS, Found, decide, decide_agent_save
from distilld.distill.decide_endings import decide_open_retraction, decide_retraction, decide_revision
from distilld.distill.decisions import Archive, Ask, Confirm, Correct, Create, Fuse, Leave, Retract
from distilld.distill.plan import NoNote, Retraction, Revision
from distilld.distill.replies import Note
from distilld.distill.similarity import may_describe, may_share_topic
from tests.distill.samples import PROJECT, TEAMMATES, USER, proposed, stored

OLD = stored("It is 8443.", keywords=("port", "8443", "端口"), turns=("first",))
NEW = proposed("It is 9443.", keywords=("listen", "监听"), turns=("second",), quoted=True)
FRIDAY, SUNDAY = parse_until("2026-03-06"), parse_until("2026-03-08")


def answered(old, fresh, verdict, is_named=True):
    if isinstance(verdict, str) and not isinstance(verdict, NoNote):
        verdict = Note(title="Port", answer=verdict)
    return decide(fresh, Found(same_topic=old, is_named=is_named), {old.version: verdict})


def test_a_memory_that_meets_nothing_is_created():
    assert decide(NEW, Found(), {}) == Create(NEW)


@pytest.mark.parametrize(("quoted", "said"), [(True, NEW.said), (False, 0)])
def test_only_the_humans_repeat_counts_as_saying_it_again(quoted, said):
    assert decide(replace(NEW, quoted=quoted), Found(same_text=OLD), {}) == Confirm(OLD, said)


def test_the_model_is_asked_about_an_entry_on_the_same_topic():
    assert decide(NEW, Found(same_topic=OLD), {}, ["8443"]) == Ask(OLD.version, OLD, NEW, ["8443"])


def test_an_entry_that_was_confirmed_later_is_the_newer_of_the_two():
    question = decide(NEW, Found(same_topic=replace(OLD, confirmed=300)), {}, ["8443"])
    assert question.older == NEW
    assert question.newer.said == 300
    assert not question.replaces


def test_a_fusion_keeps_the_entrys_identity_and_drops_the_old_value_from_its_keywords():
    fused = answered(OLD, NEW, "It is 9443.").entry
    assert (fused.uid, fused.slug, fused.body, fused.said) == (OLD.uid, "port", "It is 9443.", NEW.said)
    assert fused.turns == ("first", "second")
    assert fused.keywords == ("listen", "port", "监听", "端口")
    assert fused.quoted


def test_a_fusion_that_changes_no_word_confirms():
    assert answered(OLD, NEW, OLD.body) == Confirm(OLD, NEW.said)


def test_different_topics_both_stay():
    assert answered(OLD, NEW, NoNote.DIFFERENT) == Create(NEW)


def test_without_a_usable_fusion_a_newer_named_memory_supersedes():
    decision = answered(OLD, NEW, NoNote.UNUSABLE)
    assert (decision.action, decision.entry.body) == ("superseded", NEW.body)


@pytest.mark.parametrize(("said", "is_named"), [(50, True), (200, False)])
def test_without_a_usable_fusion_an_older_or_unnamed_memory_stands_beside(said, is_named):
    fresh = replace(NEW, said=said)
    assert answered(OLD, fresh, NoNote.UNUSABLE, is_named) == Create(fresh)


def test_an_entry_that_changes_during_every_call_is_not_asked_about_without_end():
    verdicts = {f"version {number}": NoNote.DIFFERENT for number in range(MAX_FUSIONS)}
    assert decide(NEW, Found(same_topic=OLD), verdicts) == Create(NEW)


@pytest.mark.parametrize("change", [{"manual": True}, {"scope": TEAMMATES}, {"category": "topic"}], ids=str)
def test_what_is_not_the_distillers_gets_a_correction_without_a_call(change):
    found = Found(same_topic=replace(OLD, **change), is_named=True)
    assert decide(NEW, found, {}) == Correct(replace(NEW, corrects=OLD.uid))


def test_a_mere_lookalike_of_a_persons_entry_corrects_it_only_if_the_model_agrees():
    manual = replace(OLD, manual=True)
    assert isinstance(decide(NEW, Found(same_topic=manual), {}), Ask)
    assert isinstance(answered(manual, NEW, NoNote.DIFFERENT, is_named=False), Create)
    assert isinstance(answered(manual, NEW, "It is 9443.", is_named=False), Correct)


def test_what_the_agent_saved_yields_to_the_humans_later_words():
    assert answered(replace(OLD, by_agent=True), NEW, "It is 9443.").entry.origin == "distilled"


@pytest.mark.parametrize("word", ["word ", "文字"])
def test_a_fusion_that_piles_notes_up_past_the_limit_keeps_them_apart(word):
    assert isinstance(answered(OLD, NEW, word * bounds.NOTE_WORDS), Fuse)
    assert answered(OLD, NEW, word * (bounds.NOTE_WORDS + 1)) == Create(NEW)


def test_a_procedure_or_a_note_that_was_long_already_may_be_amended():
    steps = "\n".join(f"{number}. {'word ' * 30}" for number in range(1, 9))
    assert isinstance(answered(OLD, NEW, steps), Fuse)
    assert isinstance(answered(stored("word " * 500 + "8443"), NEW, "word " * 500 + "9443"), Fuse)


@pytest.mark.parametrize(
    ("filler", "old", "new"),
    [("word ", "Kept 7 days.", "Kept 30 days in cold storage."), ("文字", "留7天", "留三十天，放在冷存储")],
)
def test_a_long_note_may_grow_by_an_amendment_but_not_by_an_addition(filler, old, new):
    long = stored(filler * 200 + old)
    assert isinstance(answered(long, proposed(new), filler * 200 + new), Fuse)
    assert isinstance(answered(long, proposed(new), f"{long.body} {new}"), Create)


def test_like_notes_may_share_a_topic_however_their_keywords_differ():
    old = replace(OLD, title="Staging port", body="The staging gateway listens on 8443.")
    new = replace(NEW, title="Gateway address", body="The staging gateway listens on 9443.")
    old.keywords = tuple(f"a{number}" for number in range(30))
    new.keywords = tuple(f"b{number}" for number in range(30))
    assert may_share_topic(old, new, loosely=True)


def test_a_few_words_may_describe_a_note_that_has_many_keywords():
    note = replace(OLD, title="Trial upload remark", body="Begin each trial upload's remark with [QA], for testers.")
    note.keywords = ("prefix", *(f"word{number}" for number in range(35)))
    assert may_describe(replace(NEW, title="Remark prefix", body="Scrap that.", keywords=("tag", "label")), note)
    assert not may_describe(replace(NEW, title="Deploy freeze", body="Scrap that.", keywords=("friday",)), note)


def test_a_port_that_a_rewrite_drops_is_a_value_without_its_host():
    assert values.dropped_values("Dial localhost:6543 at 10:30.", "Dial localhost:6719 at 10:30.") == ["6543"]


def test_neither_languages_keywords_crowd_out_the_others():
    keywords = [f"word{number}" for number in range(60)] + [f"词语{number}" for number in range(20)]
    kept = Note(title="Port", answer="9443", keywords=keywords).keywords
    assert kept == keywords[: bounds.KEYWORDS_A_SCRIPT] + keywords[60:]


@pytest.mark.parametrize(
    ("old", "new", "answer", "until"),
    [
        (FRIDAY, SUNDAY, "Both.", SUNDAY),
        (FRIDAY, 0, "Both.", 0),
        (0, FRIDAY, NEW.body, FRIDAY),
        (0, FRIDAY, "The rule, and its exception until Friday.", 0),
    ],
)
def test_a_fused_note_ends_only_if_all_of_it_does(old, new, answer, until):
    assert answered(replace(OLD, until=old), replace(NEW, until=new), answer).entry.until == until


def test_the_same_words_with_a_later_last_day_move_it():
    frozen = stored("Main is frozen.", until=FRIDAY)
    assert decide(proposed(frozen.body, until=SUNDAY), Found(same_text=frozen), {}).entry.until == SUNDAY
    assert isinstance(decide(proposed(frozen.body), Found(same_text=frozen), {}), Confirm)
    assert decide(proposed(frozen.body, said=SUNDAY), Found(same_text=frozen), {}).entry.until == 0


def test_what_was_taken_back_since_is_not_created_but_its_lookalike_is():
    found = Found(retracted=OLD)
    assert decide(proposed(OLD.body), found, {}) == Leave()
    assert isinstance(decide(NEW, found, {}), Ask)
    assert decide(NEW, found, {OLD.version: Note(title="Port", answer="9443")}) == Archive(NEW, OLD.said)
    assert decide(NEW, found, {OLD.version: NoNote.DIFFERENT}) == Create(NEW)


SAVED = stored("Use bun.", "Bun", said=200, slug="bun", by_agent=True)
PNPM = stored("Use pnpm.", "Package manager", slug="package-manager")
BUN = {PNPM.version + SAVED.version: Note(title="Package manager", answer="Install with bun.")}


def test_an_agents_note_on_a_new_topic_stays_as_it_is():
    assert decide_agent_save(SAVED, Found(), {}) == Confirm(SAVED, 0)


def test_an_agents_note_is_fused_into_the_note_on_its_topic():
    decision = decide_agent_save(SAVED, Found(same_topic=PNPM), BUN)
    assert (decision.old, decision.entry.body, decision.absorbs) == (PNPM, "Install with bun.", SAVED)


def test_after_a_crash_between_its_two_writes_an_agents_note_is_only_absorbed():
    fused = stored("Install with bun.", "Package manager", slug="package-manager")
    assert decide_agent_save(SAVED, Found(same_topic=fused), BUN) == Confirm(fused, 0, absorbs=SAVED)


def test_an_agents_note_becomes_a_correction_of_a_persons():
    decision = decide_agent_save(SAVED, Found(same_topic=replace(PNPM, manual=True)), BUN)
    assert decision == Correct(replace(SAVED, corrects=PNPM.uid), replacing=SAVED)


RETRACTION = Retraction(scope="project", said=200, turn=1, turn_ids=["second"], quote="forget that")


@pytest.mark.parametrize("old", [OLD, SAVED])
def test_a_retraction_takes_a_distilled_or_agents_note(old):
    assert decide_retraction(RETRACTION, old, None, PROJECT) == Retract(old, 200)


@pytest.mark.parametrize("old", [None, replace(OLD, said=201), replace(OLD, confirmed=201)])
def test_a_retraction_leaves_what_is_gone_or_was_said_after_it(old):
    assert decide_retraction(RETRACTION, old, None, PROJECT) == Leave()


@pytest.mark.parametrize("old", [replace(OLD, manual=True), replace(OLD, scope=TEAMMATES)])
def test_a_retraction_of_a_persons_entry_is_a_correction_to_decide(old):
    entry = decide_retraction(RETRACTION, old, None, PROJECT).entry
    assert (entry.scope, entry.corrects, entry.retracts, entry.body) == (PROJECT, old.uid, True, "forget that")


def test_a_persons_entry_keeps_one_correction_which_is_the_latest_word():
    manual = replace(OLD, manual=True)
    correction = stored("It is 9443.", slug="port-2", said=150, corrects=manual.uid)
    withdrawal = replace(correction, retracts=True)
    assert decide_retraction(RETRACTION, manual, correction, PROJECT).replacing == correction
    assert decide_retraction(RETRACTION, manual, replace(correction, said=250), PROJECT) == Leave()
    assert decide_retraction(RETRACTION, manual, withdrawal, PROJECT) == Confirm(withdrawal, 200)
    found = Found(same_topic=manual, is_named=True, withdrawal=withdrawal)
    assert decide(NEW, found, {}).replacing == withdrawal
    assert decide(replace(NEW, said=120), found, {}) == Leave()


OPEN = RETRACTION.model_copy(update={"title": "Port"})


def test_an_open_retraction_takes_only_the_note_that_the_model_says_it_means():
    step = OPEN.model_copy(update={"fusions": {PNPM.version: NoNote.DIFFERENT}})
    lookalikes = [(PNPM, None), (OLD, None)]
    assert decide_open_retraction(step, lookalikes, PROJECT) == Ask(
        OLD.version, OLD, OPEN.entry(PROJECT), (), "retraction"
    )
    step.fusions[OLD.version] = Note(title="Withdrawn", answer="Withdrawn")
    assert decide_open_retraction(step, lookalikes, PROJECT) == Retract(OLD, 200)


def test_an_open_retraction_that_meets_no_older_note_is_kept_by_the_project_alone():
    later = [(replace(OLD, said=201), None)]
    assert decide_open_retraction(OPEN, later, PROJECT) == Archive(OPEN.entry(PROJECT), 200)
    assert decide_open_retraction(OPEN, later, USER) == Leave()


RELEASE = stored("1. Run make dist.\n2. Upload the wheel.\n3. Check port 8443.", "Release", slug="release")
CHANGED = stored("It is 9443.", said=200)


def revised(old, answer=None):
    fusions = {old.version: Note(title="Another title", answer=answer)} if answer else {}
    step = Revision(scope="project", said=200, turn=1, turn_ids=[], changed="", values=["8443"], fusions=fusions)
    return decide_revision(step, old, CHANGED, PROJECT)


def test_a_note_that_holds_a_replaced_value_is_asked_about_and_keeps_its_title():
    assert revised(RELEASE) == Ask(RELEASE.version, RELEASE, CHANGED, ["8443"], about="value")
    entry = revised(RELEASE, RELEASE.body.replace("8443", "9443")).entry
    assert (entry.title, entry.body[-5:], entry.said) == ("Release", "9443.", CHANGED.said)


def test_a_revision_that_loses_the_rest_of_the_note_is_refused():
    assert revised(RELEASE, CHANGED.body) == Leave()


def test_a_persons_note_is_corrected_and_not_rewritten():
    decision = revised(replace(RELEASE, manual=True), RELEASE.body.replace("8443", "9443"))
    assert isinstance(decision, Correct)
    assert (decision.entry.corrects, decision.entry.body[-5:], decision.entry.manual) == (RELEASE.uid, "9443.", False)


@pytest.mark.parametrize(
    "change",
    [{"manual": True, "body": "Check port 8443. " * 200}, {"said": 300}, {"body": "Check port 18443."}],
    ids=["document", "later", "number"],
)
def test_a_persons_document_a_later_note_and_another_number_are_not_revised(change):
    assert revised(replace(RELEASE, **change)) == Leave()


@pytest.mark.parametrize(
    ("before", "after", "dropped"),
    [
        ("Staging listens on 8443.", "The staging port is 9443.", ["8443"]),
        ("测试库在db-old.lan上", "测试库在db-new.lan上", ["db-old.lan"]),
        ("We use npm.", "We moved to pnpm.", ["npm"]),
        ("Keep commits small and tidy.", "Commits stay short.", []),
    ],
)
def test_the_values_that_a_fusion_dropped(before, after, dropped):
    assert values.dropped_values(before, after) == dropped
