from factions.rosters import saving
from rules.kit.features.rosters import Roster, RosterLine
from rules.kit.rosters.drafts import Workbench
from tests.permissions.rows import (
    EVERYONE,
    MEMBERS,
    NOBODY,
    PLAYER_OR_ORGANIZER,
    PLAYERS,
    SIGN_IN,
    SIGNED_IN,
    Row,
    nothing,
)

AUTHOR = (SIGN_IN, 404, 404, 200, 404)
SNIPER = Roster(name="Overwatch", faction="swat", lines=(RosterLine(profile="Sniper"),))


def made(club):
    draft = saving.create(club.users["player"], Workbench.of(club.campaign.ruleset, SNIPER))
    saving.share(draft, on=True)
    return draft


def draft(club):
    return [made(club).pk]


def its_fighter(club):
    bench = (saved := made(club)).open()
    return [saved.pk, bench.ruleset.sheet(bench.game, 1).cards[0].key]


def link(club):
    return [made(club).share_token]


def first_gang(club):
    return [club.campaign.pk, 1]


ROWS = [
    Row("drafts", SIGNED_IN, nothing),
    Row("new_draft", SIGNED_IN, lambda club: ["underhive"]),
    Row("import_draft", SIGNED_IN, nothing),
    *(Row(route, AUTHOR, draft) for route in ("draft", "draft_lines", "share_draft", "draft_csv")),
    Row("draft", AUTHOR, draft, post={"command": "recruit", "profile": "sniper"}),
    *(Row("draft", AUTHOR, draft, post={"_action": action}) for action in ("copy", "delete")),
    Row("draft_lines", AUTHOR, draft, post={"_action": "save", "lines": 0, "faction": "swat"}),
    Row("share_draft", AUTHOR, draft, post={"_action": "unshare"}),
    Row("draft_fighter", AUTHOR, its_fighter),
    Row("shared_draft", EVERYONE, link),
    Row("shared_draft", SIGNED_IN, link, post={"_action": "copy"}),
    Row("shared_draft", (422,) * 5, link, post={"command": "recruit", "profile": "sniper"}),
    Row("shared_draft", NOBODY, lambda club: ["guessed"]),
    Row("shared_draft_csv", EVERYONE, link),
    Row("enter_roster", PLAYERS),
    Row("enter_roster", PLAYER_OR_ORGANIZER, query={"as": 1}),
    Row("export_gang", MEMBERS, first_gang),
    Row("gang_csv", MEMBERS, first_gang),
]
