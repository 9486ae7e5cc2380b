from campaigns.games.editor import drafts
from tests.permissions.rows import SIGN_IN, SIGNED_IN, Row, nothing


def maker(status=200):
    return (SIGN_IN, 404, 404, status, 404)


def players_draft(club):
    return [drafts.start(club.users["player"], "any-game", "Rust").pk]


def sent(action, **fields):
    return {"_action": action, "_basis_version": "1", **fields}


ROWS = [
    Row("game_drafts", SIGNED_IN, nothing),
    Row("game_drafts", (SIGN_IN, 422, 422, 422, 422), nothing, post={"_action": "start"}),
    Row("game_draft", maker(), players_draft),
    Row("game_draft", maker(), players_draft, post=sent("delete")),
    Row("game_draft", maker(409), players_draft, post=sent("publish", replacing="another")),
    Row("game_draft_part", maker(), players_draft, query={"at": "stats"}),
    Row("game_draft_part", maker(), players_draft, query={"at": "stats"}, post=sent("name_stats", names="M")),
    Row("game_draft_pasted", maker(), players_draft, post={"pasted": "1-6 Fine"}),
    Row("game_draft_trial", maker(), players_draft),
    Row("game_draft_trial", maker(), players_draft, query={"progress": ""}),
    Row("game_draft_trial", maker(), players_draft, post=sent("try")),
    Row("game_draft_file", maker(), players_draft),
]
