import pytest

from tests.aftermath.api.club import Club


@pytest.fixture(autouse=True)
def _no_rate_limit(settings):
    settings.API_REQUESTS_A_MINUTE = 0


@pytest.fixture
def club(db):
    return Club()
