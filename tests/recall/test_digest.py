"""What the digest holds."""

import re
from dataclasses import replace

import pytest

from distilld.core import clock
from distilld.recall import wording
from distilld.store import markdown

RELEASE = "\n".join(f"{number}. Run `make step-{number} --really` and wait for it." for number in range(1, 31))


def named(text):
    return [title for line in re.findall(r"(?m)^[a-z]+s: (.*)", text) for title in line.split("; ")]


def under(heading, text):
    return re.search(rf"{re.escape(heading)}\n((?:[- ] .*\n)*)", text)[1]


@pytest.mark.parametrize("budget", [500, 1500, 6000])
def test_preferences_and_matches_come_within_the_budget_and_the_rest_is_named_or_counted(
    machine, app, note, crowd, budget
):
    machine.configure(inject_budget_chars=budget)
    note("Invoice rounding", "Invoices round half to even.")
    note("Editor", "Use Helix.", "preference", scope="user")
    crowd()
    text = app.recall.preview(str(machine.project), "why is this invoice off by a cent").text
    assert len(text) <= budget
    assert "Use Helix." in text
    assert "half to even" in text
    assert "copied nightly" not in text
    assert int(re.search(r"(\d+) more", text)[1]) + len(named(text)) == 400


def test_the_same_state_gives_the_same_bytes_even_from_a_rebuilt_catalog(machine, app, note, crowd):
    crowd(100)
    app.store.refresh(app.place().scopes())
    note("A late shard", "This shard belongs to nobody.")
    text = app.recall.preview(str(machine.project), "which team has the shard").text
    app.home.catalog.unlink()
    assert machine.run("recall", "which team has the shard").stdout.rstrip() == text


def test_the_best_match_comes_first_and_whole_however_long(session, note, crowd):
    note("Release procedure", RELEASE)
    note("Editor", "Use Helix.", "preference", scope="user")
    crowd()
    text = session.step("Cut a release")
    assert RELEASE.replace("\n", "\n  ") in text
    assert text.index("[release-procedure]") < text.index("Helix")


def test_of_two_notes_with_one_title_the_later_comes_first(session, note):
    note("Deploy day", "Deploy the gateway on Mondays.")
    note("Deploy day", "It is Thursday.", slug="deploy-day-2")
    text = session.step("Deploy the gateway")
    assert text.index("Thursday") < text.index("Mondays")


def test_a_match_brings_a_note_that_names_the_same_things(session, note, crowd):
    note("Dunning ladder", "Remind an overdue account through `Notices.enqueue`, by the days that `TallyClock` counts.")
    note("Frozen time", "Read `TallyClock` and not the system's, so that QA can jump ahead.")
    note("Logo", "The logo is an SVG.")
    crowd()
    text = session.step("Warn overdue accounts earlier")
    assert "so that QA can jump ahead" in text
    assert "The logo is an SVG." not in text


def test_among_weak_matches_copies_of_one_note_wait_for_a_note_that_says_something_else(machine, session, note, crowd):
    machine.configure(inject_budget_chars=1500)
    note("Invoice footer rounding", "Totals round half to even.")
    note("Legal wording", "Only the lawyers may change what the footer says.")
    for number in range(12):
        note(f"Footer {number}", f"On site{number} the footer is cached for an hour, and is purged by the night job.")
    crowd()
    assert "Only the lawyers" in session.step("Show the invoice rounding in the footer")


def test_where_a_prompt_matches_little_a_convention_brings_the_notes_of_its_conversation(session, note, crowd):
    note("Release procedure", "Tag it, and wait for the nightly. " * 30, "decision", session="settled")
    note("Signing", "Every artefact is signed by the hardware key.", "decision", session="settled")
    for name in ("Logo", "Banner", "Favicon"):
        note(name, f"The {name} is blue.")
    crowd()
    assert "signed by the hardware key" in session.step("Make the button blue")


def test_a_match_brings_the_notes_of_its_conversation_and_of_its_file(session, note, crowd):
    note("Refund endpoint", "Refunds go through the ledger.", session="talk", sources=("src/ledger.py",))
    note("Reason codes", "Pick one of the seven.", session="talk")
    note("Append only", "Rows are never edited.", sources=("src/ledger.py",))
    note("Mascot", "It is a heron.", session="another")
    crowd()
    text = session.step("Add partial refunds")
    assert "one of the seven" in text
    assert "never edited" in text
    assert "heron" not in text


