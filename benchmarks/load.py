"""Many players at once, over HTTP, against gunicorn and a Celery worker on this machine."""

import gzip
import http.client
import os
import random
import re
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlencode

from django.conf import settings

from accounts.models import User
from aftermath.notices.following import new_board
from benchmarks import scenes
from benchmarks.figures import Figure
from campaigns.models import Turn
from tests.faults.site import Site, children

PLAYERS_EACH = 8
EVERY_SECONDS, FOR_SECONDS = 5, 120
CSRF_TOKEN = "b" * 32

# A player does what their Now page asks. While it asks nothing, they rename the gang.
FORMS = ("roll-the-rest", "answer-prompt", "end-turn")
REPORT, CONFIRMATION = {"command": "report-battle", "result": "draw"}, {"command": "confirm-report"}


@dataclass
class Player:
    port: int
    now_url: str
    cookie: str
    chance: random.Random
    page: str = ""
    times: list[float] = field(default_factory=list)
    errors: int = 0
    refusals: int = 0

    @classmethod
    def of(cls, port: int, scene: scenes.Scene, user: User) -> "Player":
        session = scenes.signed_in(user).cookies[settings.SESSION_COOKIE_NAME].value
        cookie = f"{settings.SESSION_COOKIE_NAME}={session}; {settings.CSRF_COOKIE_NAME}={CSRF_TOKEN}"
        return cls(port, scene.url("now"), cookie, random.Random(user.pk))

    def send(self, form: dict[str, str] | None, **headers: str) -> None:
        headers |= {
            "Cookie": self.cookie,
            "X-CSRFToken": CSRF_TOKEN,
            "HX-Request": "true",
            "Accept-Encoding": "gzip",
        }
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        connection, started = (
            http.client.HTTPConnection("127.0.0.1", self.port, timeout=30),
            time.perf_counter(),
        )
        try:
            connection.request("POST" if form else "GET", self.now_url, form and urlencode(form), headers)
            response = connection.getresponse()
            body = response.read()
        except OSError:
            self.errors += 1
            return
        finally:
            connection.close()
            self.times.append(time.perf_counter() - started)
        self.refusals += response.status in (409, 422)  # as when somebody else's move has overtaken it
        self.errors += response.status not in (200, 204, 409, 422)
        if response.status in (200, 409):
            self.page = gzip.decompress(body).decode()

    def poll(self) -> None:
        version = re.search(r'"X-Version":"(\d+)"', self.page)
        self.send(None, **{"X-Version": version[1] if version else ""})

    def act(self) -> None:
        forms = [
            dict(re.findall(r'name="([^"]+)" value="([^"]*)"', form))
            for form in re.findall(r"<form.*?</form>", self.page, re.DOTALL)
            if " disabled" not in form
        ]
        offered = (form for command in FORMS for form in forms if form.get("command") == command)
        task = self.page.partition('id="task"')[2].partition("</section>")[0]
        if form := next(offered, None):
            self.send(form)
        elif "Give your order" in task:
            self.send({"command": "give-order", "order": "pass"})
        elif battle := re.search(r"/battles/(\d+)/", task):
            self.send({"battle": battle[1], **(CONFIRMATION if "Confirm the report" in task else REPORT)})
        else:
            self.send({"command": "rename-gang", "name": f"Gang {self.chance.getrandbits(40)}"})

    def play(self, start: float) -> None:
        """Each acts and polls on a clock of its own. One who has fallen behind goes straight on."""
        offsets = {self.act: self.chance.random(), self.poll: self.chance.random()}
        beats = [
            ((beat + offset) * EVERY_SECONDS, do)
            for beat in range(FOR_SECONDS // EVERY_SECONDS)
            for do, offset in offsets.items()
        ]
        for moment, do in sorted(beats, key=lambda beat: beat[0]):
            time.sleep(max(start + moment - time.monotonic(), 0))
            do()


def peak_megabytes(pid: int) -> float:
    peak = re.search(r"VmHWM:\s+(\d+) kB", Path(f"/proc/{pid}/status").read_text())
    assert peak
    return int(peak[1]) / 1024


def idle_seconds() -> float:
    """Of the average core, since the machine started."""
    return float(Path("/proc/uptime").read_text().split()[1]) / (os.cpu_count() or 1)


def pin_an_announcement(scene: scenes.Scene) -> None:
    """As with a deadline or a webhook, pages then show the noticeboard, and a job follows the ledger."""
    scene.campaign.refresh_from_db()
    board = new_board(scene.campaign)
    board.announcement = "We play on Thursday."
    board.save()


def turns_closed() -> int:
    return Turn.objects.filter(closed=True, number__gt=0).count()


def many_players(site: Site, campaigns: int, *, with_notices: bool = False) -> Iterator[Figure]:
    built = [scenes.build(PLAYERS_EACH, 12, seed=seed) for seed in range(campaigns)]
    for scene in built if with_notices else ():
        pin_an_announcement(scene)
    servers = [site.start_web(), site.start_worker()]
    site.wait_until_it_serves()
    servers[1].wait_for("The worker is running.")
    players = [Player.of(site.port, scene, user) for scene in built for user in scene.players]
    for player in players:
        player.poll()
        player.times.clear()

    closed_before, idle_before, start = turns_closed(), idle_seconds(), time.monotonic()
    with ThreadPoolExecutor(len(players)) as pool:
        list(pool.map(lambda player: player.play(start), players))
    seconds, idle = time.monotonic() - start, idle_seconds() - idle_before

    times = [taken * 1000 for player in players for taken in player.times]
    processes = [pid for server in servers for pid in (server.process.pid, *children(server))]
    yield Figure(f"Requests from {len(players)} players", len(times) / seconds, "a second")
    yield Figure("Errors", sum(player.errors for player in players), "", most=0)
    yield Figure("Commands refused", sum(player.refusals for player in players), "")
    yield Figure("Turns closed", turns_closed() - closed_before, "")
    yield Figure("The machine was busy", 100 * (1 - idle / seconds), "%")
    yield Figure("Median", statistics.median(times), "ms")
    yield Figure("95th percentile", statistics.quantiles(times, n=20)[-1], "ms", most=250)
    yield Figure("Largest process", max(map(peak_megabytes, processes)), "MB", most=250)
