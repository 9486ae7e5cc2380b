from rules.core.records import Fighter
from tests.permissions.rows import EVERYONE, NOBODY, ORGANIZERS, SIGN_IN, Row
from tests.permissions.tables.campaigns import spectator_link

PAGES = {
    "watch_tv": lambda club: [],
    "watch_any_gang": lambda club: [1],
    "watch_stores": lambda club: [1],
    "watch_fighter": lambda club: [1, club.look().scan(Fighter, 1)[0].key],
    "watch_battles": lambda club: [],
    "watch_battle": lambda club: [1],
    "watch_briefing": lambda club: [1],
    "watch_log": lambda club: [],
    "watch_dice": lambda club: [],
}


def rows(route, rest):
    def linked(club):
        return [*spectator_link(club), *rest(club)]

    yield Row(route, EVERYONE, linked)
    yield Row(route, (405,) * 5, linked, post={"command": "move-on"})
    yield Row(route, NOBODY, lambda club: [club.campaign.invite_token, *rest(club)])


def watched(club):
    spectator_link(club)
    return [club.campaign.pk]


ROWS = [
    *(row for route, rest in PAGES.items() for row in rows(route, rest)),
    Row("manage", ORGANIZERS, watched, post={"_action": "show_invite_on_tv"}),
    Row("manage", (SIGN_IN, 404, 403, 403, 409), post={"_action": "show_invite_on_tv"}),
    Row("manage", ORGANIZERS, post={"_action": "hide_invite_on_tv"}),
]
