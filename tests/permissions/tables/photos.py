from rules.core.records import Fighter
from tests.aftermath.photos.pictures import add
from tests.permissions.rows import EVERYONE, MEMBERS, NOBODY, SIGN_IN, Row
from tests.permissions.tables.campaigns import spectator_link

NO_FILE = (SIGN_IN, 404, 403, 422, 422)
ADD = {"_action": "add"}


def gang(club):
    return [club.campaign.pk, 1]


def fighter(club):
    return [*gang(club), club.look().scan(Fighter, 1)[0].key]


def photo(club):
    return [add(club, "player", seat=1), "full"]


ROWS = [
    Row("photos", MEMBERS),
    Row("photos", (SIGN_IN, 404, 409, 409, 409), post={"_action": "remove", "photo": "gone"}),
    Row("gang_photos", MEMBERS, gang),
    Row("gang_photos", NO_FILE, gang, post=ADD),
    Row("fighter_photos", MEMBERS, fighter),
    Row("fighter_photos", NO_FILE, fighter, post=ADD),
    Row("battle_photos", MEMBERS, lambda club: [club.campaign.pk, 1]),
    Row("photo", MEMBERS, lambda club: [club.campaign.pk, *photo(club)]),
    Row("watch_photo", EVERYONE, lambda club: [*spectator_link(club), *photo(club)]),
    Row("watch_photo", NOBODY, lambda club: [club.campaign.invite_token, *photo(club)]),
]
