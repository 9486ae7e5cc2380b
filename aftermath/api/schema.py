"""The OpenAPI document, worked out from the routes' annotations and from every ruleset's commands."""

import re
import sys
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import msgspec

from aftermath.api import idempotency
from aftermath.api.endpoints import CampaignEndpoint, Operation
from aftermath.api.errors import STATUSES, Error
from aftermath.api.routes import route_modules
from aftermath.notices.events import Notice
from rules.engine.inputs import Command
from rules.engine.ruleset import Ruleset
from rules.games import registry

Json = dict[str, Any]

_REFERENCE = "#/components/schemas/{name}"
_PARAMETER = re.compile(r"<(\w+):(\w+)>")
_CONVERTERS: dict[str, Json] = {
    "number": {"type": "integer", "minimum": 0, "maximum": 999_999_999},
    "slug": {"type": "string", "pattern": "^[-a-zA-Z0-9_]+$"},
}
_GIVEN_BY = {
    "player": "Given by a player, or by an organizer for a seat.",
    "corrector": "Given by an organizer for a seat.",
    "organizer": "Given by an organizer.",
}
_BASIS: Json = {
    "type": ["object", "null"],
    "additionalProperties": {"type": "string"},
    "description": "The offer's own, to have the command refused if what it showed has changed.",
}
_INTRODUCTION = """Whatever a person can do in a campaign, by the same rules and permissions.

Make a token under **API tokens** in the account menu. To play, ask `now/` what is waiting, list `commands/`,
and post one. Every ruleset is played through the same routes: the schema `Command` has the commands of each.
All games that are played from a file have the same ones.
"""


class Route(NamedTuple):
    """One method of one path, which is written as Django has it."""

    method: str
    path: str
    name: str
    endpoint: type
    operation: Operation
    module: str

    @property
    def is_open(self) -> bool:
        return self.operation.who == "anyone" or "<slug:link>" in self.path


def routes() -> Iterator[Route]:
    for module in route_modules():
        for pattern in module.urlpatterns:
            endpoint, options = pattern.callback.view_class, pattern.callback.view_initkwargs
            for method in options.get("http_method_names", endpoint.http_method_names):
                if operation := getattr(endpoint, method, None):
                    yield Route(
                        method, str(pattern.pattern), pattern.name, endpoint, operation, module.__name__
                    )


class Types:
    """Gathers types, so that msgspec describes all at once and names each shared one once."""

    def __init__(self) -> None:
        self._wanted: list[tuple[Any, Json]] = []

    def schema(self, shape: Any) -> Json:
        """It is empty until `components` fills it in."""
        self._wanted.append((shape, {}))
        return self._wanted[-1][1]

    def components(self) -> Json:
        schemas, components = msgspec.json.schema_components(
            [shape for shape, _ in self._wanted], ref_template=_REFERENCE
        )
        for (_, waiting), schema in zip(self._wanted, schemas, strict=True):
            waiting.update(schema)
        _anchor_patterns(components)
        return dict(components)


def _anchor_patterns(schema: object) -> None:
    """What Python writes as \\A and \\Z, JSON Schema writes as ^ and $."""
    if isinstance(schema, dict) and isinstance(pattern := schema.get("pattern"), str):
        schema["pattern"] = pattern.replace(r"\A", "^").replace(r"\Z", "$")
    for part in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        _anchor_patterns(part)


@cache
def document() -> Json:
    types = Types()
    paths: dict[str, Json] = {}
    for route in routes():
        path = "/api/v1/" + _PARAMETER.sub(r"{\2}", route.path)
        paths.setdefault(path, {})[route.method] = _operation(route, types)
    error, notice = types.schema(Error), types.schema(Notice)
    commands = {command: types.schema(command) for game in registry.rulesets() for command in _commands(game)}
    schemas = types.components()
    for command, reference in commands.items():
        described = schemas[reference["$ref"].rpartition("/")[2]]
        words = f"{command.label}. {_GIVEN_BY[command.who]} {described.get('description', '')}"
        described.update(title=command.tag(), description=words.strip())
        described["properties"]["basis"] = _BASIS
    by_ruleset = {f"Command.{game.id}": _any_command(game, commands) for game in registry.rulesets()}
    any_command = {"anyOf": [{"$ref": _REFERENCE.format(name=name)} for name in by_ruleset]}
    modules = dict.fromkeys(route.module for route in routes())
    return {
        "openapi": "3.1.0",
        "info": {"title": "Aftermath API", "version": "1", "description": _INTRODUCTION},
        "tags": [{"name": _tag(name), "description": sys.modules[name].__doc__ or ""} for name in modules],
        "security": [{"token": []}],
        "paths": paths,
        "webhooks": {"notice": {"post": _webhook(notice)}},
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "responses": {str(status): _error(status, error) for status in set(STATUSES.values())},
            "schemas": {"Command": any_command, **by_ruleset, **dict(sorted(schemas.items()))},
        },
    }


