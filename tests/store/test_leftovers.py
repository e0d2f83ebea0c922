"""What merges and sync tools leave is named, and never recalled."""

import shutil

import pytest

from tests.store.shelf import edit_by_hand

CONFLICT = "<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> theirs"


@pytest.mark.parametrize(
    ("line", "other"), [("Use 8080.", "Use 9090."), ('title: "Port"', 'title: "Ports"'), ("format: 2", "format: 1")]
)
def test_a_file_with_conflict_markers_waits_until_they_are_resolved(shelf, line, other):
    file = shelf.save("Port", "Use 8080.").file
    edit_by_hand(file, line, CONFLICT.format(line, other))
    assert shelf.bodies() == {}
    assert f"{file} has merge-conflict markers" in shelf.problems()
    edit_by_hand(file, CONFLICT.format(line, other), line)
    assert shelf.bodies() == {"port": "Use 8080."}


def test_a_note_about_conflict_markers_is_a_note(shelf):
    shelf.write("merging.md", f"They look like this:\n```\n{CONFLICT.format('a', 'b')}\n```")
    shelf.save("Markers", CONFLICT.format("a", "b"))
    assert shelf.bodies().keys() == {"merging", "markers"}


@pytest.mark.parametrize(
    "name",
    [
        "port.sync-conflict-20270102-101500-ABCDEFG.md",
        "port (Ana's conflicted copy 2027-01-02).md",
        "port (conflicted copy 2027-01-02 101500).md",
        "port (笔记本的冲突副本 2027-01-02).md",
        "port_BACKUP_4711.md",
        "port 2.md",
        "port (1).md",
        "port-DESKTOP-A1B2C3.md",
    ],
)
def test_a_conflict_copy_is_named_and_goes_with_a_purge(shelf, machine, name):
    file = shelf.save("Port", "Quokka one.").file
    shutil.copy(file, file.with_name(name))
    shelf.save("Port", "Quokka two.")
    assert shelf.bodies() == {"port": "Quokka two."}
    assert name in shelf.problems()
    shelf.purge("port")
    assert b"Quokka" not in machine.kept_bytes()


def test_a_file_that_is_only_named_like_a_copy_is_an_entry(shelf):
    for name in ("step.md", "step 2.md", "merge-conflict.md", "端口（冲突时怎么办）.md"):
        shelf.write(name, f"About {name}")
    assert len(shelf.bodies()) == 4


def test_copies_of_derived_files_are_no_memories_and_keep_nothing_purged(shelf, machine):
    folder = shelf.save("Quokka", "The plan.").file.parent
    shutil.copy(folder / "MEMORY.md", folder / "MEMORY 2.md")
    shutil.copy(folder / "_index.json", folder / "_index (1).json")
    assert shelf.bodies().keys() == {"quokka"}
    assert "MEMORY 2.md" in machine.run("status").stdout
    assert "MEMORY 2.md" in machine.run("doctor", code=1).stdout
    shelf.purge("quokka")
    assert b"quokka" not in machine.kept_bytes().lower()


def test_a_copy_of_another_programs_overview_is_no_memory(shelf):
    shelf.write("MEMORY-DESKTOP-AB12.md", "# Theirs")
    assert shelf.bodies() == {}
    assert "is a copy of MEMORY.md" in shelf.problems()
