from tests.permissions.rows import MEMBERS, SIGN_IN, Row

ROWS = [
    Row("start_battle", MEMBERS),
    Row("tonight", MEMBERS),
    Row("tonight", (SIGN_IN, 404, 403, 200, 200), post={"_action": "check_in", "seat": "1", "here": ""}),
    Row("tonight", (SIGN_IN, 404, 403, 403, 409), post={"_action": "start", "suggestion": "[]"}),
]
