from aftermath.sharing.models import SharedGang
from tests.aftermath.photos.pictures import add
from tests.permissions.rows import EVERYONE, MEMBERS, NOBODY, PLAYER_OR_ORGANIZER, SIGN_IN, Row
from tests.permissions.tables.campaigns import spectator_link
from tests.permissions.tables.photos import fighter, gang

WRITE = {"_action": "write", "text": "We came for the water."}
SUBJECTS = {"gang_story": gang, "fighter_notes": fighter, "write_up": lambda club: [club.campaign.pk, 1, 1]}


def shared(club):
    return [SharedGang.objects.get_or_create(campaign=club.campaign, seat=1)[0].token]


ROWS = [
    Row("stories", MEMBERS),
    Row("stories", (SIGN_IN, 404, 409, 409, 409), post={"_action": "remove", "story": "gone"}),
    Row("watch_stories", EVERYONE, spectator_link),
    *(Row(route, PLAYER_OR_ORGANIZER, where) for route, where in SUBJECTS.items()),
    *(Row(route, PLAYER_OR_ORGANIZER, where, post=WRITE) for route, where in SUBJECTS.items()),
    Row("book", MEMBERS, lambda club: [club.campaign.pk, "a4"]),
    Row("watch_book", EVERYONE, lambda club: [*spectator_link(club), "letter"]),
    Row("watch_book", NOBODY, lambda club: [club.campaign.invite_token, "a4"]),
    Row("sharing", PLAYER_OR_ORGANIZER, gang),
    Row("sharing", (SIGN_IN, 404, 403, 200, 403), gang, post={"_action": "share"}),
    Row("sharing", PLAYER_OR_ORGANIZER, gang, post={"_action": "stop"}),
    Row("shared_gang", EVERYONE, shared),
    Row("shared_gang", NOBODY, spectator_link),
    Row("shared_preview", EVERYONE, shared),
    Row("shared_photo", EVERYONE, lambda club: [*shared(club), add(club, "player", seat=1), "full"]),
    Row("shared_photo", NOBODY, lambda club: [*shared(club), add(club, "rival", seat=2), "full"]),
]
