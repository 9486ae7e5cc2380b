"""Memory and time on a long campaign, on SQLite: its commands, and every page and API route.

Each is measured in a process of its own, whose peak resident memory is the figure. It needs Linux.
"""

import argparse
import multiprocessing
import os
import re
import resource
import shutil
import subprocess
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import redirect_stdout, suppress
from functools import partial
from io import StringIO
from itertools import chain, islice
from pathlib import Path
from statistics import median

import django
from django.core.management import call_command
from django.db import connections

from benchmarks.figures import Figure
from tests.processes import AFTERMATH, environment

MOST_MEGABYTES = 250
SLOW_SECONDS = 0.3  # routes that are quicker are not listed one by one
MORE_MOVES = 1_500
WRITE_UP = "It went just as **planned**, and the plan will be explained once it has been thought of. " * 8


def _timed(work: Callable[[], object]) -> tuple[float, int, object]:
    started = time.perf_counter()
    with redirect_stdout(StringIO()):
        result = work()
    return time.perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024, result


def alone(
    work: Callable[[], object], meanwhile: Callable[[Future], None] = Future.result
) -> tuple[float, int, object]:
    """Seconds, megabytes and the result, in a fork of this process."""
    connections.close_all()
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        meanwhile(running := pool.submit(_timed, work))
        return running.result()


def moving(folder: Path) -> Iterator[Figure]:
    from rules.kit.roster import RenameGang
    from tests.club import Club
    from tests.faults.scenes import muster

    other, waits = muster(Club(), (1, 2)), []

    def play_elsewhere(running: Future) -> None:
        waits.clear()
        while not running.done():
            started = time.perf_counter()
            other.give("player", RenameGang(f"Gang {uuid.uuid4().hex[:8]}"))
            waits.append(time.perf_counter() - started)
            time.sleep(0.2)

    file, backup = folder / "long.aftermath.gz", folder / "backup.gz"
    tasks = {
        "Audit": ("audit", 1),
        "Backup": ("backup", backup),
        "Restore": ("restore", backup, "--replace"),
        "Export": ("export", 1, file),
        "Import": ("import", file),
    }
    for name, command in tasks.items():
        replaces_everything = name == "Restore"
        meanwhile = Future.result if replaces_everything else play_elsewhere
        seconds, megabytes, _ = alone(partial(call_command, *command), meanwhile)
        yield Figure(f"{name}, in {seconds:.1f} s", megabytes, "MB", most=MOST_MEGABYTES)
        if not replaces_everything:
            yield Figure(f"{name}: slowest command in another campaign", max(waits), "s", most=2)
    yield Figure("The file", file.stat().st_size / 1e6, "MB")
    yield Figure("The file, unpacked", int.from_bytes(file.read_bytes()[-4:], "little") / 1e6, "MB")


def _get(name: str, url: str) -> tuple[int, int, float]:
    """With the time that it takes again, once the process has the campaign's records."""
    from django.test import Client

    from accounts.models import User

    (client := Client(SERVER_NAME="localhost")).force_login(User.objects.get(username=name))
    sum(map(len, client.get(url)))
    started = time.perf_counter()
    size = sum(map(len, response := client.get(url)))
    return response.status_code, size, time.perf_counter() - started


def _tell_stories() -> None:
    """The demo's, and a write-up from each side of every battle."""
    from aftermath.careers.annals import Annals
    from aftermath.demo import colour
    from aftermath.stories import writing
    from campaigns import subjects
    from campaigns.access import Access
    from campaigns.models import Campaign

    colour.add_to(access := Access(Campaign.objects.get(pk=1)))
    for battle in Annals(access.game).settled:
        for seat in battle.seats:
            writing.store(access.campaign, subjects.of_battle(access.game, battle), seat, WRITE_UP, None)


def addresses() -> Iterator[str]:
    """Of every route that is about a campaign. Entry 20 is in the first gang's founding."""
    from django.urls import URLResolver, get_resolver

    from factions.models import Fighter

    def walk(patterns: list, start: str) -> Iterator[str]:
        for each in patterns:
            path = start + str(each.pattern)
            yield from walk(each.url_patterns, path) if isinstance(each, URLResolver) else [path]

    fighter = Fighter.objects.filter(campaign=1, seat__key=1).earliest("key").key
    values = {
        "token": "watch",
        "link": "watch",
        "chapter": "map",
        "chart": "wounds-melee",
        "number": "20",
        "entry": "20",
        "size": "a4",
        "key": str(fighter),
        "fighter": str(fighter),
    }
    for path in walk(get_resolver().url_patterns, "/"):
        if ":campaign>" in path or "watch/" in path:
            yield re.sub(r"<\w+:(\w+)>", lambda part: values.get(part[1], "1"), path)
    yield from (
        "/",
        "/site/",
        "/campaigns/1/log/?mine=1",
        "/campaigns/1/log/?q=nowhere",
        "/api/v1/campaigns/1/ledger/?limit=200",
    )
    yield from (f"/campaigns/1/data/{name}" for name in ("report.html", "chronicle.html", "battles.csv"))


