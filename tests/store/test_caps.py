"""What a cap may take, and that it says so."""

import logging

from distilld import Memory
from tests.store.shelf import LONG_AGO


def test_a_cap_never_evicts_what_a_person_wrote(shelf, machine):
    machine.configure(max_entries=3)
    for number in range(5):
        shelf.write(f"note-{number}.md", f"Text {number}")
    shelf.save("One more", "Text")
    assert len(shelf.bodies()) == 6
    assert "fill max_entries" in shelf.problems()


def test_a_cap_takes_the_expired_first_and_the_humans_words_last(shelf, machine):
    shelf.distil("Stated", "1", said=LONG_AGO, quoted=True)
    shelf.save("Saved", "2", by_agent=True)
    shelf.distil("Junk", "3", said=LONG_AGO + 2)
    shelf.distil("Expired", "4", said=LONG_AGO + 3, quoted=True, until=LONG_AGO + 4)
    machine.configure(max_entries=4)
    evicted = [shelf.app.memories.save(shelf.place, f"Mine {number}", "Text").evicted for number in range(4)]
    assert [entry.slug for (entry,) in evicted] == ["expired", "junk", "saved", "stated"]


def test_a_cap_evicts_the_least_lately_said_to_history(shelf, app, machine):
    machine.configure(max_entries=3)
    shelf.write("manual.md", "---\ncreated: 2001-01-01\n---\nMine.")
    confirmed = shelf.distil("Confirmed", "Kept.", said=LONG_AGO + 1, quoted=True)
    shelf.distil("Unused", "Walrus.", said=LONG_AGO + 2, quoted=True)
    app.store.confirm(confirmed, LONG_AGO + 3)
    shelf.distil("Fresh", "New.", said=LONG_AGO + 4, quoted=True)
    assert shelf.bodies().keys() == {"manual", "confirmed", "fresh"}
    assert app.store.search(shelf.scopes, "walrus") == []
    assert "unused (evicted)" in machine.run("search", "walrus", "--all").stdout


def test_a_cap_keeps_the_correction_of_a_manual_entry(shelf, machine):
    machine.configure(max_entries=3)
    shelf.distil("Port", "9090.", corrects=shelf.save("Port", "8080.").uid)
    shelf.distil("Queue", "RabbitMQ.", said=LONG_AGO + 1)
    shelf.distil("Cache", "Redis.", said=LONG_AGO + 2)
    assert set(shelf.bodies().values()) == {"8080.", "9090.", "Redis."}


def test_a_category_can_have_its_own_cap(shelf, machine):
    machine.configure(max_entries_per_category=2)
    for number, category in enumerate(["fact", "fact", "lesson", "fact"]):
        shelf.distil(f"Note {number}", f"Text {number}", category=category, said=LONG_AGO + number)
    assert shelf.bodies().keys() == {"note-1", "note-2", "note-3"}


def test_restoring_and_unsharing_evict_nothing(shelf, app, machine):
    machine.configure(max_entries=1)
    shelf.distil("Old", "1")
    shelf.distil("New", "2", said=LONG_AGO + 1)
    shelf.restore("old")
    app.sharing.share(shelf.place)
    app.sharing.unshare(shelf.place)
    assert shelf.bodies().keys() == {"old", "new"}


async def test_the_command_and_the_api_say_what_was_evicted(shelf, machine, caplog):
    machine.configure(max_entries=3)
    for number, title in enumerate(["Walrus", "Quokka", "Zebra"]):
        shelf.distil(title, "Text", said=LONG_AGO + number)
    assert "evicted to history: walrus" in machine.run("save", "One", "Text").stdout
    assert machine.json("save", "Two", "Text")["evicted"] == ["quokka"]
    with caplog.at_level(logging.WARNING, "distilld"):
        await Memory().save("Three", "Text")
    assert "evicted to history: zebra" in caplog.text
