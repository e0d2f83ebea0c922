"""What the digest holds."""

import re

import pytest

from distilld.dsh.step import Step
from distilld.recall.digest import recall


@pytest.fixture
def crowded(machine):
    machine.configure(max_entries=1000)
    log = machine.log().turn("FACT Invoice rounding = Invoices round half to even.", at=1_700_000_000_000)
    log.turn("MINE Editor = Use Helix.", at=1_700_000_000_001)
    for number in range(200):
        log.turn(f"FACT Shard {number} = Shard {number} belongs to team {number} and is backed up nightly.")
    machine.run("--replay")


@pytest.mark.parametrize("budget", [400, 1500, 6000])
def test_preferences_and_matches_come_first_within_the_budget_and_the_rest_is_counted(machine, crowded, budget):
    env = {"DISTILLD_INJECT_BUDGET_CHARS": str(budget)}
    text = machine.run("recall", "why is this invoice off by a cent", env=env).stdout
    assert len(text.rstrip()) <= budget and "Use Helix." in text and "half to even" in text
    assert int(re.search(r"(\d+) more", text)[1]) + len(re.findall(r"(?m)^- \d{4}-", text)) == 202
    assert machine.run("recall", "why is this invoice off by a cent", env=env).stdout == text


def test_many_preferences_leave_room_for_what_the_prompt_needs(machine, crowded):
    for number in range(200):
        machine.write(machine.dsh / f"memory/rule-{number}.md", f"A standing rule, number {number}, written by hand.")
    assert "half to even" in machine.run("recall", "invoice totals").stdout


def test_a_topic_is_given_as_name_and_summary(machine):
    machine.run("save", "Releases", "Tag first. " + "Then more. " * 80 + "THE END", "--category", "topic")
    text = machine.run("recall").stdout
    assert "[releases] Releases: Tag first." in text and "THE END" not in text


def test_a_session_that_moves_gets_the_other_projects_digest_without_repeats(machine, app):
    blog = machine.new_project("blog")
    machine.run("save", "Editor", "Use Helix.", "--scope", "user")
    machine.run("save", "Theme", "The theme is dark.", cwd=blog)
    first = recall(app, str(machine.project), Step())
    second = recall(app, str(blog), Step(digests={first.project_mark}, seen={entry.version for entry in first.entries}))
    assert [[entry.slug for entry in given.entries] for given in (first, second)] == [["editor"], ["theme"]]


def test_a_distilled_entry_is_tagged_with_where_the_turn_worked(machine):
    (machine.project / "server/api").mkdir(parents=True)
    machine.log().turn("FACT Money = Integer cents.", tools=[("edit", {"file_path": "server/api/pay.py"}, "ok")])
    machine.run("--replay")
    assert "[money, in server/api]" in machine.run("recall", cwd=machine.project / "server/api").stdout


def test_settings_change_the_guidance_or_turn_recall_off(machine):
    machine.run("save", "Editor", "Use Helix.", "--scope", "user")
    levels = ("conservative", "balanced", "Proactive")
    assert len({machine.run("recall", env={"DISTILLD_PROACTIVITY": level}).stdout for level in levels}) == 3
    for setting in ({"enabled": False}, {"inject_budget_chars": 0}, {"ignored_projects": [str(machine.project)]}):
        machine.configure(**setting)
        assert machine.run("recall").stdout == ""
