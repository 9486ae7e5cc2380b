"""Run on a server's data folder, this sets up the scenes that it is given, and prints where they are."""

import json
import sys
from functools import partial

from django.urls import reverse

from campaigns import membership
from factions.rosters import saving
from rules.core.records import Fighter, Gang
from rules.core.values import replace
from rules.engine import queues
from rules.games import registry
from rules.games.underhive.battle.fights import SetUpFight
from rules.games.underhive.battle.report import ReportFight
from rules.games.underhive.records import Showing
from rules.games.underhive.roster import arms, building
from rules.games.underhive.roster.holdings import members
from rules.games.underhive.turn.rounds import StartCampaign
from rules.games.wasteland.roster.presence import present
from rules.games.wasteland.trade import visits
from rules.kit import battles, money
from rules.kit.house_rules.prices import SetHousePrice
from rules.kit.seats import GoAway
from tests.club import Club
from tests.permissions.rows import ROLES, SIGN_IN
from tests.permissions.tables import every_row
from tests.rules.games.underhive.scenes import FIVE
from tests.rules.kit.rosters.files import PUNK, build
from tests.scenarios.tracker.scenes import brawl, wasteland
from tests.trade_center.scenes import at_the_build_step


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
    return saving.create(Club.user("player"), build("Name,Cost\nBoss,100", PUNK)).get_absolute_url()


def building_up():
    return at_the_build_step().url("now")


def captive():
    """The player has carried off the rival's Heavy, Big, with an axe. The rival's post-game is over."""
    club = Club("underhive")
    for seat, (name, faction, home) in enumerate(
        (("Ash", "delaque", "tower"), ("Bolt", "cawdor", "bunker")), 1
    ):
        recruits = (building.Recruit(rank, member) for member, rank in FIVE.items())
        for command in (building.FoundGang(name, faction, home), *recruits, building.Muster()):
            club.bots.give(command, seat)
    for command in (StartCampaign(), SetUpFight(gangs=(1, 2))):
        club.bots.give(command)
    big = next(member for member in members(club.look(), 2) if member.name == "Big")
    club.arrange(lambda game: arms.give(game, 2, "axe", holder=big.key))
    club.give("player", ReportFight(1, {big.ref: Showing("knocked-out", carried_off=1)}))
    club.give("rival", battles.ConfirmReport(1))

    def on_to_the_captive(game):
        while asked := [each for each in queues.open_prompts(game) if "Captives" not in each.prompt.title]:
            queues.answer(game, asked[0])

    club.arrange(on_to_the_captive)
    return club.url("now")


def long_names(ruleset):
    """Three gangs, so that a league has a bye. One is away, and all have the longest of names."""
    club = Club(ruleset, gangs=3).play_until(lambda game: game.turn == 2 and battles.current(game))

    def rename(game):
        for each in (*game.everything(Gang), *game.everything(Fighter)):
            game.put(replace(each, name=f"{'W' * 39}{each.seat}"))

    club.arrange(rename)
    membership.set_organizer(club.member("player"), True)
    battle = battles.current(club.look())[0]
    club.arrange(lambda game: game.put(replace(battle, status="disputed", objection="Not so")))
    club.give("organizer", GoAway(), seat=3)
    return club.url("now")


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
    others = {
        scene.__name__: scene for scene in (two_shops, penniless, draft, building_up, captive, every_page)
    }
    others |= {f"long {ruleset}": partial(long_names, ruleset) for ruleset in registry.IDS}
    found = {name: others[name]() if name in others else battle(name) for name in sys.argv[1:]}
    club = Club()
    found["cookies"] = {
        name: {key: cookie.value for key, cookie in club.client(name).cookies.items()}
        for name in ("player", "rival", "organizer")
    }
    print(json.dumps(found))
