"""Sign-up is closed to all but those who have opened an invite link."""

from django.http import HttpRequest

_SESSION_KEY = "invited"


def allow(request: HttpRequest) -> None:
    """Let this browser create an account."""
    if not request.user.is_authenticated:
        request.session[_SESSION_KEY] = True


def is_allowed(request: HttpRequest) -> bool:
    return bool(request.session.get(_SESSION_KEY))
