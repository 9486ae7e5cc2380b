"""The shape of the permission table. Each module in `tables/` has the `ROWS` of one part of the site."""

from collections.abc import Callable
from dataclasses import dataclass, field

ROLES = ("anonymous", "outsider", "rival", "player", "organizer")
SIGN_IN = 302

EVERYONE = (200, 200, 200, 200, 200)
SIGNED_IN = (SIGN_IN, 200, 200, 200, 200)
MEMBERS = (SIGN_IN, 404, 200, 200, 200)
PLAYERS = (SIGN_IN, 404, 200, 200, 404)  # about one's own seat, which this organizer does not have
PLAYER_OR_ORGANIZER = (SIGN_IN, 404, 403, 200, 200)  # with `?as=1`
ORGANIZERS = (SIGN_IN, 404, 403, 403, 200)
NOBODY = (404, 404, 404, 404, 404)


def campaign(club):
    return [club.campaign.pk]


def nothing(club):
    return []


@dataclass(frozen=True)
class Row:
    """`statuses` are for `ROLES`, in order. The club's seat 1 has a battle to play."""

    route: str
    statuses: tuple[int, ...]
    arguments: Callable = campaign
    query: dict = field(default_factory=dict)
    post: dict | None = None
    ruleset: str = "wasteland"
