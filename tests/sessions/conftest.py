import pytest


@pytest.fixture
def find(app, machine):
    """The sessions that a search in the project gives, best first."""

    def find(query="", **options):
        return [hit.session for hit in app.sessions.search(query, **{"cwd": machine.project} | options)]

    return find
