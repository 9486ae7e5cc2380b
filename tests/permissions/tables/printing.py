from tests.permissions.rows import EVERYONE, MEMBERS, SIGN_IN, Row, campaign, nothing
from tests.permissions.tables.campaigns import battle, gang

NOT_FOUND = (SIGN_IN, 404, 404, 404, 404)


def on(size, arguments):
    return lambda club: [*arguments(club), size]


ROWS = [
    Row("manifest", EVERYONE, nothing),
    Row("service_worker", EVERYONE, nothing),
    Row("offline", EVERYONE, nothing),
    Row("saved_pages", MEMBERS),
    Row("print", MEMBERS),
    Row("print_gang", MEMBERS, gang),
    Row("roster_pdf", MEMBERS, on("a4", gang)),
    Row("roster_pdf", NOT_FOUND, on("a3", gang)),
    Row("cards_pdf", MEMBERS, on("letter", gang)),
    Row("battle_pdf", MEMBERS, on("a4", battle)),
    Row("map_pdf", MEMBERS, on("a4", campaign)),
]
