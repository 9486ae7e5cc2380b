from tests.permissions.rows import EVERYONE, MEMBERS, NOBODY, ORGANIZERS, SIGN_IN, SIGNED_IN, Row, nothing
from tests.permissions.tables.campaigns import spectator_link


def of_campaign(*arguments):
    return lambda club: [club.campaign.pk, *arguments]


ROWS = [
    Row("delete_account", SIGNED_IN, nothing),
    Row("delete_account", (SIGN_IN, 422, 422, 422, 422), nothing, post={"password": "a guess"}),
    Row("import_campaign", SIGNED_IN, nothing),
    Row("take_on", (SIGN_IN, 403, 403, 403, 403), post={}),
    Row("data", MEMBERS),
    Row("data", ORGANIZERS, post={"_action": "export"}),
    *(
        Row("data_file", MEMBERS, of_campaign(name))
        for name in ("report.html", "chronicle.html", "standings.csv", "battles.csv")
    ),
    Row("data_file", (SIGN_IN, 404, 404, 404, 404), of_campaign("secrets.csv")),
    Row("chronicle", MEMBERS),
    Row("watch_chronicle", EVERYONE, spectator_link),
    Row("watch_chronicle", NOBODY, lambda club: [club.campaign.invite_token]),
]
