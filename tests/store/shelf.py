"""A project's memory, driven in the test's own process."""

from distilld.core.entry import Entry
from distilld.store.writer import Cause

LONG_AGO = 1_700_000_000_000


class Shelf:
    def __init__(self, app):
        self.app = app

    @property
    def place(self):
        return self.app.place()

    @property
    def scopes(self):
        return self.place.scopes()

    def save(self, title, body, **options):
        return self.app.memories.save(self.place, title, body, **options).entry

    def distil(self, title, body, *, said=LONG_AGO, turn="turn", **fields):
        """Stores a note as the distiller does."""
        entry = Entry(self.place.project, "", title, body, said=said, turns=(turn,), **fields)
        with self.app.store.writing(entry.scope) as writer:
            stored = writer.put(entry, "created", Cause(session="session", turn=1, turn_ids=[turn]))
        self.evicted = writer.evicted
        return stored

    def write(self, name, text):
        """As a person does, in an editor."""
        folder = self.place.project.folder
        folder.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
        return folder / name

    def find(self, name):
        return self.app.store.find(self.scopes, name)

    def forget(self, name):
        self.app.memories.forget([self.find(name)])

    def restore(self, name, number=None):
        return self.app.memories.restore(self.scopes, name, number)

    def purge(self, name):
        self.app.purging.purge(self.app.purging.find(self.scopes, name))

    def bodies(self):
        return {entry.slug: entry.body for entry in self.app.store.entries(self.scopes)}

    def versions(self, name):
        return [(version.entry.body, version.fate) for version in self.app.memories.versions(self.scopes, name)]

    def disputes(self):
        return self.app.corrections.pending(self.scopes)

    def problems(self):
        return "\n".join(self.app.store.problems(self.scopes))

    def lose_catalog(self):
        self.app.store.catalog.db.close()
        for file in self.app.home.state.glob("search.sqlite*"):
            file.unlink()


def edit_by_hand(file, old, new):
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
