"""The table of who gets what from each route of the API. `test_permissions.py` holds the API to it."""

from typing import NamedTuple

from tests.aftermath.notices.subscriber import Subscriber

ROLES = ("anonymous", "outsider", "rival", "player", "organizer")


def everyone(ok=200):
    return (ok,) * 5


def users(ok=200):
    return 401, ok, ok, ok, ok


def members(ok=200):
    return 401, 404, ok, ok, ok


def author(ok=200):
    return 401, 404, 404, ok, 404


def organizers(ok=200):
    return 401, 404, 403, 403, ok


SEAT_ONE = (401, 404, 403, 200, 200)  # its player, or an organizer
OWNER = (401, 404, 404, 204, 404)  # of the token or the device


class Row(NamedTuple):
    """`statuses` are for `ROLES`, with a token that writes, in any campaign, and in a signed-in browser.

    A `{name}` in the path is filled in from the scene. `scope` is the narrowest token that gets the same:
    "read"; "write", for this campaign or all; or for all alone, "account", or "own" where others get 404.
    "account-read" is any token that is for all campaigns.
    """

    method: str
    path: str
    statuses: tuple[int, ...]
    scope: str = "read"
    body: dict | None = None


HERE = "/campaigns/{campaign}/"
ROW = {"chart": "wounds-melee", "low": 10, "high": 10, "name": "Winded"}
AWAY = {"command": "go-away"}
TAPS = {"taps": [{"id": "the-first-tap", "control": "turn"}]}
HOOK = f"{HERE}webhooks/{{webhook}}/"
DRAFT = "/rosters/{roster}/"
WRITTEN = {"ruleset": "wasteland", "roster": {"faction": "swat", "lines": [{"profile": "Sniper"}]}}
SUBSCRIPTION = Subscriber(None, "league.example").subscription
EDITION = {"edition": "0" * 64}
CAREERS = ("careers/", "fallen/", "gangs/{seat}/head-to-head/", "gangs/{seat}/fighters/{fighter}/career/")
EXPORTS = ("roster.csv", "roster.txt")

