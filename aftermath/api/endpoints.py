"""What every route is made of. A method's annotations both read the request and write the schema.

    class Thing(CampaignEndpoint):
        @operation(who="organizer")
        def put(self, thing: int, body: NewThing, query: Options) -> ThingReply:
            '''Replace a thing

            The first line is the summary in the docs, and the rest is the description.
            '''

`thing` comes from the path. `body` and `query` are msgspec types. Return a msgspec value, None for 204, or a
response for a file. Raise `Refused`, `PermissionDenied` or `Http404` for an error.
"""

import inspect
import uuid
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Annotated, Any, ClassVar, Literal, cast, get_type_hints

import msgspec
from django.http import Http404, HttpResponse, HttpResponseBase, QueryDict
from django.utils.cache import get_conditional_response, patch_cache_control, set_response_etag
from rest_framework.exceptions import NotAuthenticated
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.models import User
from aftermath.api import idempotency
from aftermath.api.errors import json_response
from aftermath.api.models import Token
from aftermath.api.reading import read
from campaigns.access import Access
from campaigns.models import Campaign, Member
from campaigns.snapshot import snapshot
from rules.core.errors import Refused

Who = Literal["anyone", "user", "organizer"]
Key = Annotated[int, msgspec.Meta(ge=0, le=999_999_999)]


class Query(msgspec.Struct, frozen=True, kw_only=True):
    """A query string. Names that it does not know are ignored."""


class ForSeat(Query, frozen=True, kw_only=True):
    seat: Annotated[Key, msgspec.Meta(description="For organizers: the seat to act for. 0 is your own.")] = 0


@dataclass(frozen=True)
class Operation:
    function: Callable[..., Any]
    who: Who = "user"  # in a campaign, a "user" has to be a member
    status: int = 200
    keyed: bool = False  # it passes `ledger_key` to the ledger, which sees to repeats
    grants: bool = False  # it shows a link or a secret that gives more than a read token has
    media_type: str = "application/json"  # of the reply
    example: object = None  # of the body

    @cached_property
    def types(self) -> dict[str, Any]:
        return get_type_hints(self.function, include_extras=True)

    @property
    def words(self) -> tuple[str, str]:
        summary, _, description = (inspect.getdoc(self.function) or "").partition("\n\n")
        return summary, description

    def __get__(self, endpoint: Any, owner: type) -> Any:
        """Binds it as a method, which is how Django finds the handler for a request."""
        return self if endpoint is None else partial(endpoint.perform, self)


def operation(**details: Any) -> Callable[[Callable[..., Any]], Operation]:
    return partial(Operation, **details)


class Endpoint(APIView):
    whole_account: ClassVar[bool] = False  # changing things here is beyond a token for one campaign
    http_method_names = ["get", "post", "put", "patch", "delete", "head"]

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    @property
    def token(self) -> Token | None:
        return cast(Token | None, self.request.auth)

    @property
    def account(self) -> User | None:
        """Whose own games the caller may use. A token for one campaign reaches nobody's."""
        is_narrow = self.token and self.token.campaign_id
        return self.user if self.request.user.is_authenticated and not is_narrow else None

    @property
    def ledger_key(self) -> str:
        return f"api:{idempotency.key_of(self.request) or uuid.uuid4()}"

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)  # each route has one format

    def admit(self, operation: Operation, path: dict[str, Any]) -> None:
        """Refuse a caller who may not do this, and take from `path` what the method does not need."""
        if operation.who == "anyone":
            return
        if not self.request.user.is_authenticated:
            raise NotAuthenticated
        if self.token and (operation.grants or self.request.method not in SAFE_METHODS):
            if not self.token.writes:
                raise Refused("This token can only read.", code="token-scope")
            if self.token.campaign_id and self.whole_account:
                raise Refused("This token is for one campaign only.", code="token-scope")

    def perform(self, operation: Operation, request: Request, **path: Any) -> HttpResponseBase:
        self.admit(operation, path)
        if shape := operation.types.get("query"):
            path["query"] = read(request.query_params.dict(), shape, strict=False)
        if shape := operation.types.get("body"):
            path["body"] = read({} if isinstance(request.data, QueryDict) else request.data, shape)
        act = partial(operation.function, self, **path)
        if request.method == "POST" and not operation.keyed and (key := idempotency.key_of(request)):
            reply = idempotency.once(self.user, key, (request.path, path), act)
        elif request.method in SAFE_METHODS:
            with self.looking():
                reply = act()
        else:
            reply = act()
        return self._respond(operation, reply)

    def looking(self) -> AbstractContextManager[None]:
        return snapshot()

    def _respond(self, operation: Operation, reply: object) -> HttpResponseBase:
        if isinstance(reply, HttpResponseBase):
            response = reply
        elif operation.types["return"] is type(None):
            response = HttpResponse(status=204)
        else:
            response = json_response(reply, operation.status)
        patch_cache_control(response, private=True, no_cache=True)
        if self.request.method in SAFE_METHODS:
            # Of the bytes themselves, so it cannot go stale, nor betray a change that the caller cannot see.
            etag = set_response_etag(response).get("ETag")  # a file that is streamed has set its own
            if "If-None-Match" in self.request.headers:
                return get_conditional_response(self.request, etag, response=cast(Any, response)) or response
        return response


class CampaignEndpoint(Endpoint):
    """Under `campaigns/<number:campaign>/`, for members; or under `watch/<slug:link>/`, for spectators."""

    access: Access

    @property
    def campaign(self) -> Campaign:
        return self.access.campaign

    @property
    def member(self) -> Member:
        assert self.access.member, "a spectator reaches no route that needs a member"
        return self.access.member

    def admit(self, operation: Operation, path: dict[str, Any]) -> None:
        if "link" in path:
            self.access = Access.through(path.pop("link"))
            return
        campaign = path.pop("campaign")
        if self.token and self.token.campaign_id not in (None, campaign):
            raise Http404
        super().admit(operation, path)
        self.access = Access.of(self.user, campaign)
        if operation.who == "organizer":
            self.access.require_organizer()

    def looking(self) -> AbstractContextManager[None]:
        return self.access.looking()

    def acting(self, query: ForSeat) -> Access:
        if query.seat not in (0, self.access.seat):
            self.access.act_for(str(query.seat))
        return self.access
