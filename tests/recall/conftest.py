import itertools

import pytest

from distilld.core.entry import Entry
from distilld.dsh.step import Step
from distilld.store import markdown


@pytest.fixture
def note(app):
    """Writes a distilled entry, newer than those before it."""
    moments = itertools.count(1_700_000_000_000)

    def note(title, body, category="fact", *, scope="project", **fields):
        slug = fields.pop("slug", "-".join(title.lower().split()))
        entry = Entry(app.place().target(scope), slug, title, body, category, **fields)
        entry.created = entry.updated = entry.said = next(moments)
        entry.scope.folder.mkdir(parents=True, exist_ok=True)
        entry.file.write_text(markdown.render(entry), "utf-8")
        return entry

    return note


@pytest.fixture
def crowd(note):
    """Adds more memories than a digest can even name."""

    def crowd(count=400):
        for number in range(count):
            note(f"Shard {number} ownership", f"Shard {number} belongs to team {number} and is copied nightly.")

    return crowd


class Session:
    """Keeps distilld's messages as DSH does."""

    def __init__(self, app, cwd):
        self.app, self.cwd, self.messages = app, cwd, []

    def step(self, prompt="", **happened):
        step = Step(str(self.cwd), "this", prompt=prompt, messages=list(self.messages), **happened)
        recalled = self.app.recall.before(step, patience=30)
        if recalled.text:
            self.messages.append(recalled.message)
        return recalled.text


@pytest.fixture
def session(app, machine):
    return Session(app, machine.project)
