"""The one shape of every error."""

import logging
from typing import Any, Literal

import msgspec
from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.db import DatabaseError
from django.http import Http404, HttpResponse
from rest_framework import exceptions

from aftermath.hosting import health
from rules.core.errors import Refused
from rules.core.values import Value

logger = logging.getLogger(__name__)

Code = Literal[
    "invalid",
    "unauthenticated",
    "forbidden",
    "token-scope",
    "not-found",
    "method-not-allowed",
    "stale",
    "too-large",
    "not-json",
    "refused",
    "key-reused",
    "rate-limited",
    "server-error",
]

STATUSES: dict[Code, int] = {
    "invalid": 400,
    "unauthenticated": 401,
    "forbidden": 403,
    "token-scope": 403,
    "not-found": 404,
    "method-not-allowed": 405,
    "stale": 409,
    "too-large": 413,
    "not-json": 415,
    "refused": 422,
    "key-reused": 422,
    "rate-limited": 429,
    "server-error": 500,
}


class Error(Value, frozen=True):
    """`code` is for programs and never changes. `message` is for people. `field` is a path, or empty."""

    code: Code
    message: str
    field: str


def json_response(value: object, status: int = 200) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(value), "application/json", status)


def error_response(code: Code, message: str, field: str = "") -> HttpResponse:
    return json_response(Error(code, message, field), STATUSES[code])


def handle(error: Exception, context: dict[str, Any]) -> HttpResponse:
    response = error_response(*_explain(error))
    if response.status_code == 401:
        response["WWW-Authenticate"] = "Bearer"
    if response.status_code == 429:
        response["Retry-After"] = str(getattr(error, "wait", None) or 1)
    return response


def _explain(error: Exception) -> tuple[Code, str, str]:
    match error:
        case Refused():
            return (
                next((code for code in STATUSES if code == error.code), "refused"),
                error.message,
                error.field,
            )
        case Http404():
            is_ours = str(error).endswith(".") and "matches the given query" not in str(error)
            return "not-found", str(error) if is_ours else "There is no such thing, or it is not yours.", ""
        case exceptions.NotAuthenticated():
            return "unauthenticated", "Send a token as “Authorization: Bearer TOKEN”, or sign in.", ""
        case exceptions.AuthenticationFailed():
            return "unauthenticated", str(error), ""
        case PermissionDenied() | exceptions.PermissionDenied():
            return "forbidden", str(error) or "You may not do that.", ""
        case exceptions.MethodNotAllowed():
            return "method-not-allowed", str(error), ""
        case exceptions.UnsupportedMediaType():
            return "not-json", "Send JSON, with “Content-Type: application/json”.", ""
        case exceptions.Throttled():
            return "rate-limited", "Too many requests. Wait as many seconds as Retry-After says.", ""
        case exceptions.ParseError() | SuspiciousOperation():
            return "invalid", "That request cannot be read.", ""
    logger.error("An API request failed.", exc_info=error)
    if isinstance(error, DatabaseError) and health.cannot_save():
        return "server-error", health.CANNOT_SAVE, ""
    return "server-error", "Something went wrong on our side.", ""
