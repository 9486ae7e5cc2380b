"""Who is calling, and how often they may."""

from typing import Any

from django.conf import settings
from django.core.cache import caches
from rest_framework import authentication, throttling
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


class RateLimit(throttling.UserRateThrottle):
    """One allowance for each user, whatever their number of tokens, and one for each anonymous address."""

    cache = caches["local"]  # each process counts for itself, so that a request costs no write

    def get_rate(self) -> str:
        return f"{settings.API_REQUESTS_A_MINUTE}/minute"

    def allow_request(self, request: Request, view: Any) -> bool:
        return not settings.API_REQUESTS_A_MINUTE or super().allow_request(request, view)
