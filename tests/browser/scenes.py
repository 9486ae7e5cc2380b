"""Run on a server's data folder, this sets up the scenes that it is given, and prints where they are."""

import json
import sys

from django.urls import reverse

from factions.rosters import keeping
from rules.common import battles, money
from rules.house.edits import SetHousePrice
from rules.wasteland.lookup import present
from rules.wasteland.trade import visits
from tests.club import Club
from tests.permissions.rows import ROLES, SIGN_IN
from tests.permissions.tables import every_row
from tests.rosters.files import PUNK, build
from tests.town.scenes import at_the_build_step
from tests.tracker.scenes import brawl, wasteland


def two_shops():
    club = at_the_build_step()
    for place, site in enumerate(("armory", "bazaar")):
        club.arrange(
            lambda game, place=place, site=site: visits.go_to_town(game, present(game, 1)[place], site)
        )
    club.give("organizer", SetHousePrice("armory/pistol", 200))
    return club.url("now")


def penniless():
    club = at_the_build_step()
    club.arrange(lambda game: visits.go_to_town(game, present(game, 1)[0], "armory"))
    club.arrange(lambda game: money.pay(game, 1, money.balance(game, 1), "All is spent."))
    return club.url("now")


def draft():
    return keeping.create(Club.user("player"), build("Name,Cost\nBoss,100", PUNK)).get_absolute_url()


def every_page():
    """One address for each route that has a form, with somebody who may open it."""
    club, found = Club().play_until_a_battle(), {}
    for row in every_row():
        allowed = [name for name in ("player", "organizer") if row.statuses[ROLES.index(name)] == 200]
        needs_an_account = allowed and row.statuses[0] == SIGN_IN
        if needs_an_account and row.post is None and row.ruleset == "wasteland" and row.route not in found:
            url = reverse(row.route, args=row.arguments(club), query=row.query or None)
            if (
                b"<form"
                in club.client(allowed[0]).get(url, HTTP_HOST="localhost").getvalue().partition(b"<main")[2]
            ):
                found[row.route] = allowed[0], url
    return list(found.values())


def battle(name):
    scenario = name.partition(" ")[0]
    if scenario in ("skirmish", "patrol", "rescue"):
        club = wasteland(scenario)
    else:
        club = brawl() if name == "brawl" else Club(name).play_until_a_battle()
    return club.url("battle", battles.current(club.look(), 1)[0].key)


def main():
    others = {scene.__name__: scene for scene in (two_shops, penniless, draft, every_page)}
    found = {name: others[name]() if name in others else battle(name) for name in sys.argv[1:]}
    club = Club()
    found["cookies"] = {
        name: {key: cookie.value for key, cookie in club.client(name).cookies.items()}
        for name in ("player", "rival", "organizer")
    }
    print(json.dumps(found))
