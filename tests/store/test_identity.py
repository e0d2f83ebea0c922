"""An entry stays itself through renames, moves, sharing and history, and its dates do not depend on any index."""

import os
import shutil
from dataclasses import replace

import pytest

from distilld.core import clock
from distilld.core.errors import NotFound, Refused
from distilld.store import markdown, moving
from distilld.store.records import ALIASES
from distilld.store.writer import Cause
from testbed.repositories import git
from tests.store.shelf import LONG_AGO, edit_by_hand


def test_a_confirmation_outlasts_the_catalog(shelf, app):
    app.store.confirm(shelf.distil("Port", "8080"), LONG_AGO + 5000, ["again"])
    shelf.lose_catalog()
    assert shelf.find("port").last_said == LONG_AGO + 5000


def test_a_statement_between_two_others_loses_though_the_catalog_was_deleted(shelf, machine):
    machine.log().turn("FACT Port = It listens on 8080.", at=LONG_AGO)
    machine.run("--replay")
    machine.log().turn("FACT Port = It listens on 8080.", at=LONG_AGO + 20_000)
    machine.run("--replay")
    shelf.lose_catalog()
    machine.log().turn("FACT Port = It listens on 9090.", at=LONG_AGO + 10_000)
    machine.run("--replay")
    assert shelf.bodies() == {"port": "It listens on 8080."}


def test_a_file_without_a_uid_keeps_one_identity_and_is_not_rewritten(shelf):
    file = shelf.write("notes.md", "Tag first.")
    first = shelf.find("notes")
    file = file.rename(file.with_name("releases.md"))
    assert shelf.find("releases").uid == first.uid
    file.write_text("Tag last.")
    shelf.lose_catalog()
    assert shelf.find("releases").uid == first.uid
    assert file.read_text() == "Tag last."


def test_a_file_gets_its_uid_when_distilld_next_writes_it(shelf, app):
    file = shelf.write("notes.md", "Tag first.")
    entry = shelf.find("notes")
    app.memories.edit(entry, body="Tag last.")
    assert f'uid: "{entry.uid}"' in file.read_text()
    assert shelf.versions("notes") == [("Tag first.", "replaced"), ("Tag last.", "current")]


def test_a_new_file_under_a_forgotten_ones_name_is_another_entry(shelf):
    shelf.write("notes.md", "Tag first.")
    shelf.forget("notes")
    shelf.write("notes.md", "Something else.")
    assert shelf.versions("notes") == [("Something else.", "current")]


def test_a_copied_file_is_an_entry_of_its_own(shelf):
    original = shelf.save("Port", "8080")
    edit_by_hand(shutil.copy(original.file, original.file.with_name("db.md")), "8080", "5432")
    copy = shelf.find("db")
    assert copy.uid != original.uid
    shelf.lose_catalog()
    assert shelf.find("db").uid == copy.uid
    assert shelf.find("port").uid == original.uid


def test_touching_a_file_does_not_change_when_it_was_said(shelf):
    file = shelf.write("notes.md", "Tag first.")
    os.utime(file, (LONG_AGO / 1000, LONG_AGO / 1000))
    assert shelf.find("notes").said == LONG_AGO
    os.utime(file)
    shelf.lose_catalog()
    assert shelf.find("notes").said == LONG_AGO


def test_a_checkout_does_not_put_an_edit_ahead_of_its_later_correction(shelf, app, machine):
    git(machine.project, "init", "-q")
    git(machine.project, "commit", "--allow-empty", "-m", "Start")
    shelf.save("Port", "8080")
    app.sharing.share(shelf.place)
    edit_by_hand(shelf.find("port").file, "8080", "8443")
    shelf.distil("Port", "9443", said=clock.now(), corrects=shelf.find("port").uid)
    git(machine.project, "checkout", "-q", "-b", "work")
    git(machine.project, "add", ".")
    git(machine.project, "commit", "-m", "Share")
    git(machine.project, "checkout", "-q", "-")
    assert shelf.bodies() == {}
    git(machine.project, "checkout", "-q", "work")
    teammate = machine.home / "clone"
    git(machine.home, "clone", "-q", machine.project, teammate)
    for scopes in (shelf.scopes, app.place(teammate).scopes()):
        (dispute,) = app.corrections.pending(scopes)
        assert [entry.body for entry in dispute.newest_first] == ["9443", "8443"]
    assert not git(teammate, "status", "--porcelain")


def test_an_edit_after_the_correction_comes_first(shelf):
    mine = shelf.save("Port", "8080")
    shelf.distil("Port", "9443", said=clock.now(), corrects=mine.uid)
    edit_by_hand(mine.file, "8080", "7070")
    assert [entry.body for entry in shelf.disputes()[0].newest_first] == ["7070", "9443"]


