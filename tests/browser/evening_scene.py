"""Run inside a server's own data folder: a league in open play, whose 14 members have their lists in."""

import json

from campaigns.models import Seat
from rules.games.apocalypse_z.scenarios import PickScenario
from rules.kit.settings import ChangeSettings
from tests.club import Club

MEMBERS = 14


def set_up():
    club = Club("apocalypse-z", gangs=MEMBERS)
    club.give("organizer", ChangeSettings(switches={"schedule": "open", "ranking": "elo"}))
    club.give("organizer", PickScenario("breakthrough"))
    club.play_until(lambda game: game.turn == 1)
    names = {1: "player", 2: "rival"}
    for seat in Seat.objects.filter(campaign=club.campaign, key__gt=2):
        names[seat.key] = f"member{seat.key}"
        club.users[names[seat.key]] = user = club.user(names[seat.key])
        club.campaign.members.create(user=user, seat=seat)
    club.campaign.seed = None  # so that the server runs its jobs
    club.campaign.save(update_fields=["seed"])
    cookies = {
        seat: {name: cookie.value for name, cookie in club.client(person).cookies.items()}
        for seat, person in {0: "organizer", **names}.items()
    }
    print(json.dumps({"cookies": cookies, "gangs": {seat: club.look().name(seat) for seat in names}}))
