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
from campaigns.pages.posting import PostingPage
from rules.core.errors import Refused


@method_decorator(never_cache, "dispatch")
class OwnerRequiredMixin(LoginRequiredMixin, View):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if isinstance(request.user, User) and not request.user.is_owner:
            raise PermissionDenied("Only the site's owner can manage its campaigns and people.")
        return super().dispatch(request, *args, **kwargs)


class OwnerPage(OwnerRequiredMixin, PostingPage):
    """Its actions return what they have done, in words."""

    then = ""  # the address to go on to, if not this one

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            messages.success(request, self.act())
        except Refused as refused:
            if not refused.field:
                messages.error(request, refused.message)
            return self.draw(self.context() | {"refused": refused}, 422)
        return redirect(self.then or request.path)
