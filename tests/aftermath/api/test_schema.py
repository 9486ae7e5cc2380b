"""The schema is valid, and the API keeps to it: under generated input, and as each ruleset is played."""

from contextlib import contextmanager
from copy import deepcopy

import jsonschema_rs
import pytest
import schemathesis
from django.core import signals
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from aftermath.api.schema import document
from rules.core.values import plain
from rules.games import registry
from tests.aftermath.api.club import Club
from tests.aftermath.api.scene import set_scene

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
COMMANDS = "/api/v1/campaigns/{campaign}/commands/"


def validator(schema):
    return jsonschema_rs.Draft202012Validator({**schema, "components": plain(document()["components"])})


def load(described):
    schema = schemathesis.openapi.from_dict(plain(described))
    schema.app = get_wsgi_application()
    return schema


@contextmanager
def one_connection():
    """Django would close the test's connection after each request, as it does in use."""
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    try:
        yield
    finally:
        for signal in (signals.request_started, signals.request_finished):
            signal.connect(close_old_connections)


def fuzz(operation, mode, caller, names, examples, query=None):
    @seed(1)
    @settings(
        max_examples=examples,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=HealthCheck,
    )
    @given(operation.as_strategy(generation_mode=mode))
    def run(case):
        # Made-up ids would all stop at 404, so the real ones are put in.
        case.path_parameters = {
            name: names.get(name, made) for name, made in (case.path_parameters or {}).items()
        }
        case.query = query or case.query
        with one_connection(), transaction.atomic():
            case.call_and_validate(
                headers={"Authorization": f"Bearer {caller.token}", "Accept-Encoding": "identity"},
                checks=CHECKS,
                base_url="http://localhost",
            )
            transaction.set_rollback(True)

    run()


def test_the_schema_is_served_and_is_valid_openapi(club):
    schemathesis.openapi.from_dict(club.anonymous.get("/schema/")).validate()


def test_each_example_keeps_to_its_schema():
    for path, methods in document()["paths"].items():
        for operation in methods.values():
            assert operation["summary"], path
            if body := operation.get("requestBody", {}).get("content", {}).get("application/json"):
                validator(body["schema"]).validate(body["example"])


def test_generated_requests_get_no_500_and_no_reply_outside_the_schema(db, subtests):
    club, names = set_scene()
    described = deepcopy(document())
    described["components"]["schemas"]["Command"] = {"type": "object"}  # the next test's work
    for operation in (result.ok() for result in load(described).get_all_operations()):
        with subtests.test(operation.label):
            fuzz(operation, schemathesis.GenerationMode.POSITIVE, club.organizer, names, 5)
            if operation.body or operation.query:
                fuzz(operation, schemathesis.GenerationMode.NEGATIVE, club.organizer, names, 3)


@pytest.mark.parametrize("ruleset", registry.IDS)
def test_generated_commands_get_no_500(db, ruleset):
    club, described = Club(ruleset).start(), deepcopy(document())
    schemas = described["components"]["schemas"]
    schemas["Command"] = {"anyOf": schemas[f"Command.{ruleset}"]["oneOf"]}
    operation, names = load(described)[COMMANDS]["POST"], {"campaign": club.campaign.pk}
    fuzz(operation, schemathesis.GenerationMode.POSITIVE, club.organizer, names, 40, {"seat": 1})


@pytest.mark.parametrize("ruleset", registry.IDS)
def test_a_game_played_through_the_api_keeps_to_the_schema(db, ruleset):
    club, paths, seen = Club(ruleset), document()["paths"], set()
    is_a_command = validator({"$ref": f"#/components/schemas/Command.{ruleset}"})
    replies = {
        part.replace("{seat}", "1"): validator(
            paths[f"/api/v1/campaigns/{{campaign}}/{part}"]["get"]["responses"]["200"]["content"][
                "application/json"
            ]["schema"]
        )
        for part in (
            "",
            "now/",
            "commands/",
            "gangs/",
            "gangs/{seat}/",
            "map/",
            "battles/",
            "standings/",
            "ledger/",
        )
    }

    def check(caller, command):
        is_a_command.validate(command)
        if (moment := (command["command"], club.look().state.phase)) not in seen:
            seen.add(moment)
            for path, reply in replies.items():
                reply.validate(caller.get(path))
            replies["gangs/1/"].validate(club.rival.get("gangs/1/"))

    club.play_through_the_api(lambda game: game.turn == 3, check)
    assert club.look().turn == 3 or club.look().state.phase == "ended"