def test_a_time_in_the_future_counts_as_now(shelf):
    assert shelf.distil("Queue", "Kafka", said=clock.now() + 365 * clock.DAY).said <= clock.now()
    shelf.write("port.md", "---\nsaid: 2999-01-01\n---\n8080")
    said = shelf.find("port").said
    assert said <= clock.now()
    shelf.lose_catalog()
    assert shelf.find("port").said == said


@pytest.mark.parametrize("side", ["port", "new-port"])
@pytest.mark.parametrize("change", ["rename", "move", "forget and restore"])
def test_a_correction_follows_either_side(shelf, app, side, change):
    shelf.write("port.md", "8080")
    shelf.distil("New port", "9090", corrects=shelf.find("port").uid)
    entry = shelf.find(side)
    if change == "rename":
        entry.file.rename(entry.file.with_name("renamed.md"))
    elif change == "move":
        moving.move(app.store, [entry], shelf.place.user)
    else:
        shelf.forget(side)
        assert shelf.disputes() == []
        assert not any(left.corrects_slug or left.corrections for left in app.store.entries(shelf.scopes))
        shelf.restore(side)
    (dispute,) = shelf.disputes()
    assert (dispute.original.body, dispute.correction.body) == ("8080", "9090")
    assert dispute.correction.corrects_slug == dispute.original.slug


def test_a_hand_written_file_is_restored_under_its_name_and_title(shelf, app):
    file = shelf.write("部署流程.md", "先清理缓存。")
    before = shelf.find("部署流程")
    shelf.forget("部署流程")
    shelf.restore("部署流程")
    (found,) = app.store.search(shelf.scopes, "部署")
    assert (found.title, found.file, found.uid, found.said) == ("部署流程", file, before.uid, before.said)


def test_a_distilled_entry_is_restored_as_it_was(shelf):
    shelf.distil("Port", "8080", quoted=True)
    shelf.forget("port")
    shelf.restore("port")
    entry = shelf.find("port")
    assert (entry.origin, entry.last_said, entry.quoted) == ("distilled", LONG_AGO, True)


def test_going_back_to_an_earlier_version_outranks_what_it_replaces(shelf):
    shelf.distil("Port", "8080")
    newer = shelf.save("Port", "9090")
    shelf.restore("port")
    assert shelf.find("port").last_said >= newer.said


def test_a_forgotten_entry_is_no_version_of_one_that_takes_its_name(shelf, app):
    shelf.save("Editor", "Vim.")
    shelf.forget("editor")
    moving.move(app.store, [shelf.save("Editor", "Helix.", scope="user")], shelf.place.project)
    assert shelf.versions("editor") == [("Helix.", "current")]
    shelf.restore("editor")
    assert sorted(shelf.bodies().values()) == ["Helix.", "Vim."]


@pytest.mark.parametrize("text", ["Build with Python 3.9.", "Build with Python 3.9, " + "and so on " * 20])
@pytest.mark.parametrize("how", ["by hand", "on the page", "as a draft"])
def test_a_title_that_was_cut_from_the_text_follows_it(shelf, app, text, how):
    entry = shelf.save("", text)
    body = entry.body.replace("3.9", "3.13")
    edited = entry.file.read_text().replace(f"\n\n{entry.body}", f"\n\n{body}")
    if how == "by hand":
        entry.file.write_text(edited)
    elif how == "on the page":
        app.memories.edit(shelf.find(entry.slug), title=entry.title, body=body)
    else:
        app.memories.rewrite_file(entry, edited.encode())
    assert shelf.find(entry.slug).title.startswith("Build with Python 3.13")


def test_a_title_that_a_person_gave_stays(shelf):
    edit_by_hand(shelf.save("", "Build with 3.9.").file, 'title: "Build with 3.9."', "title: Python")
    assert shelf.find("Python").body == "Build with 3.9."
    shelf.save("Port", "Port")
    assert shelf.save("Port", "8080").title == "Port"


def test_sharing_keeps_the_name_and_teammates_additions_do_not_collide(shelf, app):
    private = shelf.save("Port", "8080")
    (shared,) = app.sharing.share(shelf.place)
    assert (shared.slug, shared.uid) == ("port", private.uid)
    assert shelf.find("/memory-port").file.name == f"port.{private.uid[:6]}.md"
    shelf.write("port.000000.md", "---\ncreated: 2999-01-01\n---\nTheirs.")
    assert shelf.bodies()["port"] == "8080"
    assert len(shelf.bodies()) == 2


