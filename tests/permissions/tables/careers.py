from rules.core.records import Fighter
from tests.permissions.rows import EVERYONE, MEMBERS, NOBODY, PLAYER_OR_ORGANIZER, Row
from tests.permissions.tables.campaigns import spectator_link

PAGES = {
    "career": lambda club: [1, club.look().scan(Fighter, 1)[0].key],
    "fallen": lambda club: [],
    "head_to_head": lambda club: [],
    "rivals": lambda club: [1],
}


def rows(route, rest):
    def inside(club):
        return [club.campaign.pk, *rest(club)]

    def linked(club):
        return [*spectator_link(club), *rest(club)]

    yield Row(route, MEMBERS, inside)
    yield Row(f"watch_{route}", EVERYONE, linked)
    yield Row(f"watch_{route}", (405,) * 5, linked, post={"_action": "epitaph"})
    yield Row(f"watch_{route}", NOBODY, lambda club: [club.campaign.invite_token, *rest(club)])
    if route == "career":
        yield Row(route, PLAYER_OR_ORGANIZER, inside, post={"_action": "epitaph", "text": ""})


ROWS = [row for route, rest in PAGES.items() for row in rows(route, rest)]