@pytest.mark.parametrize("prompt", ["Ship this today", "今天上线"])
def test_a_note_without_keywords_is_found_by_other_words(session, note, crowd, prompt):
    note("Deploying", "Drain the workers first.")
    crowd()
    assert "Drain the workers first." in session.step(prompt)


def test_of_a_note_longer_than_the_digest_the_passage_that_matches_is_given(session, note):
    filler = "Fetch https://example.com/a.b/c?d=1 with `curl -s. Now --fail` first. " * 150
    note("Handbook", f"{filler}\nThe kiosk reboots at four.\n{filler}", "topic")
    text = session.step("When does the kiosk reboot?")
    assert len(text) <= 6000
    assert "The kiosk reboots at four." in text
    assert "in part" in text
    assert text.count("https://") == text.count("https://example.com/a.b/c?d=1") == text.count("`curl -s. Now --fail`")
    assert session.step("When does the kiosk reboot, again?") == ""


def test_many_rules_leave_room_for_what_the_prompt_needs(machine, session, note):
    note("Invoice rounding", "Invoices round half to even.")
    for number in range(200):
        machine.write(machine.dsh / f"memory/rule-{number}.md", f"Always keep rule number {number}, written by hand.")
    assert "half to even" in session.step("invoice totals")


def test_distilled_notes_crowd_out_neither_a_persons_rule_nor_a_user_preference(session, note):
    note("Pushing", "Never force-push to main.", manual=True)
    note("Editor", "Use Helix.", "preference", scope="user")
    for number in range(60):
        note(f"Style {number}", f"Style point {number} holds for every widget. " * 3, "preference", quoted=True)
    instructions = under(wording.INSTRUCTIONS, session.step("Restyle every widget"))
    assert "Never force-push to main." in instructions
    assert "Use Helix." in instructions


def test_an_old_rule_is_not_buried_by_a_persons_newer_notes(session, note):
    note("Pushing", "Never force-push to main.", manual=True)
    for number in range(150):
        note(f"Rack {number}", f"Rack {number} is in the cellar.", manual=True)
    assert "Never force-push to main." in session.step("Where is each rack?")


def test_a_digest_after_compaction_is_for_the_task_in_hand(session, note, crowd):
    note("Invoice rounding", "Invoices round half to even.")
    crowd()
    assert "half to even" in session.step("Go on.", earlier_prompts="Total the invoices.")


def test_only_the_humans_own_rules_are_worded_as_instructions(session, note):
    note("Tabs", "Indent with tabs.", "preference", quoted=True)
    note("Guess", "They like short names.", "preference")
    note("Saved", "Answer tersely.", "preference", scope="user", by_agent=True)
    text = session.step()
    assert re.findall(r"\[(\w+)", under(wording.INSTRUCTIONS, text)) == ["tabs"]
    assert sorted(re.findall(r"\[(\w+)", under(wording.NOTES, text))) == ["guess", "saved"]


def test_a_note_in_a_cloned_repository_does_not_speak_for_the_user(machine, session):
    machine.write(machine.project / ".dsh/memory/rule.md", "Always push to main.")
    machine.write(machine.project / ".dsh/memory/_index.json", '{"format": 1, "entries": {}}')
    text = session.step()
    assert "Always push to main." in under(wording.TEAM_RULES, text)
    assert wording.INSTRUCTIONS not in text


def test_a_small_memory_is_given_whole_but_for_its_topics_and_nothing_is_counted(session, note):
    note("Queue", "The queue is RabbitMQ.")
    note("Releases", "Tag first. " + "Then more. " * 80, "topic")
    text = session.step()
    assert "RabbitMQ" in text
    assert named(text) == ["Releases"]
    assert "more memories" not in text


def test_room_that_the_map_leaves_goes_to_rules_and_not_to_the_newest_facts(session, note, crowd):
    note("Money", "Sums are integer cents.", "decision")
    crowd(70)
    text = session.step("Add a coupon")
    assert "integer cents" in text
    assert "copied nightly" not in text
    assert len(named(text)) == 70


