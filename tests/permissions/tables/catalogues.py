from tests.permissions.rows import SIGN_IN, SIGNED_IN, Row, nothing

NO_PREVIEW = (SIGN_IN, 409, 409, 409, 409)

ROWS = [
    Row("catalogue_game", SIGNED_IN, nothing),
    Row("catalogue_game", (SIGN_IN, 422, 422, 422, 422), nothing, post={"_action": "upload"}),
    Row("catalogue_game", NO_PREVIEW, nothing, post={"_action": "reread"}),
    Row("catalogue_game", NO_PREVIEW, nothing, post={"_action": "save", "funds": "500"}),
]
