import pytest

from tests.store.shelf import Shelf


@pytest.fixture
def shelf(app):
    return Shelf(app)
