"""Who is calling."""

from typing import Any

from django.http import QueryDict
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts.models import User
from aftermath.api.models import Token, digest


class BearerToken(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        tokens = Token.objects.select_related("user").filter(user__is_active=True)
        if (token := tokens.filter(digest=digest(secret.strip())).first()) is None:
            raise AuthenticationFailed("That token is unknown, or has been revoked.")
        token.note_use()
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class Session(authentication.SessionAuthentication):
    def enforce_csrf(self, request: Any) -> None:
        """By the header alone. Looking for a form's field would consume a body that is a file."""
        request._request.POST = QueryDict()
        super().enforce_csrf(request._request)
