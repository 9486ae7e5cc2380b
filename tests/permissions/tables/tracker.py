import json

from tests.permissions.rows import MEMBERS, PLAYER_OR_ORGANIZER, SIGN_IN, Row
from tests.permissions.tables.campaigns import AS_PLAYER, battle

TAPS = {"_action": "taps", "taps": json.dumps({"taps": [{"id": "the-first-tap", "control": "turn"}]})}
SIDES = (SIGN_IN, 404, 200, 200, 403)  # this organizer is in no battle


def no_battle(club):
    return [club.campaign.pk, 999]


ROWS = [
    row
    for route in ("briefing", "tracker")
    for row in (
        Row(route, MEMBERS, battle),
        Row(route, (SIGN_IN, 404, 404, 404, 404), no_battle),
        Row(route, SIDES, battle, post=TAPS),
        Row(route, PLAYER_OR_ORGANIZER, battle, AS_PLAYER, TAPS),
    )
]
