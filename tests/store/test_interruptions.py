"""Wherever a write stops, no text is lost or doubled, and the event log tells what happened."""

import shutil
from itertools import count

import pytest

from distilld.app import App
from distilld.core import files
from distilld.store.writer import Cause
from tests.store.shelf import Shelf

pytestmark = pytest.mark.windows


class Killed(BaseException):
    """Nothing catches it, as nothing runs after a kill."""


def retract(shelf):
    entry = shelf.find("port")
    with shelf.app.store.writing(entry.scope) as writer:
        writer.retract(writer.unchanged(entry), Cause())


def stopped_at(step, change, shelf, monkeypatch):
    """Whether the change was cut off before its nth flush, rename or removal."""
    steps = count()

    def fragile(action):
        def act(*arguments):
            if next(steps) == step:
                raise Killed
            return action(*arguments)

        return act

    with monkeypatch.context() as patch:
        for name in ("sync", "sync_dir", "replace", "remove"):
            patch.setattr(files, name, fragile(getattr(files, name)))
        try:
            change(shelf)
        except Killed:
            return True
    return False


def each_interruption(change, shelf, machine, monkeypatch):
    for step in count():
        shutil.rmtree(shelf.place.private.folder, ignore_errors=True)
        shelf.app.home.events.unlink(missing_ok=True)
        shelf.save("Port", "Quokka.")
        if not stopped_at(step, change, shelf, monkeypatch):
            break
        yield Shelf(App())
    assert step > 4


@pytest.mark.parametrize(
    ("change", "done"),
    [
        (lambda shelf: shelf.save("Port", "Walrus."), [("Quokka.", "replaced"), ("Walrus.", "current")]),
        (lambda shelf: shelf.forget("port"), [("Quokka.", "forgotten")]),
        (retract, [("Quokka.", "retracted")]),
    ],
)
def test_a_change_is_made_and_logged_whole_or_not_at_all(shelf, machine, monkeypatch, change, done):
    for restarted in each_interruption(change, shelf, machine, monkeypatch):
        restarted.save("Other", "Text")
        logged = [event for event in machine.events() if event["data"]["slug"] == "port"]
        assert (restarted.versions("port"), len(logged)) in [([("Quokka.", "current")], 1), (done, 2)]
        assert list(restarted.place.private.folder.rglob("*.tmp")) == []


def test_a_purge_that_was_cut_off_can_be_finished(shelf, machine, monkeypatch):
    def purge(shelf):
        shelf.purge("port")

    for restarted in each_interruption(purge, shelf, machine, monkeypatch):
        restarted.app.purging.sweep()
        if restarted.bodies():
            purge(restarted)
        assert b"Quokka" not in machine.kept_bytes()
