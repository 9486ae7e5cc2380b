from tests.permissions.rows import MEMBERS, PLAYER_OR_ORGANIZER, Row


def gang(club):
    return [club.campaign.pk, 1]


ROWS = [
    Row("town", MEMBERS),
    Row("town", PLAYER_OR_ORGANIZER, query={"as": 1}),
    Row("market", MEMBERS, ruleset="mordheim"),
    Row("market", PLAYER_OR_ORGANIZER, query={"as": 1}, ruleset="mordheim"),
    Row("bases", MEMBERS, gang),
    Row("bases", PLAYER_OR_ORGANIZER, gang, query={"as": 1}),
]
