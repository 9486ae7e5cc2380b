"""Players' phones, over HTTP, against gunicorn and a Celery worker on this machine."""

import gzip
import http.client
import os
import re
import statistics
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlencode

from django.conf import settings

from accounts.models import User
from benchmarks import scenes
from benchmarks.figures import Figure
from benchmarks.shown import Shown
from campaigns.models import Turn
from tests.faults.site import Site, children

POLL_SECONDS, FOR_SECONDS = 5, 120
CSRF_TOKEN = "b" * 32

Beat = tuple[float, Callable[[], None]]  # what to do, so many seconds from the start


@dataclass
class Phone:
    """It keeps its connection open, as a browser or a proxy does."""

    connection: http.client.HTTPConnection
    url: str
    cookie: str
    shown: Shown = field(default_factory=Shown)
    times: list[float] = field(default_factory=list)
    errors: int = 0
    refusals: int = 0
    redraws: int = 0

    @classmethod
    def of(cls, port: int, url: str, user: User) -> "Phone":
        session = scenes.signed_in(user).cookies[settings.SESSION_COOKIE_NAME].value
        cookie = f"{settings.SESSION_COOKIE_NAME}={session}; {settings.CSRF_COOKIE_NAME}={CSRF_TOKEN}"
        return cls(http.client.HTTPConnection("127.0.0.1", port, timeout=30), url, cookie)

    def send(self, form: dict[str, object] | None, **headers: str) -> None:
        headers |= {"Cookie": self.cookie, "X-CSRFToken": CSRF_TOKEN, "HX-Request": "true"}
        headers |= {"Accept-Encoding": "gzip", "Content-Type": "application/x-www-form-urlencoded"}
        started = time.perf_counter()
        try:
            self.connection.request(
                "POST" if form else "GET", self.url, form and urlencode(form, True), headers
            )
            response = self.connection.getresponse()
            body = response.read()
        except (OSError, http.client.HTTPException):
            self.connection.close()
            self.errors += 1
            return
        finally:
            self.times.append(time.perf_counter() - started)
        self.refusals += response.status in (409, 422)  # as when somebody else's move has overtaken it
        self.errors += response.status not in (200, 204, 409, 422)
        self.redraws += response.status == 200 and not form
        if "HX-Redirect" in response.headers:
            self.send(None)
        elif response.status in (200, 409) and "X-Changed" not in response.headers:
            self.shown = Shown(gzip.decompress(body).decode())

    def poll(self) -> None:
        self.send(None, **{"X-Version": self.shown.version})


def every(seconds: float, offset: float, do: Callable[[], None]) -> list[Beat]:
    """`offset` is a share of the period."""
    return [((beat + offset) * seconds, do) for beat in range(int(FOR_SECONDS / seconds))]


def _follow(beats: Iterable[Beat], start: float) -> None:
    """One who has fallen behind goes straight on."""
    for moment, do in sorted(beats, key=lambda beat: beat[0]):
        time.sleep(max(start + moment - time.monotonic(), 0))
        do()


def _peak_megabytes(pid: int) -> float:
    peak = re.search(r"VmHWM:\s+(\d+) kB", Path(f"/proc/{pid}/status").read_text())
    assert peak
    return int(peak[1]) / 1024


def _processor_seconds(pids: Iterable[int]) -> float:
    ticks = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13] for pid in pids)
    return sum(int(user) + int(system) for user, system in ticks) / os.sysconf("SC_CLK_TCK")


def _idle_seconds() -> float:
    """Of the average core, since the machine started."""
    return float(Path("/proc/uptime").read_text().split()[1]) / (os.cpu_count() or 1)


def _turns_closed() -> int:
    return Turn.objects.filter(closed=True, number__gt=0).count()


def measure(site: Site, plans: Sequence[tuple[Phone, list[Beat]]], slowest: int) -> Iterator[Figure]:
    """Each phone follows its plan in a thread. `slowest` is the budget for the 95th percentile."""
    servers, phones = [site.start_web(), site.start_worker()], [phone for phone, _ in plans]
    site.wait_until_it_serves()
    servers[1].wait_for("The worker is running.")
    for phone in phones:
        phone.poll()
        phone.times, phone.redraws = [], 0
    processes = [pid for server in servers for pid in (server.process.pid, *children(server))]

    closed, used = _turns_closed(), _processor_seconds(processes)
    idle, start = _idle_seconds() + 1, time.monotonic() + 1  # by when every thread is waiting
    with ThreadPoolExecutor(len(plans)) as pool:
        list(pool.map(lambda plan: _follow(plan[1], start), plans))
    seconds, idle = time.monotonic() - start, _idle_seconds() - idle

    times = [taken * 1000 for phone in phones for taken in phone.times]
    yield Figure("Requests", len(times) / seconds, "a second")
    yield Figure("Errors", sum(phone.errors for phone in phones), "", most=0)
    yield Figure("Commands refused", sum(phone.refusals for phone in phones), "")
    yield Figure("Pages redrawn", sum(phone.redraws for phone in phones) / seconds, "a second")
    yield Figure("Turns closed", _turns_closed() - closed, "")
    yield Figure("The machine was busy", 100 * (1 - idle / seconds), "%")
    yield Figure(
        "Aftermath's processor time a request",
        (_processor_seconds(processes) - used) / len(times) * 1000,
        "ms",
    )
    yield Figure("Median", statistics.median(times), "ms")
    yield Figure("95th percentile", statistics.quantiles(times, n=20)[-1], "ms", most=slowest)
    yield Figure("Largest process", max(map(_peak_megabytes, processes)), "MB", most=250)
