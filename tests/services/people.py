"""distilld in the test's own process, used as a person would use it."""

from distilld.app import App
from distilld.core.entry import Entry


class Computer:
    def __init__(self, home, project=None):
        self.home = home
        self.app = App(home / ".dsh")
        self.project = project

    def place(self, directory=None):
        return self.app.place(directory or self.project)

    def entries(self, directory=None):
        return self.app.store.entries(self.place(directory).scopes())

    def bodies(self, directory=None):
        return sorted(entry.body for entry in self.entries(directory))

    def find(self, name):
        return self.app.store.find(self.place().scopes(), name)

    def past(self, directory=None):
        return [version.entry.body for version in self.app.store.history(self.place(directory).private).all()]

    def save(self, title, body, directory=None, **options):
        return self.app.memories.save(self.place(directory), title, body, **options).entry

    def distil(self, title, body, said):
        """As the distiller would write it: a new entry, or the next version of the one with that title."""
        scope = self.place().private
        with self.app.store.writing(scope) as writer:
            listed = self.app.store.catalog.by_title([scope], title)
            old = listed and writer.unchanged(listed)
            entry = Entry(scope, "", title, body, said=said, created=old.created if old else 0)
            return writer.put(entry, "superseded" if old else "created", replacing=old)

    def edit_file(self, name, old, new):
        file = self.find(name).file
        head, rule, body = file.read_text(encoding="utf-8").rpartition("---\n")
        file.write_text(head + rule + body.replace(old, new), encoding="utf-8")

    def forget(self, name):
        self.app.memories.forget([self.find(name)])

    def restore(self, name):
        self.app.memories.restore(self.place().scopes(), name)

    def purge(self, name):
        self.app.purging.purge(self.app.purging.find(self.place().scopes(), name))

    def relink(self, old, directory=None):
        return self.app.linking.relink(self.app.linking.plan_relink(self.place(directory), old))

    def hint(self, directory=None):
        return self.app.project_list.hint(self.place(directory))

    def states(self):
        return sorted(row.state for row in self.app.project_list.all())

    def export(self, *names):
        file = self.home / "memory.zip"
        self.app.exporting.export(file, names)
        return file

    def take(self, file):
        return self.app.importing.import_archive(file)

    def files(self):
        """Every file of its memory, with its content."""
        return {file: file.read_bytes() for file in self.home.glob(".dsh/memory*/**/*") if file.is_file()}
