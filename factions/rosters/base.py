"""What the pages outside a campaign share. Their forms work as those of a campaign's pages do."""

import hashlib
import secrets
from typing import Any, cast

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers
from django.views.generic import TemplateView
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from accounts.models import User
from rules import registry
from rules.errors import Refused
from rules.ruleset import Ruleset


def ruleset_or_404(ruleset_id: str) -> Ruleset:
    if ruleset_id not in registry.IDS:
        raise Http404
    return registry.ruleset(ruleset_id)


class RosterPage(TemplateView):
    """A form posts back to its page: with `_action=NAME` to `do_NAME()`, and otherwise to `do_command()`."""

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def context(self) -> dict[str, Any]:
        return {}

    def draw(self, template: str = "", status: int = 200, **more: Any) -> HttpResponse:
        context = {"nonce": secrets.token_urlsafe(12), **self.context(), **more}
        response = render(self.request, template or self.get_template_names(), context, status=status)
        add_never_cache_headers(response)
        return response

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self.draw()

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        action, htmx = (
            getattr(self, f"do_{request.POST.get('_action', 'command')}", None),
            HtmxDetails(request),
        )
        try:
            if action is None:
                raise Refused("This page cannot do that.", code="invalid")
            outcome: HttpResponse | str | None = action()
        except Refused as refused:
            if htmx:
                return render(request, "game/refusal.html", {"refused": refused}, status=422)
            messages.error(request, refused.message)
            return self.draw(status=422)
        if isinstance(outcome, HttpResponse):
            return outcome
        if not htmx:
            return redirect(outcome or request.get_full_path())
        return HttpResponseClientRedirect(outcome) if outcome else self.draw()

    @property
    def key(self) -> str:
        """The same form, sent twice from one drawing of the page, is one input."""
        fields = sorted(field for field in self.request.POST.lists() if field[0] != "csrfmiddlewaretoken")
        return hashlib.sha256(ascii(fields).encode()).hexdigest() if "_nonce" in self.request.POST else ""