def _tag(module: str) -> str:
    return module.rpartition(".")[2].replace("_", " ").capitalize()


def _commands(ruleset: Ruleset) -> list[type[Command]]:
    return [command for _, command in sorted(ruleset.commands.items()) if command.who in _GIVEN_BY]


def _any_command(ruleset: Ruleset, references: dict[type[Command], Json]) -> Json:
    mapping = {command.tag(): references[command]["$ref"] for command in _commands(ruleset)}
    return {
        "title": f"{ruleset.name} commands",
        "oneOf": [{"$ref": reference} for reference in mapping.values()],
        "discriminator": {"propertyName": "command", "mapping": mapping},
    }


def _webhook(notice: Json) -> Json:
    return {
        "summary": "What a webhook in the JSON format receives",
        "description": "It is signed as Standard Webhooks says.",
        "security": [],
        "requestBody": {"content": {"application/json": {"schema": notice}}},
        "responses": {
            "2XX": {"description": "Delivered."},
            "410": {"description": "Switches the webhook off."},
        },
    }


def _error(status: int, schema: Json) -> Json:
    codes = ", ".join(f"`{code}`" for code in STATUSES if STATUSES[code] == status)
    wait = {"Retry-After": {"description": "In seconds.", "required": True, "schema": {"type": "integer"}}}
    return {
        "description": codes,
        "content": {"application/json": {"schema": schema}},
        **({"headers": wait} if status == 429 else {}),
    }


def _operation(route: Route, types: Types) -> Json:
    operation = route.operation
    summary, description = operation.words
    needs = ["For organizers."] * (operation.who == "organizer") + ["Needs a write token."] * operation.grants
    described: Json = {
        "operationId": f"{route.method}-{route.name}",
        "tags": [_tag(route.module)],
        "summary": summary,
        "description": " ".join([*description.split(), *needs]),
        "parameters": list(_parameters(route)),
        "responses": _responses(route, types),
    }
    if route.is_open:
        described["security"] = []
    if body := operation.types.get("body"):
        content = {"schema": types.schema(body), "example": operation.example}
        described["requestBody"] = {"required": True, "content": {"application/json": content}}
    return described


def _parameters(route: Route) -> Iterator[Json]:
    for converter, name in _PARAMETER.findall(route.path):
        yield {"name": name, "in": "path", "required": True, "schema": _CONVERTERS[converter]}
    if query := route.operation.types.get("query"):
        for name, schema in msgspec.json.schema(query)["$defs"][query.__name__]["properties"].items():
            yield {
                "name": name,
                "in": "query",
                "description": schema.pop("description", ""),
                "schema": schema,
            }
    if route.method == "post":
        yield {
            "name": idempotency.HEADER,
            "in": "header",
            "description": "Send the same request again with the same key, and it is done only once.",
            "schema": {"type": "string", "pattern": idempotency.PATTERN},
        }


def _responses(route: Route, types: Types) -> Json:
    operation, reply = route.operation, route.operation.types["return"]
    if reply is type(None):
        responses: Json = {"204": {"description": "Done."}}
    else:
        is_file = hasattr(reply, "status_code")
        content = {operation.media_type: {} if is_file else {"schema": types.schema(reply)}}
        responses = {str(operation.status): {"description": "Done.", "content": content}}
    if route.method == "get":
        responses["304"] = {"description": "Unchanged since the `ETag` that was sent as `If-None-Match`."}
    statuses = {400, 401, 404, 429}
    if not route.is_open:
        statuses.add(403)
    if route.method != "get" or (issubclass(route.endpoint, CampaignEndpoint) and not route.is_open):
        statuses |= {409, 422}
    if "body" in operation.types:
        statuses |= {413, 415}
    return responses | {
        str(status): {"$ref": f"#/components/responses/{status}"} for status in sorted(statuses)
    }
