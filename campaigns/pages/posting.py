"""A page, and one whose forms post back to it."""

import hashlib
import re
import secrets
from typing import Any, cast

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers
from django.views.generic import TemplateView
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from accounts.models import User
from rules.core.basis import Basis, Changed, form_of, require_unchanged
from rules.core.errors import Refused
from rules.core.offers import Offer


def _nested(form: QueryDict) -> dict[str, Any]:
    """`a.b=1` becomes {"a": {"b": "1"}} and `c[]` a list. Empty values, and the page's own, are left out."""
    data: dict[str, Any] = {}
    for name, values in form.lists():
        if (
            name.startswith("_")
            or name == "csrfmiddlewaretoken"
            or not (given := [value for value in values if value])
        ):
            continue
        path, listed = re.subn(r"\[\d*\]$", "", name)
        *parents, last = path.split(".")
        level: Any = data
        for parent in parents:
            level = level.setdefault(parent, {}) if isinstance(level, dict) else None
        if not isinstance(level, dict) or (last in level and not (listed and isinstance(level[last], list))):
            raise Refused("The form names one field twice. Reload the page.", code="invalid")
        level[last] = [*level.get(last, ()), *given] if listed else given[-1]
    return data


class Page(TemplateView):
    def context(self) -> dict[str, Any]:
        return {}

    def shared_context(self) -> dict[str, Any]:
        return {"posting": self, "nonce": secrets.token_urlsafe(12)}

    def draw(self, context: dict[str, Any], status: int = 200, template: str = "") -> HttpResponse:
        names = template or self.get_template_names()
        response = render(self.request, names, self.shared_context() | context, status=status)
        add_never_cache_headers(response)
        return response

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self.draw(self.context())


class PostingPage(Page):
    """A form with `_action=NAME` goes to `do_NAME()`, and any other to `do_command()`.

    `@takes` gives it arguments. It returns a response, an address to go on to, or None to be drawn again.
    If the form shows values that it would overwrite, `fields_NAME()` gives them, and they are its basis.
    """

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def form_for(self, action: str) -> Offer | None:
        fields = getattr(self, f"fields_{action}", None)
        return form_of(fields()) if fields else None

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            outcome: HttpResponseBase | str | None = self.act()
        except Refused as refused:
            return self.refuse(refused)
        return outcome if isinstance(outcome, HttpResponseBase) else self.go_on(outcome)

    def act(self) -> Any:
        name = self.request.POST.get("_action", "command")
        if (action := getattr(self, f"do_{name}", None)) is None:
            raise Refused("This page cannot do that.", code="invalid")
        if (form := self.form_for(name)) and (basis := self.basis) is not None:
            # A field called NAME.VALUE is one of several boxes that share a name.
            shared = {field.name.partition(".")[0] for field in form.fields if "." in field.name}
            ticked = {name: dict.fromkeys(self.request.POST.getlist(name), True) for name in shared}
            require_unchanged([form], self.arguments | ticked, basis)
        return action()

    def go_on(self, address: str | None) -> HttpResponse:
        if not HtmxDetails(self.request):
            return redirect(address or self.request.get_full_path())
        return HttpResponseClientRedirect(address) if address else self.get(self.request)

    def refuse(self, refused: Refused) -> HttpResponse:
        """The form stays as it was typed, and gets the message; but a page that is out of date is redrawn."""
        htmx = HtmxDetails(self.request)
        if htmx and isinstance(refused, Changed):
            notice = render(self.request, "game/changed.html", {"changed": refused}, status=409)
            notice["X-Changed"] = "yes"
            return notice
        if htmx and refused.code != "stale":
            return render(self.request, "game/refusal.html", {"refused": refused}, status=422)
        messages.error(self.request, refused.message)
        response = self.get(self.request)
        response.status_code = 409 if refused.code == "stale" else 422
        return response

    @property
    def arguments(self) -> dict[str, Any]:
        return _nested(self.request.POST)

    @property
    def basis(self) -> Basis | None:
        try:
            return msgspec.json.decode(self.request.POST.get("_basis", "null"), type=Basis | None)
        except msgspec.DecodeError:
            raise Refused("The form cannot be read. Reload the page.", code="invalid") from None

    @property
    def command(self) -> dict[str, Any]:
        return self.arguments | {"basis": self.basis}

    @property
    def key(self) -> str:
        """The same form, sent twice from one drawing of the page, is one input."""
        if "_nonce" not in self.request.POST:
            return secrets.token_hex()
        fields = sorted(field for field in self.request.POST.lists() if field[0] != "csrfmiddlewaretoken")
        return hashlib.sha256(ascii([self.request.get_full_path(), fields]).encode()).hexdigest()
