import pytest

from tests.api.club import Club
from tests.notices.network import names  # noqa: F401  (no test here asks a real resolver)


@pytest.fixture(autouse=True)
def _no_rate_limit(settings):
    settings.API_REQUESTS_A_MINUTE = 0


@pytest.fixture
def club(db):
    return Club()
