from tests.permissions.rows import MEMBERS, SIGN_IN, Row

ROWS = [
    Row("sequel", MEMBERS, ruleset="underhive"),
    Row("sequel", (SIGN_IN, 404, 404, 404, 404)),  # a game that has no sequels
    # The organizer gets as far as being told that this campaign has not ended.
    Row(
        "sequel", (SIGN_IN, 404, 403, 403, 422), post={"_action": "start", "name": "II"}, ruleset="underhive"
    ),
]
