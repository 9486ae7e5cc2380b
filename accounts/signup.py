"""Sign-up is closed to all but those who have opened an invite link, and only while that link works."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.module_loading import import_string

_SESSION_KEY = "invite"


def allow(request: HttpRequest, code: str) -> None:
    """Let this browser create an account."""
    if not request.user.is_authenticated:
        request.session[_SESSION_KEY] = code


def invite(request: HttpRequest) -> str:
    return str(request.session.get(_SESSION_KEY, ""))


def is_allowed(request: HttpRequest) -> bool:
    return bool(invite(request) and import_string(settings.INVITE_CHECK)(invite(request)))
