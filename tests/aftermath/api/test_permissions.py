from django.db import transaction
from django.urls import resolve

from aftermath.api import schema, urls
from campaigns import membership
from tests.aftermath.api import catalogue_permissions, permissions, photo_permissions, story_permissions
from tests.aftermath.api.club import Caller
from tests.aftermath.api.permissions import HERE, ROLES
from tests.aftermath.api.scene import set_scene

ROWS = [*permissions.ROWS, *catalogue_permissions.ROWS, *photo_permissions.ROWS, *story_permissions.ROWS]


class Ones(dict):
    def __missing__(self, name):
        return 1


def test_every_route_and_method_is_in_the_table():
    tabled = {
        (row.method.lower(), resolve("/api/v1" + row.path.format_map(Ones()).partition("?")[0]).url_name)
        for row in ROWS
    }
    assert {(route.method, route.name) for route in schema.routes()} <= tabled
    assert {pattern.name for pattern in urls.urlpatterns} == {name for _, name in tabled}


def expected(row, credential, status):
    """A narrow token is refused before anything is looked up, so it learns nothing by asking."""
    if credential == "elsewhere" and row.path.startswith(HERE):
        return 404
    if credential == "read" and not row.scope.endswith("read"):
        return 403
    if credential in ("here", "elsewhere"):
        return {"account": 403, "account-read": 403, "own": 404}.get(row.scope, status)
    return status


def test_each_role_and_token_gets_its_status(db, subtests):
    club, names = set_scene()
    elsewhere = membership.create_campaign("Elsewhere", club.campaign.ruleset_id, None)
    callers = {("anonymous", "none"): club.anonymous}
    for role in ROLES[1:]:
        callers[role, "write"] = club.caller(role)
        callers[role, "read"] = club.caller(role, writes=False)
        callers[role, "here"] = club.caller(role, only=club.campaign)
        callers[role, "elsewhere"] = club.caller(role, only=elsewhere)
        callers[role, "browser"] = browser = Caller(club.campaign)
        browser.client = club.client(role)

    def status_for(row, caller):
        with transaction.atomic():
            status = caller.send(row.method, row.path.format_map(names), row.body).status_code
            assert status < 300 or club.version == names["entry"], "a refusal changed the game"
            transaction.set_rollback(True)
        return status

    for row in ROWS:
        with subtests.test(f"{row.method} {row.path} {row.body or ''}"):
            assert {who: status_for(row, caller) for who, caller in callers.items()} == {
                (role, credential): expected(row, credential, row.statuses[ROLES.index(role)])
                for role, credential in callers
            }


def test_one_campaigns_organizer_cannot_reach_anothers_things_through_their_own(db):
    club, names = set_scene()
    own = club.outsider.post("/campaigns/", {"name": "Mine", "ruleset": names["ruleset"]})["id"]
    rows = [
        row
        for row in ROWS
        if any(
            name in row.path
            for name in (
                "{webhook}",
                "{ballot}",
                "{story}",
                "{member}",
                "{removed}",
                f"{HERE}photos/{{photo}}",
            )
        )
    ]
    assert rows
    for row in rows:
        path = row.path.format_map(names | {"campaign": own})
        assert club.outsider.error(row.method, path, row.body) == (404, "not-found")


def test_a_deleted_campaign_is_behind_no_route(db):
    club, names = set_scene()
    club.organizer.call("DELETE", "?confirm=Dust")
    for row in (
        row for row in ROWS if any(name in row.path for name in ("{campaign}", "{link}", "{invite}"))
    ):
        assert club.organizer.error(row.method, row.path.format_map(names), row.body) == (404, "not-found"), (
            row
        )
