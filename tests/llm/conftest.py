import pytest

from distilld.llm import client, pacing
from testbed.provider import Provider


@pytest.fixture
def other():
    with Provider() as other:
        yield other


@pytest.fixture
def no_waiting(monkeypatch):
    monkeypatch.setattr(client, "BACKOFF_SECONDS", 0.001)
    monkeypatch.setattr(pacing, "_FIRST_OUTAGE_SECONDS", 0)


@pytest.fixture
async def clients(app):
    clients = app.clients()
    yield clients
    await clients.close()
