"""16 clients at one moment, against gunicorn's several processes. CI runs these on both databases."""

import gzip
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import urllib3
from django.db import connections

from aftermath.api.models import Token
from aftermath.hosting.backups import writing
from campaigns.audit import audit
from campaigns.ledger import locked
from campaigns.models import Campaign
from campaigns.snapshot import snapshot
from rules.core.records import Fighter
from rules.engine import queues
from rules.games.wasteland.records import Block
from rules.games.wasteland.roster.recruiting import FoundGang
from rules.kit import money
from tests.club import Club
from tests.faults.scenes import muster
from tests.processes import wait_until

CLIENTS = 16
TABLES_LOCKED = """
    SELECT 1 FROM pg_locks JOIN pg_database ON database = pg_database.oid
    WHERE datname = current_database() AND mode = 'AccessExclusiveLock' AND locktype = 'relation' AND granted
"""


def post(site, club, token, path, body):
    url = f"{site.url}/api/v1/campaigns/{club.campaign.pk}/{path}"
    with urllib3.PoolManager(
        headers={"Authorization": f"Bearer {token}"}, timeout=120, retries=False
    ) as http:
        return http.request("POST", url, json=body)


def token_of(club, name):
    return Token.issue(club.users[name], "Race", writes=True)


def race(site, club, requests):
    """Send them all at once. Exactly one has to win. Gives its place in the list, and the refusals."""
    token, line = token_of(club, "organizer"), threading.Barrier(len(requests))

    def send(request):
        line.wait()
        while (reply := post(site, club, token, *request)).status == 429:  # only on a very slow machine
            time.sleep(int(reply.headers["Retry-After"]))
        return reply

    before = club.campaign.entries.count()
    with ThreadPoolExecutor(len(requests)) as pool:
        replies = list(pool.map(send, requests))

    assert len(replies) == CLIENTS
    (winner,) = [place for place, reply in enumerate(replies) if reply.status == 200]
    assert club.campaign.entries.count() == before + 1
    assert audit(club.campaign) == []
    assert "Traceback" not in site.logs
    return winner, {(reply.status, reply.json()["message"]) for reply in replies if reply.status != 200}


def founded():
    club = Club()
    club.give("player", FoundGang("Rooks", "swat"))
    return club


def base_prompts(game):
    prompts = queues.open_prompts(game)
    return {queue.seat: queue for queue in prompts if getattr(queue.prompt, "on_map", False)}


def spend_one_treasury(site):
    club = founded()
    club.arrange(lambda game: money.earn(game, 1, 2_000 - money.balance(game, 1), "Set aside."))
    hire = ("commands/?seat=1", {"command": "recruit", "profile": "lieutenant"})

    _, refusals = race(site, club, [hire] * CLIENTS)

    assert money.balance(club.look(), 1) == 300  # a lieutenant costs 1,700
    ((status, message),) = refusals
    assert status == 422
    assert "1,700" in message or "1,400" in message


def answer_one_prompt(site):
    club = muster(Club(), (1, 2)).play_until(base_prompts)
    ((seat, queue),) = base_prompts(club.look()).items()
    blocks = [option.value for option in queue.prompt.options]
    choices = [blocks[client % len(blocks)] for client in range(CLIENTS)]

    path = f"prompts/{queue.prompt_id}/?seat={seat}"
    winner, refusals = race(site, club, [(path, {"choice": choice}) for choice in choices])

    assert [(block.key, block.owner) for block in club.look().scan(Block)] == [(choices[winner], seat)]
    assert refusals == {(409, "That question has been answered already, or has changed.")}


def claim_one_block(site):
    club = muster(Club(), (1, 2)).play_until(lambda game: game.turn == 1)
    club.bots.seat_bots(CLIENTS)  # latecomers choose their bases all at once
    muster(club, range(3, 3 + CLIENTS))
    prompts = list(base_prompts(club.look()).values())
    block = prompts[0].prompt.default

    claims = [(f"prompts/{queue.prompt_id}/?seat={queue.seat}", {"choice": block}) for queue in prompts]
    winner, refusals = race(site, club, claims)

    assert club.look().get(Block, block).owner == prompts[winner].seat
    assert refusals == {(409, "That question has been answered already, or has changed.")}
    asked_again = base_prompts(club.look()).values()
    assert len(asked_again) == CLIENTS - 1
    assert not any(option.value == block for queue in asked_again for option in queue.prompt.options)


def test_one_treasury_one_prompt_and_one_block_each_have_one_winner(site):
    site.start_web()  # once for all three, since it is the slow part
    site.wait_until_it_serves()
    spend_one_treasury(site)
    answer_one_prompt(site)
    claim_one_block(site)


@pytest.mark.postgres
def test_a_locked_campaign_holds_up_neither_another_nor_its_own_readers(site):
    busy, other = founded(), founded()
    token, hire = token_of(busy, "player"), ("commands/", {"command": "recruit", "profile": "cadet"})
    site.start_web()
    site.wait_until_it_serves()

    with ThreadPoolExecutor(CLIENTS) as pool, locked(busy.campaign):
        sent = [pool.submit(post, site, busy, token, *hire) for _ in range(CLIENTS)]  # more than its threads
        wait_until(lambda: sum(not each.done() for each in sent) <= 4, "only two wait in each process")
        assert post(site, other, token, *hire).status == 200
        url = f"{site.url}/api/v1/campaigns/{busy.campaign.pk}/gangs/"
        assert (
            urllib3.request("GET", url, headers={"Authorization": f"Bearer {token}"}, timeout=120).status
            == 200
        )
        waiting = [each for each in sent if not each.done()]
        turned_away = {each.result().json()["code"] for each in sent if each not in waiting}
    assert turned_away == {"rate-limited"}
    hired = [each for each in waiting if each.result().status == 200]
    assert len(busy.look().scan(Fighter, 1)) == len(hired) >= 2


@pytest.mark.postgres
def test_a_backup_and_a_snapshot_that_meet_a_restore_wait_for_it(site, tmp_path):
    founded()
    site.run("backup", tmp_path / "first")

    def names():
        with snapshot():
            return [campaign.name for campaign in Campaign.objects.all()]

    def during_the_restore(read):
        wait_until(lambda: site.query(TABLES_LOCKED) or restored.done(), "the restore has begun", pause=0.01)
        try:
            return read()
        finally:
            connections.close_all()

    with ThreadPoolExecutor() as pool:
        restored = pool.submit(site.run, "restore", "--replace", tmp_path / "first")
        backup = pool.submit(during_the_restore, lambda: writing.write_file(tmp_path / "second"))
        seen = pool.submit(during_the_restore, names)
    restored.result(), backup.result()
    assert seen.result() == ["Dust"]
    assert b"Rooks" in gzip.decompress((tmp_path / "second").read_bytes())
