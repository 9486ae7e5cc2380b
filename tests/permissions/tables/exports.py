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
        for name in ("report.html", "house-rules.json", "chronicle.html", "standings.csv", "battles.csv")
    ),
    Row("data_file", (SIGN_IN, 404, 404, 404, 404), of_campaign("secrets.csv")),
    Row("chronicle", MEMBERS),
    Row("watch_chronicle", EVERYONE, spectator_link),
    Row("watch_chronicle", NOBODY, lambda club: [club.campaign.invite_token]),
    Row("house_rules", MEMBERS),
    Row(
        "house_rules", ORGANIZERS, post={"command": "set-house-price", "item": "armory/pistol", "price": "7"}
    ),
    Row("house_add", ORGANIZERS, of_campaign("add-house-gear")),
    Row("house_add", (SIGN_IN, 404, 403, 403, 404), of_campaign("end-campaign")),
    Row("house_charts", ORGANIZERS),
    Row("house_chart", ORGANIZERS, of_campaign("wounds-melee"), {"row": 2}),
    Row("house_chart", ORGANIZERS, of_campaign("wounds-melee"), post={"_action": "odds"}),
    Row("house_reference", MEMBERS),
    Row("house_chapter", MEMBERS, of_campaign("map")),
    Row("paper", ORGANIZERS),
    Row("paper_gang", ORGANIZERS, query={"as": 1}),
]
