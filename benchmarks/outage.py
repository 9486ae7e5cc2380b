"""The slowest page and command while Redis is down, with bots playing over HTTP."""

from collections.abc import Iterator

from benchmarks.figures import Figure
from tests.faults.services import Redis
from tests.faults.site import Players, Site

COMMANDS = 200


def without_redis(site: Site, redis: Redis) -> Iterator[Figure]:
    site.start_web()
    site.start_worker()
    players = Players(site)
    players.wait_for_a_turn()
    for how, go_down, come_back in (
        ("frozen", redis.freeze, redis.thaw),
        ("stopped", redis.stop, redis.start),
    ):
        go_down()
        before = len(players.acknowledged)
        players.wait_for_commands(COMMANDS)
        notes = players.acknowledged[before:]
        come_back()
        for what in ("page", "command"):
            slowest = max(note.get(f"{what}_seconds", 0) for note in notes)
            yield Figure(f"The slowest {what} while Redis is {how}", slowest, "s", most=2)
    assert players.finish()["faults"] == []
