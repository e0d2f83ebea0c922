"""What a person wrote is not the agent's or the distiller's to replace, and the person decides."""

import pytest

from distilld import Memory
from distilld.core import clock
from distilld.core.errors import Conflict, NotFound, Refused
from tests.store.shelf import LONG_AGO


@pytest.fixture
def dispute(shelf):
    mine = shelf.save("Build with Python 3.9.", "Build with Python 3.9.")
    shelf.distil("Python version", "Build with Python 3.13.", said=clock.now(), corrects=mine.uid)
    return shelf.disputes()[0]


def test_list_search_and_show_give_the_correction(machine, dispute):
    for command in (["list"], ["search", "3.9", "--limit", 1], ["show", dispute.original.title]):
        assert "3.13" in machine.run(*command).stdout
    (correction,) = machine.json("show", dispute.original.slug)["corrections"]
    assert correction["corrects"] == dispute.original.slug


def test_the_command_line_lists_and_decides(shelf, machine, dispute):
    assert "3.13" in machine.run("corrections").stdout
    assert machine.json("corrections")[0]["mine"]["uid"] == dispute.original.uid
    machine.run("decide", "Python version", "correction")
    entry = shelf.find(dispute.original.uid)
    assert (entry.title, entry.body, entry.origin) == ("Python version", "Build with Python 3.13.", "manual")
    assert "no correction to decide" in machine.run("decide", entry.slug, "mine", code=1).stderr


async def test_the_api_shows_and_decides(dispute):
    memory = Memory()
    assert (await memory.read_entry(dispute.original.title)).corrections == (dispute.correction,)
    assert await memory.corrections() == [dispute]
    await memory.decide("python-version", "mine")
    assert [entry.body for entry in await memory.list()] == ["Build with Python 3.9."]


@pytest.mark.parametrize(("keep", "left"), [("mine", ["3.9"]), ("correction", ["3.13"]), ("both", ["3.13", "3.9"])])
def test_a_decision_can_be_undone(shelf, app, dispute, keep, left):
    app.corrections.decide(dispute, keep)
    assert shelf.disputes() == []
    assert sorted(shelf.bodies().values()) == [f"Build with Python {version}." for version in left]
    app.corrections.reopen(dispute)
    (again,) = shelf.disputes()
    for before, after in zip(dispute.newest_first, again.newest_first, strict=True):
        for field in ("uid", "slug", "title", "body", "origin", "last_said"):
            assert getattr(after, field) == getattr(before, field)


def test_a_decision_on_what_has_changed_is_refused(shelf, app, dispute):
    app.memories.edit(dispute.original, body="Build with PyPy.")
    with pytest.raises(Conflict):
        app.corrections.decide(dispute, "correction")


def test_accepting_a_retraction_forgets_both(shelf, app):
    shelf.distil("Freeze", "forget the freeze", corrects=shelf.save("Freeze", "No deploys.").uid, retracts=True)
    with pytest.raises(Refused, match="both cannot be kept"):
        app.corrections.decide(shelf.disputes()[0], "both")
    assert app.corrections.decide(shelf.disputes()[0], "correction") is None
    assert shelf.bodies() == {}


def test_purging_an_entry_takes_the_correction_that_it_accepted(shelf, app, machine, dispute):
    app.corrections.decide(dispute, "correction")
    shelf.purge(dispute.original.uid)
    assert b"python version" not in machine.kept_bytes().lower()
    with pytest.raises(NotFound):
        shelf.versions("python-version")


def test_an_agents_save_replaces_a_distilled_note_and_is_recorded_as_its_own(shelf):
    shelf.distil("Package manager", "Use pnpm.", quoted=True)
    shelf.save("Package manager", "Use bun.", by_agent=True, session="one")
    entry = shelf.find("package-manager")
    assert (entry.body, entry.origin, entry.quoted, entry.session) == ("Use bun.", "agent", False, "one")


def test_an_agent_that_repeats_a_note_does_not_reinforce_it(shelf):
    shelf.distil("Package manager", "Use pnpm.")
    shelf.save("Package manager", "Use pnpm.", by_agent=True)
    entry = shelf.find("package-manager")
    assert (entry.origin, entry.last_said) == ("distilled", LONG_AGO)


def test_an_agents_saves_over_a_persons_note_are_one_correction(shelf, app):
    shelf.save("Package manager", "Use pnpm.")
    shelf.save("Package manager", "Use yarn.", by_agent=True)
    saved = app.memories.save(shelf.place, "Package manager", "Use bun.", by_agent=True)
    assert "beside it as a correction" in saved.remarks()[0]
    (dispute,) = shelf.disputes()
    assert [entry.body for entry in dispute.newest_first] == ["Use bun.", "Use pnpm."]


def test_an_agent_may_add_to_a_persons_topic(shelf):
    shelf.save("Releases", "Tag first.")
    entry = shelf.save("Releases", "Then push.", by_agent=True, append=True)
    assert (entry.body, entry.origin) == ("Tag first.\n\nThen push.", "manual")


def test_an_edit_keeps_the_fields_that_it_is_not_given(shelf, app):
    shelf.save("Freeze", "No deploys.", category="decision", keywords="ship, 发布", path="ops", until="2031-03-04")
    app.memories.edit(shelf.find("freeze"), body="No releases.")
    entry = shelf.find("freeze")
    assert (entry.title, entry.category, entry.keywords) == ("Freeze", "decision", ("ship", "发布"))
    assert (entry.path, entry.last_day) == ("ops", "2031-03-04")


def test_forgetting_many_and_undoing_it_can_be_repeated(shelf, app):
    entries = [shelf.save(title, "Text") for title in ("One", "Two")]
    assert len(app.memories.forget(entries)) == 2
    assert app.memories.forget(entries) == []
    uids = [entry.uid for entry in entries]
    assert len(app.memories.undo_forget(entries[0].scope, uids)) == 2
    assert app.memories.undo_forget(entries[0].scope, uids) == []
    assert shelf.bodies().keys() == {"one", "two"}


def test_a_save_over_a_teammates_entry_is_a_private_correction(shelf, machine):
    machine.write(machine.project / ".dsh/memory/build.md", "Run make.")
    shelf.save("Build", "Run make.")
    assert shelf.bodies() == {"build": "Run make."}
    shelf.save("Build", "Run meson.")
    shelf.save("Build", "Run ninja.")
    (dispute,) = shelf.disputes()
    assert [(entry.body, entry.scope.shared) for entry in dispute.newest_first] == [
        ("Run ninja.", False),
        ("Run make.", True),
    ]


@pytest.mark.parametrize("removal", ["forget", "purge"])
def test_a_retraction_goes_with_the_entry_that_it_takes_back(shelf, removal):
    shelf.distil("Freeze", "forget that", corrects=shelf.save("Freeze", "No deploys.").uid, retracts=True)
    getattr(shelf, removal)("freeze")
    assert shelf.bodies() == {}
