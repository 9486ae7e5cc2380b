import pytest

from tests.faults.services import Redis
from tests.faults.site import Site


@pytest.fixture
def own_redis():
    with Redis() as redis:
        yield redis


@pytest.fixture
def production(own_postgres, own_redis, tmp_path):
    """A migrated database and a broker, both ours to break. No process of the site runs yet."""
    with Site(tmp_path, DATABASE_URL=own_postgres.create_database(), REDIS_URL=own_redis.url) as site:
        site.run("upgrade")
        yield site
        print(site.logs)  # shown when the test fails
