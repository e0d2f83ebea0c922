"""Importing Claude Code's memory, and any folder of Markdown notes."""

import json
import re

import pytest

from distilld.core import clock
from distilld.core.errors import Refused
from tests.services.people import Computer

FEEDBACK = """---
name: no-database-mocks
description: Integration tests use a real database
metadata:
  type: feedback
  modified: 2026-09-13T05:37:35.690Z
---

Do not mock Postgres in tests.
"""
INDEX = """# Memory

- [No database mocks](feedback_mocks.md) — use a real one

## Build

Run `make check`:

```sh
# all of it
make check
```
"""


@pytest.fixture
def me(app, machine):
    return Computer(machine.home, machine.project)


def claude_folder(machine, directory, *, transcript=True):
    folder = machine.home / ".claude/projects" / re.sub("[^A-Za-z0-9]", "-", str(directory))
    if transcript:
        lines = [{"type": "permission-mode"}, {"type": "user", "cwd": str(directory)}]
        machine.write(folder / f"{directory.name}.jsonl", "\n".join(map(json.dumps, lines)))
    return folder / "memory"


@pytest.mark.windows
def test_claude_codes_memory_goes_to_its_project(machine):
    folder = claude_folder(machine, machine.project)
    machine.write(folder / "feedback_mocks.md", FEEDBACK)
    machine.write(folder / "MEMORY.md", INDEX)
    assert [store["new"] for store in machine.json("import", cwd=machine.home)] == [2]
    entries = {entry["title"]: entry for entry in machine.json("list")}
    assert entries["Build"]["body"] == INDEX.partition("## Build")[2].strip()
    assert entries["no-database-mocks"]["said"] == "2026-09-13T05:37:35.690Z"
    assert entries["no-database-mocks"]["origin"] == "agent"
    assert [hit["slug"] for hit in machine.json("search", "integration")] == ["no-database-mocks"]


@pytest.mark.windows
def test_a_claude_folder_without_transcripts_is_matched_by_its_name(me, machine):
    project = machine.new_project("work/my_app.v2")
    machine.write(claude_folder(machine, project, transcript=False) / "port.md", "8080")
    me.app.note_import.import_all(me.home)
    assert me.bodies(project) == ["8080"]


@pytest.mark.parametrize("names", [("t/a-b", "t/a/b"), ("商店", "博客")])
def test_a_claude_folder_that_fits_two_projects_goes_to_neither_by_a_guess(me, machine, names):
    one, other = map(machine.new_project, names)
    machine.write(claude_folder(machine, one, transcript=False) / "port.md", "8080")
    (found,) = me.app.note_import.import_all(one)
    assert "distilld import" in found.warnings[0]
    assert me.bodies(one) == me.bodies(other) == []

    claude_folder(machine, other)
    me.app.note_import.import_all(one)
    assert me.bodies(other) == ["8080"]
    assert me.bodies(one) == []


def test_an_ignored_projects_notes_are_left_out(me, machine):
    machine.configure(ignored_projects=[str(machine.project)])
    machine.write(claude_folder(machine, machine.project) / "port.md", "8080")
    assert me.app.note_import.import_all(me.home) == []


@pytest.mark.windows
def test_a_folder_of_notes_is_imported_privately_and_masked(machine):
    notes = machine.home / "notes"
    machine.write(notes / "运维/部署流程.md", "先清理缓存。\r\n".encode("utf-16"))
    machine.write(notes / "db.md", "---\ntags: [sql]\ndate: 2026-02-03\n---\n# Database\npassword: Xk3vT9qLm2zz\n")
    machine.write(notes / ".trash/old.md", "Stale.")
    machine.write(notes / "broken.md", b"\xff\x81")
    machine.run("share")
    assert "broken.md" in machine.run("import", notes, code=1).stderr
    entries = {entry["title"]: entry for entry in machine.json("list")}
    assert entries.keys() == {"部署流程", "Database"}
    assert not any(entry["shared"] for entry in entries.values())
    assert entries["Database"]["body"].startswith("password")
    assert entries["Database"]["keywords"] == ["sql"]
    assert clock.day(clock.parse(entries["Database"]["said"])) == "2026-02-03"
    assert "Xk3vT9qLm2zz" not in entries["Database"]["body"]


def test_a_changed_note_replaces_its_entry_unless_that_was_changed_here(me, machine):
    names = ("untouched", "edited", "forgotten", "purged")

    def write_and_import(version):
        for name in names:
            machine.write(me.home / f"notes/{name}.md", f"{name} {version}")
        return me.app.note_import.import_folder(me.home / "notes", me.place())

    write_and_import(1)
    me.edit_file("edited", "1", "by hand")
    me.forget("forgotten")
    me.purge("purged")
    assert write_and_import(1).new == 0
    write_and_import(2)
    assert me.bodies() == ["edited 2", "edited by hand", "untouched 2"]
    assert "untouched 1" in me.past()


def test_a_folder_with_too_many_notes_is_refused(me, machine, monkeypatch):
    monkeypatch.setattr("distilld.services.transfer.note_stores.MAX_NOTES", 2)
    for number in range(3):
        machine.write(me.home / f"notes/{number}.md", "Text")
    with pytest.raises(Refused, match="more than 2 Markdown files"):
        me.app.note_import.import_folder(me.home / "notes", me.place())
