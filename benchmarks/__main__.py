"""Measure Aftermath's speed against its budgets, on a PostgreSQL and a Redis of its own. It needs Linux."""

import argparse
import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

import django

from tests.faults.services import Postgres, Redis
from tests.faults.site import Site

PARTS = (
    "pages",
    "growth",
    "turns",
    "evening",
    "simulation",
    "files",
    "start",
    "club-night",
    "load",
    "notices",
    "outage",
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--campaigns", type=int, help="of 8 players each: 125 on a club night, 50 under load")
    options = parser.parse_args()

    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        database = postgres.create_database()
        site = Site(folder, DATABASE_URL=database, REDIS_URL=redis.url)
        site.run("upgrade")
        os.environ.update(
            DJANGO_SETTINGS_MODULE="aftermath.settings", AFTERMATH_DATA=str(site.data), DATABASE_URL=database
        )
        django.setup()

        from benchmarks import club_night, evening, game_files, load, outage, pages, simulation, start

        parts = {
            "pages": pages.ratios,
            "growth": pages.growth,
            "turns": pages.turn_resolution,
            "evening": evening.pages,
            "simulation": simulation.growth_and_trials,
            "files": game_files.seconds,
            "start": lambda: start.seconds_to_answer(folder),
            "club-night": lambda: club_night.many_clubs(site, options.campaigns or 125),
            "load": lambda: load.many_players(site, options.campaigns or 50),
            "notices": lambda: load.many_players(site, options.campaigns or 50, with_notices=True),
            "outage": lambda: outage.without_redis(site, redis),
        }
        for part in options.only:
            print(f"\n| {part.capitalize()} | Measured | Budget |\n|---|---|---|")
            with site:  # which stops the processes that the part has started
                for figure in parts[part]():
                    print(figure, flush=True)


main()
