from typing import Any

from django.contrib import messages
from django.contrib.auth.mixins import LoginRequiredMixin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.generic import View

from accounts.models import User
from rules.core.errors import Refused


@method_decorator(never_cache, "dispatch")
class ForTheOwner(LoginRequiredMixin, View):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if isinstance(request.user, User) and not request.user.is_owner:
            raise PermissionDenied("Only the site's owner can manage its campaigns and people.")
        return super().dispatch(request, *args, **kwargs)


class OwnersPage(ForTheOwner):
    """A form with `_action=NAME` goes to `do_NAME()`, which says what it has done."""

    refused: Refused | None = None
    then = ""  # the address to go on to, if not this one

    def get(self, request: HttpRequest, **kwargs: Any) -> HttpResponse:
        raise NotImplementedError

    def post(self, request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            if (action := getattr(self, f"do_{request.POST.get('_action')}", None)) is None:
                raise Refused("This page cannot do that.")
            messages.success(request, action())
        except Refused as refused:
            self.refused = refused
            if not refused.field:
                messages.error(request, refused.message)
            response = self.get(request)
            response.status_code = 422
            return response
        return redirect(self.then or request.path)
