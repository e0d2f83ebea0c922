"""What format 1 knew by slug, in its catalog or in its journal is recorded by uid."""

import json
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from distilld.app import App
from distilld.core import clock
from distilld.store.slug import suffixed
from tests.store.test_formats import PROJECT, STORES, unpack

PORT_CREATED = clock.parse("2027-01-02T03:20:55.254Z")


@pytest.fixture
def folder(machine, app):
    """The project's folder in a store that this release has not opened yet."""
    unpack(STORES[0], machine)
    return machine.dsh / "memory-projects/shop-7a25364ee9e8"


def run_sql(path, script, *parameters):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(script, parameters)


def assert_purges_whole(machine, scopes, name):
    app = App()
    assert app.memories.versions(scopes, name)[0].entry.body == "8080."
    app.purging.purge(app.purging.find(scopes, name))
    (machine.state / "journal.sql").unlink()
    kept = machine.kept_bytes()
    for text in (b"8080.", b"9090.", b'"Port"'):
        assert text not in kept


def test_opening_rewrites_no_entry_and_gives_each_event_its_uid(app, machine, folder):
    before = {file: file.read_bytes() for file in folder.glob("[a-z0-9]*.md")}
    port = app.store.find(app.place(PROJECT).scopes(), "port")
    assert {file: file.read_bytes() for file in before} == before
    assert {event["data"]["uid"] for event in machine.events("distilled") if event["data"]["slug"] == "port"} == {
        port.uid
    }


def test_purges_stay_in_force_after_the_journal_and_the_events_are_lost(app, machine, folder):
    run_sql(machine.state / "journal.sqlite", "UPDATE turns SET reason = 'purged' WHERE id = 'turn-6'")
    purge = {
        "type": "memory/purged",
        "seq": 15,
        "time": 1,
        "format": 1,
        "data": {"id": "import:a", "turn_ids": ["old"]},
    }
    with open(machine.state / "events.jsonl", "a", encoding="utf-8") as events:
        events.write(json.dumps(purge) + "\n")
    machine.run("list")
    shutil.rmtree(machine.state)
    assert app.store.purged().turns == {"turn-6", "old"}
    assert app.store.purged().uids == {"import:a"}


def test_confirmations_leave_the_old_catalog(app, machine, folder):
    catalog, said = app.home.catalog, clock.now() - 1
    run_sql(catalog, "CREATE TABLE folders AS SELECT 1 AS id, ? AS path", os.fsencode(folder))
    run_sql(catalog, "CREATE TABLE entries AS SELECT 1 AS folder, 'port' AS slug, ? AS confirmed", said)
    run_sql(catalog, "PRAGMA user_version = 2")
    assert app.store.find(app.place(PROJECT).scopes(), "port").confirmed == said


def test_a_correction_that_names_a_slug_follows_a_later_rename(app, machine, folder):
    machine.write(folder / "new.md", '---\nformat: 1\ncorrects: "releases"\n---\nTag last.')
    scopes = app.place(PROJECT).scopes()
    assert [dispute.original.slug for dispute in app.corrections.pending(scopes)] == ["releases"]
    (folder / "releases.md").rename(folder / "shipping.md")
    assert [dispute.original.slug for dispute in app.corrections.pending(scopes)] == ["shipping"]


def test_an_entry_that_was_renamed_keeps_its_history_and_is_purged_whole(app, machine, folder):
    (folder / "port.md").rename(folder / "listening.md")
    assert_purges_whole(machine, app.place(PROJECT).scopes(), "listening")


def test_a_turn_that_only_repeated_an_entry_is_purged_with_it(app, machine, folder):
    run_sql(machine.state / "journal.sqlite", "UPDATE turns SET slugs = 'port' WHERE id = 'turn-6'")
    assert_purges_whole(machine, app.place(PROJECT).scopes(), "port")
    assert "turn-6" in app.store.purged().turns


def test_a_shared_entrys_history_is_joined_outside_the_repository(app, machine, folder):
    private, shared = app.place().private.folder, machine.project / ".dsh/memory"
    slug = suffixed("port", str(PORT_CREATED))
    port = (folder / "port.md").read_text("utf-8")
    machine.write(private / "_project.json", json.dumps({"format": 1, "root": str(machine.project), "shared": True}))
    machine.write(private / ".history/port.20270102T032055314315Z299a.moved.md", port.replace("9090.", "Private."))
    machine.write(shared / f".history/{slug}.20270102T032056314315Z299a.replaced.md", port.replace("9090.", "Shared."))
    file = machine.write(shared / f"{slug}.md", port)
    assert {version["body"] for version in machine.json("history", "port")} == {"Private.", "Shared.", "9090."}
    assert file.read_text("utf-8") == port
    assert not (shared / ".history").exists()


def test_a_purged_file_of_format_1_that_comes_back_is_not_recalled(app, folder):
    scopes, saved = app.place(PROJECT).scopes(), (folder / "port.md").read_bytes()
    app.purging.purge(app.purging.find(scopes, "port"))
    (folder / "port.md").write_bytes(saved)
    assert "port" not in {entry.slug for entry in app.store.entries(scopes)}