def test_what_git_clean_takes_can_be_restored(shelf, app, machine):
    git(machine.project, "init", "-q")
    shelf.save("Queue", "Kafka")
    app.sharing.share(shelf.place)
    shelf.save("Port", "8080")
    shelf.save("Port", "9090")
    assert [version.entry.body for version in app.memories.every_version(shelf.scopes)] == ["8080"]
    git(machine.project, "clean", "-fdx")
    assert shelf.bodies() == {}
    assert shelf.versions("port") == [("8080", "replaced"), ("9090", "deleted")]
    machine.run("restore", "--deleted")
    assert shelf.bodies() == {"queue": "Kafka", "port": "9090"}


def test_a_forgotten_private_entry_is_not_restored_into_the_repository(shelf, app):
    shelf.save("Mine", "Private.")
    shelf.forget("mine")
    app.sharing.share(shelf.place)
    shelf.save("Ours", "Shared.")
    shelf.forget("ours")
    assert not shelf.restore("mine").scope.shared
    assert shelf.restore("ours").scope.shared


def test_a_retraction_goes_to_history_with_its_event_and_its_own_time(shelf, app):
    entry = shelf.distil("Freeze", "No deploys on Friday.")
    with app.store.writing(entry.scope) as writer:
        writer.retract(writer.unchanged(entry), Cause("change", "session", 2, ["second"]), LONG_AGO + 1000)
    (event,) = app.events.mentioning(["retracted"])
    assert (event["data"]["uid"], event["data"]["turn_ids"]) == (entry.uid, ["second"])
    assert shelf.versions("freeze") == [("No deploys on Friday.", "retracted")]
    assert [version.ended for version in app.store.removed(shelf.scopes)] == [LONG_AGO + 1000]


def test_every_name_of_an_entry_finds_it(shelf):
    entry = shelf.save("部署 Steps", "先清理")
    for name in (entry.slug, "部署steps", f"memory-{entry.slug}", entry.uid, entry.filename):
        assert shelf.find(name).uid == entry.uid
    with pytest.raises(NotFound):
        shelf.find("部署")


def test_a_title_that_fits_two_entries_is_refused(shelf):
    shelf.save("Lint command", "make check", path="api")
    shelf.save("Lint command", "npm run lint", path="web")
    with pytest.raises(Refused, match="more than one"):
        shelf.forget("Lint command")


@pytest.mark.parametrize("then", ["save", "forget"])
def test_a_text_that_git_took_back_stays_in_history(shelf, app, then):
    shelf.save("Port", "9443")
    (shared,) = app.sharing.share(shelf.place)
    committed = shared.file.read_bytes()
    shelf.save("Port", "7000")
    shared.file.write_bytes(committed)
    if then == "save":
        shelf.save("Port", "6000")
        assert ("7000", "replaced") in shelf.versions("port")
    else:
        shelf.forget("port")
        assert ("7000", "replaced") in shelf.versions("port")
        assert shelf.restore("port").body == "9443"


def test_a_file_in_a_merge_conflict_is_never_restored_over(shelf, app):
    shelf.save("Port", "1111")
    (shared,) = app.sharing.share(shelf.place)
    edit_by_hand(shared.file, "\n\n1111", "\n\n<<<<<<< HEAD\n1111\n=======\n2222\n>>>>>>> theirs")
    assert app.memories.restore_deleted(shelf.scopes) == []
    with pytest.raises(Refused, match="in the way"), app.store.writing(shared.scope) as writer:
        writer.put(shared, "imported")
    assert "2222" in shared.file.read_text("utf-8")


@pytest.mark.parametrize("later", ["private", "shared"])
@pytest.mark.parametrize("alias", ["", "0123456789abcdef"])
def test_of_one_entry_in_both_scopes_only_the_later_counts(shelf, app, later, alias):
    private = shelf.distil("Port", "Private 8080.", said=LONG_AGO + (2 if later == "private" else 0))
    if alias:
        app.store.records(private.scope).append(ALIASES, [{"uid": alias, "alias": private.uid}])
    text = markdown.render(replace(private, uid=alias or private.uid, body="Shared 9090.", said=LONG_AGO + 1))
    shared = shelf.place.root / ".dsh/memory"
    shared.mkdir(parents=True)
    (shared / "port.abcdef.md").write_text(text, "utf-8")
    expected = ["Private 8080." if later == "private" else "Shared 9090."]
    assert [entry.body for entry in app.store.entries(shelf.scopes, brief=True)] == expected
    assert [entry.body for entry in app.store.search(shelf.scopes, "port")] == expected
    assert [shelf.find("port").body] == expected
    assert [app.store.catalog.by_title(shelf.scopes, "Port").body] == expected
