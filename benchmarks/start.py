"""How soon `serve` answers."""

import statistics
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure
from tests.processes import Server, run_aftermath

STARTS = 3


def seconds_to_answer(scratch: Path) -> Iterator[Figure]:
    folder = scratch / "laptop"
    run_aftermath(
        folder / "data", "simulate", "--ruleset=wasteland", "--turns=3", "--save"
    ).check_returncode()
    times = []
    for _ in range(STARTS):
        started = time.perf_counter()
        server = Server(folder)
        urllib.request.urlopen(f"{server.url}/accounts/login/").close()
        times.append(time.perf_counter() - started)
        server.stop()
    yield Figure(
        "From starting `serve` on an existing database to its first page",
        statistics.median(times),
        "s",
        most=5,
    )
