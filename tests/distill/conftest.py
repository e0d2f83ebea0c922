import pytest

from distilld.pipeline.selection import Selection


class Talk:
    """Conversations in one project, replayed inside the test's own process."""

    def __init__(self, machine, app):
        self.machine = machine
        self.app = app

    @property
    def place(self):
        return self.app.place(self.machine.project)

    async def replay(self, **selection):
        replay = self.app.replay()
        return await replay.run(replay.estimate(Selection([], **selection)), 10**9)

    async def retry(self):
        return await self.app.replay().retry()

    async def say(self, human, at=None):
        """One turn, in a session of its own."""
        self.machine.log().turn(human, at=at)
        return await self.replay()

    def save(self, title, body, **options):
        return self.app.memories.save(self.place, title, body, **options).entry

    def entries(self):
        return self.app.store.entries(self.place.scopes())

    def entry(self, slug):
        return self.app.store.find(self.place.scopes(), slug)

    def bodies(self):
        return {entry.slug: entry.body for entry in self.entries()}

    def history(self, slug):
        return [version["body"] for version in self.app.provenance.versions(self.place.scopes(), slug)]

    def recall(self, prompt=""):
        return self.app.recall.preview(str(self.machine.project), prompt).text

    def purge(self, slug):
        self.app.purging.purge(self.app.purging.find(self.place.scopes(), slug))


@pytest.fixture
def talk(machine, app):
    return Talk(machine, app)