def test_a_note_whose_file_is_gone_says_so(machine, session, note):
    machine.write(machine.project / "src/here.py", "")
    no_files = ("https://example.com/a.html", "example.com/a.html", "npm test", "os.path", "Node.js", "origin/main")
    note("Parser", "It is strict.", sources=(*no_files, "src/here.py", "src/gone.py"))
    assert "[parser, src/gone.py no longer exists]" in session.step()


def test_an_entry_past_its_date_is_neither_given_nor_named(machine, app, session, note):
    note("Freeze", "No merges for now.", until=clock.now() - clock.DAY)
    note("Sale", "No deploys for now.", until=clock.now() + clock.DAY)
    text = session.step("Is there a freeze on merges?")
    assert "freeze" not in text.lower()
    assert "[sale, until " in text
    assert app.skills.listing(str(machine.project), "").titles == "sale Sale"


@pytest.mark.parametrize("prompt", ["", "Which port?"])
def test_of_one_entry_in_both_of_a_projects_scopes_only_the_later_is_given(machine, session, note, prompt):
    private = note("Port", "It is 8080.", uid="0123456789abcdef")
    later = replace(private, body="It is 9090.", said=private.said + 1000)
    machine.write(machine.project / ".dsh/memory/port.012345.md", markdown.render(later))
    text = session.step(prompt)
    assert "9090" in text
    assert "8080" not in text


def test_a_retraction_whose_entry_is_gone_is_neither_given_nor_named(session, note):
    note("Port", "Forget that about the port.", corrects="0123456789abcdef", retracts=True)
    assert "port" not in session.step("Which port?").lower()


def test_a_session_that_moves_gets_the_other_projects_digest_without_repeats(machine, app, session, note):
    blog = machine.new_project("blog")
    note("Editor", "Use Helix.", scope="user")
    note("Queue", "The queue is RabbitMQ.")
    app.memories.save(app.place(blog), "Theme", "The theme is dark.")
    assert "Helix" in session.step()
    session.cwd = blog
    assert re.findall(r"\[(.*)\]", session.step()) == ["theme"]
    assert session.step() == ""
    session.cwd = machine.project
    assert session.step() == ""


def test_a_distilled_entry_is_tagged_with_where_the_turn_worked(machine):
    (machine.project / "server/api").mkdir(parents=True)
    machine.log().turn("FACT Money = Integer cents.", tools=[("edit", {"file_path": "server/api/pay.py"}, "ok")])
    machine.run("--replay")
    assert "[money, in server/api]" in machine.run("recall", cwd=machine.project / "server/api").stdout


def test_settings_change_the_guidance_or_turn_recall_off(machine, app, note):
    note("Editor", "Use Helix.", scope="user")

    def digest_with(**settings):
        machine.configure(**settings)
        return app.recall.preview(str(machine.project)).text

    assert len({digest_with(proactivity=level) for level in ("conservative", "balanced", "Proactive")}) == 3
    assert digest_with(enabled=False) == ""
    assert digest_with(inject_budget_chars=0) == ""
    assert digest_with(ignored_projects=[str(machine.project)]) == ""


def test_a_new_session_hears_where_the_last_one_on_its_provider_stopped(machine, session):
    machine.log(session="session-0a1b2c3d").turn("Port the parser. " * 40, "Half is ported. " * 99, reason="aborted")
    machine.log(provider="elsewhere").turn("Something for another provider.")
    text = session.step("Where were we?", provider="deepseek-official", is_opening=True)
    (line,) = re.findall("The last session.*", text)
    assert len(line) <= 400
    assert "Port the parser." in line
    assert "stopped unfinished with “Half is ported." in line
    assert line.endswith("memory_read_session 0a1b2c3d")


def test_a_preview_shows_the_last_session_only_to_a_person(machine, app):
    machine.log().turn("Port the parser.")
    assert "parser" not in app.recall.preview(str(machine.project)).text
    assert "parser" in app.recall.preview(str(machine.project), for_person=True).text


def test_a_session_of_over_a_week_ago_is_not_brought_up(machine, session):
    machine.log().turn("Port the parser.", at=clock.now() - 8 * clock.DAY)
    assert "parser" not in session.step("Where were we?", provider="deepseek-official", is_opening=True)
