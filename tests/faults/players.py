"""Bots that play through the API, as patient people would, and then check that nothing was lost.

    python -m tests.faults.players URL JOURNAL CAMPAIGNS

They choose by reading the database, and send each command again, under one key, until it gets an answer.
"""

# ruff: noqa: E402  (Django has to be set up before its models are imported)
import json
import signal
import sys
import threading
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random

import django
import urllib3

from aftermath.cli import load_settings

load_settings()
django.setup()

from django.db import DatabaseError, connections
from django.db.models.functions import Coalesce

from aftermath.api.models import Token
from aftermath.notices.following import new_board
from campaigns.audit import audit
from campaigns.models import Job
from campaigns.snapshot import snapshot
from rules.core.records import ENDED
from rules.core.values import plain
from rules.engine import invariants
from rules.kit import bots
from tests.club import Club
from tests.processes import wait_until

GANGS = 2
LAST_TURN = 12  # after which a table starts a new campaign


class Table:
    """One campaign, with an organizer who acts for every seat."""

    def __init__(self, site, journal, seed):
        self.club = Club(gangs=GANGS, seed=seed).play_until(lambda game: game.turn == 1)
        self.club.table.hand_over()
        self.campaign, self.first_entry = self.club.campaign, self.club.campaign.version + 1
        new_board(self.campaign).save()  # so that every command leaves a job
        self.site, self.journal, self.chance = site, journal, Random(seed)
        self.acknowledged, self.resent, self.refused, self.errors = {}, 0, 0, 0
        self.http = urllib3.PoolManager()
        token = Token.issue(self.club.users["organizer"], "Bots", writes=True)
        session = self.club.client("organizer").cookies["aftermath_session"].value
        self.headers = {"Authorization": f"Bearer {token}", "Cookie": f"aftermath_session={session}"}

    def move(self):
        """Whether there is more to play."""
        with snapshot():
            game = self.club.look()
            if game.turn > LAST_TURN or game.state.phase == ENDED:
                return False
            seats = () if game.ruleset.due(game) else (*range(1, GANGS + 1), 0)
            moves = ((seat, bots.next_command(game, seat, self.chance)) for seat in seats)
            seat, command = next(((seat, command) for seat, command in moves if command), (0, None))
        if command:
            self.give(seat, command)
        else:
            time.sleep(0.1)
        return True

    def give(self, seat, command):
        key, path = uuid.uuid4().hex, f"/api/v1/campaigns/{self.campaign.pk}/commands/?seat={seat}"
        reply, seconds = self.insist("POST", path, json=plain(command), key=key)
        if reply.status in (409, 422):
            self.refused += 1
            return
        assert reply.status == 200, reply.data
        self.acknowledged[f"api:{key}"] = reply.json()["entry"]["number"]
        note = {"campaign": self.campaign.pk, "key": f"api:{key}", "command_seconds": seconds}
        if len(self.acknowledged) % 3 == 0:
            page, note["page_seconds"] = self.insist("GET", self.club.url("dashboard"))
            assert page.status == 200, page.data
        with self.journal.open("a") as journal:
            journal.write(json.dumps(note) + "\n")

    def insist(self, method, path, key="", **body):
        headers, started = {**self.headers, "Idempotency-Key": key}, time.monotonic()

        def answer():
            with suppress(urllib3.exceptions.HTTPError):
                reply = self.http.request(
                    method, self.site + path, headers=headers, retries=False, timeout=60, **body
                )
                if reply.status < 500:
                    return [reply]
                self.errors += 1
            self.resent += 1
            print("Resending.", flush=True)
            return None

        (reply,) = wait_until(answer, f"{path} answers", pause=0.2)
        return reply, time.monotonic() - started

    def faults(self):
        game, entries = self.club.look(), self.campaign.entries.filter(number__gte=self.first_entry)
        stored = sorted(
            entries.filter(key__startswith="api:").values_list("key", Coalesce("alias", "number"))
        )
        if stored != sorted(self.acknowledged.items()):
            yield f"Acknowledged and stored commands differ: {set(stored) ^ set(self.acknowledged.items())}"
        # A turn takes two jobs: one carries out its orders, and one closes it.
        applied = Counter(entries.filter(command__command="advance").values_list("turn__number", flat=True))
        expected = Counter(dict.fromkeys(range(1, game.turn), 2))
        expected[game.turn] = {"orders": 0, ENDED: 2}.get(game.state.phase, 1)
        if applied != expected:
            yield f"Turns were moved on {dict(applied)} times, not {dict(expected)}."
        if game.ruleset.due(game):
            yield f"Everyone is ready in turn {game.turn}, and no job is left to move it on."
        yield from (f"{job} failed." for job in self.campaign.jobs.filter(status=Job.Status.FAILED))
        yield from invariants.of_state(game)
        yield from audit(self.campaign)


def main(site, journal, campaigns):
    stop = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stop.set())
    tables = [Table(site, Path(journal), seed) for seed in range(1, int(campaigns) + 1)]

    def play(table):
        try:
            while not stop.is_set():
                try:
                    if not table.move():
                        tables.append(table := Table(site, Path(journal), len(tables) + 1))
                except DatabaseError:  # PostgreSQL is being restarted
                    connections.close_all()
                    time.sleep(0.2)
        finally:
            stop.set()

    connections.close_all()
    print("Playing.", flush=True)
    with ThreadPoolExecutor() as pool:
        list(pool.map(play, list(tables)))
    jobs = Job.objects.filter(campaign__in=[table.campaign for table in tables])
    wait_until(lambda: not jobs.filter(status=Job.Status.WAITING).exists(), "every job is done")
    report = {
        "faults": [f"Campaign {table.campaign.pk}: {fault}" for table in tables for fault in table.faults()],
        "campaigns": len(tables),
        "turns": sum(table.club.look().turn - 1 for table in tables),
        "commands": sum(len(table.acknowledged) for table in tables),
        "resent": sum(table.resent for table in tables),
        "errors": sum(table.errors for table in tables),
        "refused": sum(table.refused for table in tables),
    }
    print(json.dumps(report))


if __name__ == "__main__":
    main(*sys.argv[1:])
