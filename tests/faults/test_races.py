"""16 clients at one moment, against gunicorn's several processes. CI runs these on both databases."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import urllib3

from aftermath.api.models import Token
from campaigns.audit import audit
from campaigns.ledger import locked
from rules.common import money
from rules.engine import queues
from rules.wasteland.records import Block
from rules.wasteland.recruiting import FoundGang
from tests.club import Club
from tests.faults.scenes import muster

CLIENTS = 16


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
        return post(site, club, token, *request)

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

    with ThreadPoolExecutor() as pool, locked(busy.campaign):
        waiting = pool.submit(post, site, busy, token, *hire)
        assert post(site, other, token, *hire).status == 200
        url = f"{site.url}/api/v1/campaigns/{busy.campaign.pk}/gangs/"
        assert (
            urllib3.request("GET", url, headers={"Authorization": f"Bearer {token}"}, timeout=120).status
            == 200
        )
        assert not waiting.done()
    assert waiting.result().status == 200
