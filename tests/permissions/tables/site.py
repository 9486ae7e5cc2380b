from tests.permissions.rows import EVERYONE, NOBODY, SIGN_IN, Row, nothing

OWNER_ONLY = (SIGN_IN, 403, 403, 403, 403)  # none of these people owns the site

ROWS = [
    Row("healthz", EVERYONE, nothing),
    Row("account", (SIGN_IN, 200, 200, 200, 200), nothing),
    Row("account_login", (200, 302, 302, 302, 302), nothing),
    Row("account_logout", (302, 200, 200, 200, 200), nothing),
    Row("account_signup", (200, 302, 302, 302, 302), nothing),
    Row("account_inactive", EVERYONE, nothing),
    Row("account_change_password", (302,) * 5, nothing),  # they have no password to change
    Row("account_set_password", (302,) * 5, nothing),
    Row("reset_password", NOBODY, lambda club: [club.users["player"].pk, "guessed"]),
    Row("demo_sign_in", NOBODY, lambda club: ["organizer"], post={}),
    Row("setup", NOBODY, lambda club: ["guessed"]),
    Row("site", OWNER_ONLY, nothing),
    Row("site", OWNER_ONLY, nothing, post={"_action": "back_up"}),
    Row("site_games", OWNER_ONLY, nothing),
    Row("site_games", OWNER_ONLY, nothing, post={"_action": "offer", "game": "scrapyard_1"}),
    Row("site_game_file", OWNER_ONLY, lambda club: ["scrapyard_1"]),
    Row("site_people", OWNER_ONLY, nothing),
    Row("site_backup", OWNER_ONLY, lambda club: ["2026-01-01-000000-daily.backup"]),
    Row("site_campaign", OWNER_ONLY),
    Row("site_campaign", OWNER_ONLY, post={"_action": "suspend"}),
    Row("site_look", OWNER_ONLY),
    Row("site_person", OWNER_ONLY, lambda club: [club.users["player"].pk]),
    Row("site_person", OWNER_ONLY, lambda club: [club.users["player"].pk], post={"_action": "suspend"}),
    Row("issue_reset_link", OWNER_ONLY, lambda club: [club.users["player"].pk], post={}),
]
