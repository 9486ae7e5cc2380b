"""Memory and time on a long campaign, on SQLite: its export, its import, and every page and API route.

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
from pathlib import Path

import django
from django.core.management import call_command
from django.db import connections

from benchmarks.figures import Figure
from tests.processes import AFTERMATH, environment

MOST_MEGABYTES = 250
SLOW_SECONDS = 0.5  # routes that are quicker are not listed one by one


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

    file = folder / "long.aftermath.gz"
    for name, command in {"Export": ("export", 1, file), "Import": ("import", file)}.items():
        seconds, megabytes, _ = alone(partial(call_command, *command), play_elsewhere)
        yield Figure(name, seconds, "s")
        yield Figure(f"{name}: memory", megabytes, "MB", most=MOST_MEGABYTES)
        yield Figure(f"{name}: slowest command in another campaign", max(waits), "s", most=2)
    yield Figure("The file", file.stat().st_size / 1e6, "MB")
    yield Figure("The file, unpacked", int.from_bytes(file.read_bytes()[-4:], "little") / 1e6, "MB")


def _get(name: str, url: str) -> tuple[int, int]:
    from django.test import Client

    from accounts.models import User

    (client := Client(SERVER_NAME="localhost")).force_login(User.objects.get(username=name))
    response = client.get(url)
    return response.status_code, sum(map(len, response))


def addresses() -> Iterator[str]:
    """Of every route that is about a campaign. Entry 20 is in the first gang's founding."""
    from django.urls import URLResolver, get_resolver

    def walk(patterns: list, start: str) -> Iterator[str]:
        for each in patterns:
            path = start + str(each.pattern)
            yield from walk(each.url_patterns, path) if isinstance(each, URLResolver) else [path]

    values = {
        "token": "watch",
        "link": "watch",
        "chapter": "map",
        "chart": "wounds-melee",
        "number": "20",
        "entry": "20",
    }
    for path in walk(get_resolver().url_patterns, "/"):
        if ":campaign>" in path or "watch/" in path:
            yield re.sub(r"<\w+:(\w+)>", lambda part: values.get(part[1], "1"), path)
    yield from ("/", "/site/", "/campaigns/1/log/?mine=1", "/api/v1/campaigns/1/ledger/?limit=200")
    yield from (f"/campaigns/1/data/{name}" for name in ("report.html", "chronicle.html", "battles.csv"))


def routes(only: str) -> Iterator[Figure]:
    from accounts.models import User
    from campaigns.models import Campaign, Seat

    campaign = Campaign.objects.get(pk=1)
    Campaign.objects.filter(pk=1).update(spectator_token="watch")
    campaign.members.create(user=User.objects.create_user("referee", is_owner=True), is_organizer=True)
    campaign.members.create(user=User.objects.create_user("first"), seat=Seat.objects.get(campaign=1, key=1))
    _get("first", "/campaigns/1/gang/")  # loads what a web process has loaded before its first request
    measured = []
    for url in (url for url in addresses() if re.search(only, url)):
        for name in ("first", "referee"):
            seconds, megabytes, (status, size) = alone(partial(_get, name, url))
            measured.append((seconds, megabytes))
            if seconds > SLOW_SECONDS or megabytes > MOST_MEGABYTES:
                what = f"{url} for {name}: {status}, {size / 1e6:.1f} MB in {seconds:.1f} s"
                yield Figure(what, megabytes, "MB", most=MOST_MEGABYTES)
    yield Figure(
        f"The largest of {len(measured)} requests", max(m for _, m in measured), "MB", most=MOST_MEGABYTES
    )


def workbook() -> Iterator[Figure]:
    from rules.core.errors import Refused
    from tests.rules.kit.rosters.files import read
    from tests.rules.kit.rosters.workbooks import styled

    data, started = styled(1_000_000), time.perf_counter()
    with suppress(Refused):
        read(data)
    yield Figure("Refusing a workbook with a million styles", time.perf_counter() - started, "s", most=1)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.long_campaign", description=__doc__)
    parser.add_argument("--keep", type=Path, help="a folder in which the campaign is kept for the next run")
    parser.add_argument("--only", nargs="+", choices=("moving", "routes", "workbook"))
    parser.add_argument("--routes", default="", metavar="PATTERN")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        kept = options.keep or folder / "kept"
        is_built = (kept / "aftermath.sqlite3").exists()
        build = ["simulate", "--ruleset=wasteland", "--gangs=16", "--turns=60", "--save"]
        subprocess.run([*AFTERMATH, *(["upgrade"] if is_built else build)], env=environment(kept), check=True)
        shutil.copy(kept / "aftermath.sqlite3", folder)
        os.environ.update(
            DJANGO_SETTINGS_MODULE="aftermath.settings", AFTERMATH_DATA=scratch, DATABASE_URL="", REDIS_URL=""
        )
        django.setup()

        parts = {
            "moving": lambda: moving(folder),
            "routes": lambda: routes(options.routes),
            "workbook": workbook,
        }
        for part in options.only or parts:
            print(f"\n| {part.capitalize()} | Measured | Budget |\n|---|---|---|", flush=True)
            for figure in parts[part]():
                print(figure, flush=True)


main()
