from tests.campaigns.games.files import SCRAPYARD, upload
from tests.permissions.rows import MEMBERS, NOBODY, ORGANIZERS, SIGN_IN, SIGNED_IN, Row, nothing

UPLOADER = (404, 404, 404, 200, 404)
TAKE_UP = {"_action": "take_up", "edition": "0" * 64}


def players_game(club):
    return [upload(club.users["player"]).key]


ROWS = [
    Row("own_games", SIGNED_IN, nothing),
    Row("own_games", (SIGN_IN, 422, 422, 422, 422), nothing, post={"_action": "upload"}),
    Row("another_game", SIGNED_IN, nothing),
    Row("another_game", (SIGN_IN, 422, 422, 422, 422), nothing, post={"_action": "start"}),
    Row("game_file", NOBODY, lambda club: ["wasteland"]),  # a game that has no file
    Row("game_file", UPLOADER, players_game, ruleset=SCRAPYARD),
    Row("reference", UPLOADER, players_game, ruleset=SCRAPYARD),
    Row("new_draft", (SIGN_IN, *UPLOADER[1:]), players_game, ruleset=SCRAPYARD),
    Row("edition_file", MEMBERS, ruleset=SCRAPYARD),
    Row("edition_file", (SIGN_IN, 404, 404, 404, 404)),
    Row("edition", ORGANIZERS, ruleset=SCRAPYARD),
    Row("edition", (SIGN_IN, 404, 403, 403, 409), post=TAKE_UP, ruleset=SCRAPYARD),
    Row("edition", (SIGN_IN, 404, 403, 403, 404)),
]
