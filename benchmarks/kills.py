"""Kill workers and web processes while bots play, then check that nothing was lost or applied twice.

    python -m benchmarks.kills [--kills 200] [--seed 1]

It needs Linux, and starts a PostgreSQL and a Redis of its own.
"""

import argparse
import signal
import sys
import tempfile
import time
from pathlib import Path

from tests.faults.killing import Killer
from tests.faults.services import Postgres, Redis
from tests.faults.site import Players, Site


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options, started = parser.parse_args(), time.monotonic()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped

    with (
        tempfile.TemporaryDirectory() as folder,
        Postgres() as postgres,
        Redis() as redis,
        Site(Path(folder), DATABASE_URL=postgres.create_database(), REDIS_URL=redis.url) as site,
    ):
        site.run("upgrade")
        killer, players = Killer(site, options.seed), Players(site, campaigns=3)
        players.wait_for_a_turn()
        for number in range(1, options.kills + 1):
            killer.kill_one()
            players.wait_for_commands(2)  # or the same few jobs would be killed again and again
            print(f"\r{number} of {options.kills} kills", end="", file=sys.stderr, flush=True)
        players.wait_for_a_turn()
        report = players.finish()

    kills = ", ".join(f"{victim} {count}" for victim, count in killer.kills.items())
    print(f"\n{killer.kills.total()} kills in {time.monotonic() - started:.0f} s: {kills}.")
    print(
        "{commands:,} commands acknowledged and {turns} turns closed, in {campaigns} campaigns. "
        "{resent:,} requests were sent again, {refused} were refused and {errors} met a server error.".format(
            **report
        )
    )
    print(
        "\n".join(report["faults"])
        or "No command was lost, no turn was applied twice, and the audit is clean."
    )
    sys.exit(bool(report["faults"]))


if __name__ == "__main__":
    main()
