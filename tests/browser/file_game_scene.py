"""Run inside a server's own data folder: ten fighters with a battle to report, and two advances to come."""

import json

from rules.core.values import replace
from rules.engine.parsing import parse_command
from rules.game_files.records import Fighter
from rules.kit.rosters.entering import EnterRoster
from tests.club import Club
from tests.rules.kit.rosters.files import build

SPELLS = "Wall + Call Storm + Scatter Shot + Slow + Grenade + Imp + Heal + Fog"
SHEETS = {
    "mordheim": "Name,Profile,Count,Faction\nCap,Mercenary Captain,1,reikland\nAda,Champion,1,\n"
    "Ed,Champion,1,\nFay,Youngblood,1,\nGus,Youngblood,1,\nBo,Warrior,1,\nCy,Marksman,1,\nRest,Warrior,3,",
    "frostgrave": f"Name,Profile,Count,Gear,Faction\nCap,Wizard,1,{SPELLS},elementalist\nEd,Apprentice,1,,\n"
    "Ada,Thug,1,,\nBo,Thug,1,,\nCy,Thief,1,,\nRest,Thief,5,,",
}


def nearly_advanced(game):
    if game.ruleset.id == "frostgrave":
        game.change_gang(1, counters={"xp": 150})
    for fighter in game.of(Fighter, 1) if game.ruleset.id == "mordheim" else ():
        if fighter.name in ("Fay", "Gus"):
            game.put(replace(fighter, counters={"xp": 1}))


def set_up(ruleset):
    """It stays seeded, so that the app's dice and the taps that they lead to are always the same."""
    club = Club(ruleset)

    def give(name, command, **arguments):
        club.give(name, parse_command(club.campaign.ruleset, {"command": command, **arguments}))

    for person, name in (("player", "Reds"), ("rival", "Blues")):
        club.give(person, EnterRoster(replace(build(SHEETS[ruleset], ruleset).roster, name=name)))
        give(person, "muster")
    give("organizer", "start-campaign")
    club.arrange(nearly_advanced)
    give("player", "start-battle", against=[2])
    give("rival", "accept-battle", battle=1)
    cookies = [
        {name: each.value for name, each in club.client(who).cookies.items()} for who in ("player", "rival")
    ]
    print(json.dumps({"cookies": cookies, "battle": club.campaign.ruleset.words["battle"]}))
