from rules.kit import battles
from tests.permissions.rows import (
    EVERYONE,
    MEMBERS,
    NOBODY,
    ORGANIZERS,
    PLAYER_OR_ORGANIZER,
    PLAYERS,
    SIGN_IN,
    SIGNED_IN,
    Row,
    nothing,
)


def gang(club):
    return [club.campaign.pk, 1]


def fighter(club):
    return [*gang(club), club.campaign.ruleset.sheet(club.look(), 1).cards[0].key]


def battle(club):
    return [club.campaign.pk, battles.current(club.look(), 1)[0].key]


def spectator_link(club):
    club.campaign.spectator_token = "watch-this"
    club.campaign.save(update_fields=["spectator_token"])
    return ["watch-this"]


AS_PLAYER = {"as": 1}
RENAME = {"command": "rename-gang", "name": "Renamed"}
GIFT = {"command": "correct-money", "amount": "100", "reason": "Because"}

ROWS = [
    Row("home", SIGNED_IN, nothing),
    Row("new_campaign", SIGNED_IN, nothing),
    Row("join", (200, 200, 302, 302, 200), lambda club: [club.campaign.invite_token]),
    Row("join", NOBODY, lambda club: ["guessed"]),
    Row("join", NOBODY, lambda club: [club.campaign.invite_token], {"gang": "1.forged"}),
    Row("watch", EVERYONE, spectator_link),
    Row("watch", (405,) * 5, spectator_link, post=RENAME),
    Row("watch", NOBODY, lambda club: [club.campaign.invite_token]),
    Row("games", EVERYONE, nothing),
    Row("reference", EVERYONE, lambda club: ["wasteland"]),
    Row("reference", NOBODY, lambda club: ["chess"]),
    Row("rulings", EVERYONE, lambda club: ["wasteland"]),
    Row("chapter", EVERYONE, lambda club: ["wasteland", "map"]),
    Row("now", (SIGN_IN, 404, 200, 200, 302)),
    Row("now", PLAYER_OR_ORGANIZER, query=AS_PLAYER),
    Row("now", (SIGN_IN, 404, 403, 403, 404), query={"as": "99"}),
    Row("now", PLAYER_OR_ORGANIZER, query=AS_PLAYER, post=RENAME),
    Row("now", ORGANIZERS, query=AS_PLAYER, post=GIFT),
    Row("now", (SIGN_IN, 404, 403, 403, 403), query=AS_PLAYER, post={"command": "add-seat"}),
    Row("dashboard", MEMBERS),
    Row("dashboard", ORGANIZERS, post={"command": "end-campaign"}),
    Row("map", MEMBERS),
    Row("log", MEMBERS),
    Row("dice", MEMBERS),
    Row("undo", ORGANIZERS, lambda club: [club.campaign.pk, club.campaign.version]),
    Row("manage", ORGANIZERS),
    Row("manage", ORGANIZERS, post={"_action": "allow_spectators"}),
    Row("manage", ORGANIZERS, post={"_action": "archive"}),
    Row("manage", ORGANIZERS, post={"_action": "delete", "confirm": "Dust"}),
    Row("bring_back", (SIGN_IN, 404, 404, 404, 404), post={}),  # it is not deleted
    Row("seat", PLAYERS),
    Row("gang", PLAYERS),
    Row("gang", PLAYER_OR_ORGANIZER, query=AS_PLAYER),
    Row("corrections", ORGANIZERS, query=AS_PLAYER),
    Row("any_gang", MEMBERS, gang),
    Row("stores", MEMBERS, gang),
    Row("fighter", MEMBERS, fighter),
    Row("battles", MEMBERS),
    Row("battle", MEMBERS, battle),
]
