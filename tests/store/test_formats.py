"""What an earlier release stored opens whole, and what a later one stored is left alone."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

# One folder for each released format. They are never edited.
STORES = sorted((Path(__file__).parents[1] / "stores").iterdir())
PROJECT = "/projects/shop"


def unpack(store, machine):
    shutil.copytree(store, machine.dsh)
    with closing(sqlite3.connect(machine.state / "journal.sqlite")) as journal:
        journal.executescript((machine.state / "journal.sql").read_text("utf-8"))


@pytest.mark.parametrize("store", STORES, ids=lambda store: store.name)
def test_a_released_store_opens_whole_and_its_waiting_turns_finish(machine, provider, store):
    unpack(store, machine)

    def entries():
        return {
            e["title"]: (e["body"], e["scope"], e["origin"], e["path"]) for e in machine.json("list", "-C", PROJECT)
        }

    assert entries() == {
        "Editor": ("Use Helix.", "user", "distilled", ""),
        "Port": ("9090.", "project", "distilled", ""),
        "缓存": ("部署前先清理缓存。", "project", "distilled", ""),
        "Releases": ("Tag first.", "project", "manual", "ops"),
    }
    machine.run("events", "--check")
    machine.run("restore", "cache", "-C", PROJECT)
    machine.log(PROJECT).turn("Noise.", id="turn-6")
    assert machine.json("--replay")["stored"] == 2
    assert len(provider.calls("distill")) == 1
    assert [version["body"] for version in machine.json("history", "port", "-C", PROJECT)] == [
        "8080.",
        "9090.",
        "7070.",
    ]
    assert entries().keys() >= {"Cache", "Queue"}
    assert machine.json("config")["max_entries"]["value"] == 400


@pytest.mark.parametrize(
    ("name", "ours", "theirs"),
    [
        ("memory/editor.md", b"format: 1", b"format: 3"),
        ("memory/_index.json", b'"distilld":1', b'"distilld":3'),
        ("distilld/events.jsonl", b'"format":1', b'"format":3'),
    ],
)
def test_a_newer_file_is_refused_and_left_untouched(machine, name, ours, theirs):
    unpack(STORES[0], machine)
    newer = (machine.dsh / name).read_bytes().replace(ours, theirs)
    machine.write(machine.dsh / name, newer)
    assert "upgrade distilld" in machine.run("forget", "editor", code=1).stderr
    machine.run("save", "Editor", "Use Vim.", "--scope", "user", code=None)
    assert (machine.dsh / name).read_bytes() == newer


def test_a_newer_journal_is_refused_and_left_untouched(machine):
    unpack(STORES[0], machine)
    with closing(sqlite3.connect(path := machine.state / "journal.sqlite")) as journal:
        journal.execute("PRAGMA user_version=99")
    newer = path.read_bytes()
    for command in ([], ["--replay"], ["status"]):
        assert "upgrade distilld" in machine.run(*command, code=1).stderr
    assert path.read_bytes() == newer


def test_format_2_keeps_its_uids_confirmations_and_tombstones(app, machine):
    unpack(STORES[1], machine)
    port = app.store.find(app.place(PROJECT).scopes(), "port")
    assert f'uid: "{port.uid}"' in port.file.read_text("utf-8")
    assert port.confirmed > port.said
    assert app.store.purged().turns == {"turn-purged"}
