"""Busy players, who each act every few seconds."""

import random
import re
from collections.abc import Iterator
from functools import partial

from aftermath.notices.following import new_board
from benchmarks import phones, scenes
from benchmarks.figures import Figure
from benchmarks.phones import POLL_SECONDS, Phone, every
from tests.faults.site import Site

PLAYERS_EACH = 8
ACT_SECONDS = 5

FORMS = ("roll-the-rest", "answer-prompt", "end-turn")
REPORT, CONFIRMATION = {"command": "report-battle", "result": "draw"}, {"command": "confirm-report"}


def act(phone: Phone, chance: random.Random) -> None:
    """A player does what their Now page asks. While it asks nothing, they rename the gang."""
    forms = list(phone.shown.forms())
    offered = (form for command in FORMS for form in forms if form.get("command") == command)
    task = phone.shown.text.partition('id="task"')[2].partition("</section>")[0]
    if form := next(offered, None):
        phone.send({**form})
    elif "Give your order" in task:
        phone.send({"command": "give-order", "order": "pass"})
    elif battle := re.search(r"/battles/(\d+)/", task):
        phone.send({"battle": battle[1], **(CONFIRMATION if "Confirm the report" in task else REPORT)})
    else:
        phone.send({"command": "rename-gang", "name": f"Gang {chance.getrandbits(40)}"})


def pin_an_announcement(scene: scenes.Scene) -> None:
    """As with a deadline or a webhook, pages then show the noticeboard, and a job follows the ledger."""
    scene.campaign.refresh_from_db()
    board = new_board(scene.campaign)
    board.announcement = "We play on Thursday."
    board.save()


def many_players(site: Site, campaigns: int, *, with_notices: bool = False) -> Iterator[Figure]:
    plans = []
    for seed in range(campaigns):
        scene = scenes.build(PLAYERS_EACH, 12, seed=seed)
        if with_notices:
            pin_an_announcement(scene)
        for user in scene.players:
            phone, chance = Phone.of(site.port, scene.url("now"), user), random.Random(user.pk)
            acting = every(ACT_SECONDS, chance.random(), partial(act, phone, chance))
            plans.append((phone, acting + every(POLL_SECONDS, chance.random(), phone.poll)))
    yield Figure("Players", len(plans), "")
    yield from phones.measure(site, plans, slowest=250)
