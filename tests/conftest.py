import os

import pytest
from hypothesis import HealthCheck, settings

from distilld.app import App
from testbed.machine import Machine
from testbed.provider import Provider

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def provider():
    with Provider() as provider:
        yield provider


@pytest.fixture
def machine(tmp_path, provider):
    machine = Machine(tmp_path, provider)
    yield machine
    machine.close()


@pytest.fixture
def app(machine, monkeypatch):
    """distilld inside the test's own process, on the same machine."""
    for name in [name for name in os.environ if name.startswith(("DISTILLD_", "DSH_"))]:
        monkeypatch.delenv(name)
    for name, value in machine.env.items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(machine.project)
    return App()
