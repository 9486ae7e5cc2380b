"""Run inside a server's own data folder: a full hall, with the join code on the TV."""

import json

from rules.kit import battles
from tests.aftermath.dashboard.scenes import full_hall, lengthen_names


def set_up(ruleset, gangs, long_names):
    club = full_hall(ruleset, gangs)
    if long_names:
        club.arrange(lengthen_names)
    club.campaign.change(
        invite_on_tv=True, name="The Thursday Night League at the Old Tram Shed: Season Seven"
    )
    battle = battles.current(club.look())[0]
    cookies = {name: cookie.value for name, cookie in club.client("organizer").cookies.items()}
    print(json.dumps({"cookies": cookies, "battle": battle.key, "seat": battle.seats[0]}))
