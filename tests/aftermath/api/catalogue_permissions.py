"""The rows for BattleScribe data. An empty object is no zip."""

from tests.aftermath.api.permissions import Row, users

ROWS = [
    Row("POST", "/catalogues/", users(400), "account", {}),
    Row("POST", "/catalogues/preview/", users(400), "account", {}),
]