ROWS = [
    Row("GET", "/schema/", everyone()),
    Row("GET", "/docs/", everyone()),
    Row("GET", "/no/such/route/", everyone(404)),
    Row("GET", "/rulesets/", everyone()),
    Row("GET", "/rulesets/{ruleset}/", everyone()),
    Row("GET", "/rulesets/{ruleset}/reference/", everyone()),
    *(
        Row("GET", f"/watch/{{link}}/{part}", everyone())
        for part in ("", "gangs/", "map/", "standings/", "ledger/", "dice/")
    ),
    Row("GET", "/watch/{link}/gangs/{seat}/", everyone()),
    Row("GET", "/watch/{link}/battles/", everyone()),
    *(
        Row("GET", f"/watch/{{link}}/battles/{{battle}}/{part}", everyone())
        for part in ("", "briefing/", "tracker/")
    ),
    Row("GET", "/watch/guessed/", everyone(404)),
    Row("GET", "/me/", users()),
    Row("GET", "/me/tokens/", users()),
    Row("DELETE", "/me/tokens/{token}/", OWNER, "own"),
    Row("GET", "/me/devices/", users(), "account-read"),
    Row("GET", "/me/devices/site-key/", users(), "account-read"),
    Row("POST", "/me/devices/", users(201), "account", SUBSCRIPTION),
    Row("DELETE", "/me/devices/{device}/", OWNER, "account"),
    Row("GET", "/rosters/", users(), "account-read"),
    Row("POST", "/rosters/", users(201), "account", WRITTEN),
    Row("POST", "/rosters/read/", users(), "write", {"ruleset": "wasteland", "text": "Profile\nSniper"}),
    Row("POST", "/rosters/check/", users(), "write", WRITTEN),
    *(Row("GET", DRAFT + part, author(), "account-read") for part in ("", "commands/", *EXPORTS)),
    Row("PUT", DRAFT, author(), "account", WRITTEN),
    Row("DELETE", DRAFT, author(204), "account"),
    Row("POST", f"{DRAFT}commands/", author(), "account", {"command": "recruit", "profile": "sniper"}),
    Row("POST", f"{DRAFT}copy/", author(201), "account"),
    Row("PUT", f"{DRAFT}link/", author(), "account"),
    Row("DELETE", f"{DRAFT}link/", author(204), "account"),
    *(Row("GET", f"/shared-rosters/{{share}}/{part}", everyone()) for part in ("", *EXPORTS)),
    Row("GET", "/shared-rosters/guessed/", everyone(404)),
    *(Row("GET", f"{HERE}gangs/1/{part}", members()) for part in ("roster/", *EXPORTS)),
    Row("POST", f"{HERE}roster-check/?seat=1", SEAT_ONE, "write", WRITTEN["roster"]),
    Row("GET", "/game-schema/", everyone()),
    Row("GET", "/games/", users(), "account-read"),
    Row("POST", "/games/", users(400), "account", {}),
    Row("DELETE", "/games/{game}/", author(204), "account"),
    Row("GET", "/site/games/", users(403), "account-read"),  # none of these people owns the site
    Row("GET", "/site/games/{game}/game.yaml", users(403), "account-read"),
    Row("PUT", "/site/games/{game}/offer/", users(403), "account", EDITION),
    Row("DELETE", "/site/games/{game}/offer/", users(403), "account"),
    # This game has no file. tests/campaigns/games has one that does.
    Row("GET", "/rulesets/{ruleset}/game.yaml", everyone(404)),
    Row("GET", f"{HERE}game.yaml", members(404)),
    Row("GET", f"{HERE}editions/", organizers(404)),
    Row("POST", f"{HERE}editions/", organizers(404), "write", EDITION),
    Row("GET", "/campaigns/", users()),
    Row("POST", "/campaigns/", users(201), "account", {"name": "New", "ruleset": "wasteland"}),
    Row("GET", "/invites/{invite}/", users()),
    Row("POST", "/invites/{invite}/", users(), "account", {}),
    Row("POST", "/invites/guessed/", users(404), "account", {}),
    Row("GET", HERE, members()),
    Row("PATCH", HERE, organizers(), "write", {"name": "Renamed"}),
    Row("DELETE", f"{HERE}?confirm=Dust", organizers(204), "write"),
    Row("PUT", f"{HERE}archive/", organizers(), "write"),
    Row("DELETE", f"{HERE}archive/", organizers(204), "write"),
    Row("GET", "/deleted-campaigns/", users()),
    Row("POST", "/deleted-campaigns/{deleted}/bring-back/", (401, 404, 404, 404, 200), "account"),
    *(
        Row("GET", HERE + part, members())
        for part in ("gangs/", "gangs/1/", "map/", "battles/", "battles/1/", "standings/", "ledger/", "dice/")
    ),
    *(
        Row("GET", HERE + part, members())
        for part in ("now/", "commands/", "prompts/", "members/", "notices/")
    ),
    *(
        Row("GET", HERE + sheet, members())
        for sheet in ("gangs/1/roster-sheet/", "gangs/1/cards/", "battles/{battle}/sheet/", "map/sheet/")
    ),
    *(Row("GET", f"{HERE}{part}?seat=1", SEAT_ONE) for part in ("now/", "commands/", "prompts/")),
    Row("POST", f"{HERE}commands/?seat=1", SEAT_ONE, "write", AWAY),
    Row("POST", f"{HERE}commands/", organizers(), "write", {"command": "end-campaign"}),
    Row("POST", f"{HERE}commands/?seat=1", organizers(), "write", {"command": "open-secrets"}),
    Row("POST", f"{HERE}commands/", members(403), "write", {"command": "add-seat"}),
    Row("POST", f"{HERE}commands/preview/?seat=1", SEAT_ONE, "write", AWAY),
    Row("POST", f"{HERE}commands/preview/", organizers(), "write", {"command": "end-campaign"}),
    Row("POST", f"{HERE}prompts/{{prompt}}/?seat=1", SEAT_ONE, "write", {}),
    Row("POST", f"{HERE}prompts/{{prompt}}/", (401, 404, 409, 200, 422), "write", {}),
    Row("GET", f"{HERE}ledger/{{entry}}/undo/", SEAT_ONE),
    Row("POST", f"{HERE}ledger/{{entry}}/undo/", SEAT_ONE, "write", {}),
    Row("PATCH", f"{HERE}members/{{member}}/", organizers(), "write", {"organizer": True}),
    Row("DELETE", f"{HERE}members/{{member}}/", organizers(204), "write"),
    Row("GET", f"{HERE}removed/", organizers()),
    Row("DELETE", f"{HERE}removed/{{removed}}/", organizers(204), "write"),
    Row("POST", f"{HERE}seats/", organizers(201), "write"),
    Row("GET", f"{HERE}links/", organizers(), "write"),
    Row("POST", f"{HERE}links/invite/", organizers(), "write"),
    Row("POST", f"{HERE}links/spectator/", organizers(), "write"),
    Row("DELETE", f"{HERE}links/spectator/", organizers(204), "write"),
    Row("GET", f"{HERE}tv/", organizers()),
    Row("PUT", f"{HERE}tv/", organizers(), "write", {"join_code": True}),
    Row("PUT", f"{HERE}notices/announcement/", organizers(), "write", {"text": "Hello"}),
    Row("PUT", f"{HERE}notices/deadline/", organizers(), "write", {"at": None}),
    Row("PUT", f"{HERE}notices/schedule/", organizers(), "write", {"time_zone": "UTC"}),
    Row("GET", f"{HERE}notices/subscription/", members(), "write"),
    Row("PATCH", f"{HERE}notices/subscription/", members(), "write", {"calendar": True}),
    Row("PUT", f"{HERE}battles/{{battle}}/date/", SEAT_ONE, "write", {"at": None}),
    Row("GET", f"{HERE}battles/{{battle}}/briefing/", members()),
    Row("GET", f"{HERE}battles/{{battle}}/tracker/", members()),
    Row("POST", f"{HERE}battles/{{battle}}/tracker/?seat=1", SEAT_ONE, "write", TAPS),
    Row("POST", f"{HERE}battles/{{battle}}/tracker/", (401, 404, 403, 200, 403), "write", TAPS),
    Row("GET", f"{HERE}tonight/", members()),
    Row("POST", f"{HERE}tonight/", SEAT_ONE, "write", {"seat": 1}),
    *(Row("GET", f"{HERE}{part}", members()) for part in CAREERS),
    *(Row("GET", f"/watch/{{link}}/{part}", everyone()) for part in CAREERS),
    Row("PUT", f"{HERE}gangs/{{seat}}/fighters/{{fighter}}/epitaph/", SEAT_ONE, "write", {"text": ""}),
    Row("GET", f"{HERE}town/", members()),
    Row("GET", f"{HERE}town/?seat=1", SEAT_ONE),
    Row("GET", f"{HERE}gangs/1/bases/", members()),
    Row("GET", f"{HERE}gangs/1/bases/?seat=1", SEAT_ONE),
    *(
        Row("GET", HERE + part, members())
        for part in ("report.html", "standings.csv", "battles.csv", "chronicle/")
    ),
    Row("GET", "/watch/{link}/chronicle/", everyone()),
    Row("POST", f"{HERE}export/", organizers(), "write"),
    Row("POST", "/campaigns/import/", users(400), "account", {}),
    Row("POST", "/me/deletion/", users(422), "account", {"password": "a guess"}),
    *(
        Row("GET", HERE + part, members())
        for part in ("house-rules/", "house-rules/file/", "ruleset/", "ruleset/reference/")
    ),
    Row("POST", f"{HERE}house-rules/odds/", organizers(), "write", ROW),
    Row("POST", f"{HERE}commands/", organizers(), "write", {"command": "set-house-row", **ROW}),
    Row("GET", f"{HERE}webhooks/", organizers(), "write"),
    Row("POST", f"{HERE}webhooks/", organizers(201), "write", {"url": "https://league.example/new"}),
    Row("PATCH", HOOK, organizers(), "write", {"active": False}),
    Row("DELETE", HOOK, organizers(204), "write"),
    Row("GET", f"{HOOK}deliveries/", organizers()),
    Row("POST", f"{HOOK}test/", organizers(202), "write"),
]
