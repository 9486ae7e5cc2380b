"""Your account and its tokens. A token is made in the browser alone, so that no token can make another."""

from datetime import datetime

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path

from aftermath.api.endpoints import Endpoint, operation
from aftermath.api.models import Token
from aftermath.api.paging import Page
from rules.core.values import Value


class TokenDetail(Value, frozen=True):
    """With a null `campaign` it is for all of yours."""

    id: int
    name: str
    writes: bool
    campaign: int | None
    created: datetime
    last_used: datetime | None


class Caller(Value, frozen=True):
    """`token` is the one that this request came with, or null in a browser."""

    name: str
    token: TokenDetail | None
    may_start_campaigns: bool


def _token(token: Token) -> TokenDetail:
    return TokenDetail(token.pk, token.name, token.writes, token.campaign_id, token.created, token.last_used)


class You(Endpoint):
    @operation()
    def get(self) -> Caller:
        """Ask who you are"""
        return Caller(
            self.user.username, _token(self.token) if self.token else None, self.user.may_start_campaigns
        )


class TokenEndpoint(Endpoint):
    @property
    def tokens(self) -> QuerySet[Token]:
        """A token for one campaign knows only itself."""
        own = Token.objects.filter(user=self.user).order_by("pk")
        return own.filter(pk=self.token.pk) if self.token and self.token.campaign_id else own


class Tokens(TokenEndpoint):
    @operation()
    def get(self) -> Page[TokenDetail]:
        """List your tokens"""
        return Page([_token(token) for token in self.tokens])


class OneToken(TokenEndpoint):
    @operation()
    def delete(self, token: int) -> None:
        """Revoke a token"""
        get_object_or_404(self.tokens, pk=token).delete()


urlpatterns = [
    path("me/", You.as_view(), name="me"),
    path("me/tokens/", Tokens.as_view(), name="tokens"),
    path("me/tokens/<number:token>/", OneToken.as_view(), name="token"),
]