def routes(only: str) -> Iterator[Figure]:
    from accounts.models import User
    from campaigns.models import Campaign, Seat

    campaign = Campaign.objects.get(pk=1)
    Campaign.objects.filter(pk=1).update(spectator_token="watch")
    campaign.members.create(user=User.objects.create_user("referee", is_owner=True), is_organizer=True)
    campaign.members.create(user=User.objects.create_user("first"), seat=Seat.objects.get(campaign=1, key=1))
    _get("first", "/campaigns/1/gang/")  # loads what a web process has loaded before its first request
    _tell_stories()
    measured = []
    for url in (url for url in addresses() if re.search(only, url)):
        for name in ("first",) if "watch/" in url else ("first", "referee"):
            both, megabytes, (status, size, again) = alone(partial(_get, name, url))
            measured.append((megabytes, status))
            if again > SLOW_SECONDS or both - again > 1 or megabytes > MOST_MEGABYTES:
                took = f"{again:.2f} s ({both - again:.2f} s at first)"
                what = f"{url} for {name}: {status}, {size / 1e6:.1f} MB in {took}"
                yield Figure(what, megabytes, "MB", most=MOST_MEGABYTES)
    answered = sum(status == 200 for _, status in measured)
    largest = max(megabytes for megabytes, _ in measured)
    yield Figure(f"The largest of {answered} requests that were answered", largest, "MB", most=MOST_MEGABYTES)


def commands() -> Iterator[Figure]:
    """Bots play on. A command that closes a turn is timed with the closing, which a job does for people."""
    from campaigns.models import Campaign
    from campaigns.simulation import DatabaseTable
    from rules.engine.inputs import Command
    from rules.engine.run import Outcome
    from rules.simulation import Simulation

    times: dict[str, list[float]] = {}

    class TimedTable(DatabaseTable):
        def play(self, command: Command, seat: int = 0) -> list[Outcome]:
            started, outcomes = time.perf_counter(), super().play(command, seat)
            times.setdefault(command.tag(), []).append((time.perf_counter() - started) * 1000)
            return outcomes

    moves = Simulation(TimedTable(Campaign.objects.get(pk=1)), seed=1).moves()
    played = sum(1 for _ in islice(moves, MORE_MOVES))
    yield Figure(
        f"The median of {played} commands, of {len(times)} kinds", median(chain(*times.values())), "ms"
    )
    for tag in sorted(times, key=lambda tag: -max(times[tag]))[:3]:
        yield Figure(f"The slowest `{tag}`", max(times[tag]), "ms", most=SLOW_SECONDS * 1000)


def rosters() -> Iterator[Figure]:
    from rules.core.errors import Refused
    from tests.rules.kit.rosters.files import check, read
    from tests.rules.kit.rosters.workbooks import styled

    longest = {
        "underhive": ("escher", "Name,Profile,Gear\n", "Fighter {},Ganger,Autogun + Knife\n"),
        "mordheim": ("witch-hunters", "Name,Profile,Gear\n", "Fighter {},Zealot,Axe + Bow\n"),
        "any-game": ("", "Name,Cost,Gear\n", "Fighter {},10,Axe + Bow\n"),
    }
    for game, (faction, header, line) in longest.items():
        check(header + line.format(0), game, faction)  # loads the game, as a web process has
        started = time.perf_counter()
        check(header + "".join(map(line.format, range(200))), game, faction)
        yield Figure(f"Checking 200 lines in `{game}`", time.perf_counter() - started, "s", most=SLOW_SECONDS)

    data, started = styled(1_000_000), time.perf_counter()
    with suppress(Refused):
        read(data)
    yield Figure("Refusing a workbook with a million styles", time.perf_counter() - started, "s", most=1)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.long_campaign", description=__doc__)
    parser.add_argument("--keep", type=Path, help="a folder in which the campaign is kept for the next run")
    parser.add_argument("--only", nargs="+", choices=("moving", "routes", "commands", "rosters"))
    parser.add_argument("--ruleset", default="wasteland")
    parser.add_argument("--gangs", default="12")
    parser.add_argument("--turns", default="60")
    parser.add_argument("--routes", default="", metavar="PATTERN")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        kept = options.keep or folder / "kept"
        is_built = (kept / "aftermath.sqlite3").exists()
        build = [
            "simulate",
            "--save",
            *(f"--{name}={vars(options)[name]}" for name in ("ruleset", "gangs", "turns")),
        ]
        subprocess.run([*AFTERMATH, *(["upgrade"] if is_built else build)], env=environment(kept), check=True)
        shutil.copy(kept / "aftermath.sqlite3", folder)
        os.environ.update(
            DJANGO_SETTINGS_MODULE="aftermath.settings",
            AFTERMATH_DATA=scratch,
            AFTERMATH_API_RATE="0",
            DATABASE_URL="",
            REDIS_URL="",
        )
        django.setup()
        print(Figure("The database", (folder / "aftermath.sqlite3").stat().st_size / 1e6, "MB"))

        parts = {
            "moving": lambda: moving(folder),
            "routes": lambda: routes(options.routes),
            "commands": commands,
            "rosters": rosters,
        }
        for part in options.only or parts:
            print(f"\n| {part.capitalize()} | Measured | Budget |\n|---|---|---|", flush=True)
            for figure in parts[part]():
                print(figure, flush=True)


main()
