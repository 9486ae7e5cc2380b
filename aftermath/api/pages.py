"""The page where a user makes and revokes tokens."""

from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import User
from aftermath.api.models import Token
from campaigns.models import Campaign
from campaigns.pages.joining import signed_in

MOST_TOKENS = 50


class TokenForm(forms.Form):
    name = forms.CharField(label="What is it for?", max_length=60, help_text="Such as “Discord bot”.")
    writes = forms.TypedChoiceField(
        label="It may",
        choices=[("read", "Only read"), ("write", "Read, and do whatever you can")],
        coerce=lambda scope: scope == "write",
        initial="read",
        widget=forms.RadioSelect,
    )
    campaign = forms.ModelChoiceField(
        Campaign.objects.none(), label="In", required=False, empty_label="All your campaigns"
    )

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data)
        self.user = user
        field = cast("forms.ModelChoiceField[Campaign]", self.fields["campaign"])
        field.queryset = Campaign.objects.reachable().filter(members__user=user).order_by("name")

    def clean(self) -> None:
        if self.user.tokens.count() >= MOST_TOKENS:
            raise forms.ValidationError(f"You can have {MOST_TOKENS} tokens at most. Revoke one first.")


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def tokens(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form, secret = TokenForm(user, request.POST if request.method == "POST" else None), None
    if form.is_valid():
        # Shown in this reply and not after a redirect, so that it is never put in the session.
        form, secret = TokenForm(user), Token.issue(user, **form.cleaned_data)
    context = {
        "form": form,
        "secret": secret,
        "tokens": user.tokens.select_related("campaign").order_by("-pk"),
    }
    response = render(request, "api/tokens.html", context, status=422 if form.errors else 200)
    if secret:
        response.status_code, response["Location"] = 201, request.path  # where a reload leads
    return response


@login_required
@require_POST
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(Token, pk=token_id, user=request.user.pk)
    token.delete()
    messages.success(request, f"“{token.name}” is revoked.")
    return redirect("tokens")


urlpatterns = [
    path("accounts/tokens/", tokens, name="tokens"),
    path("accounts/tokens/<int:token_id>/revoke/", revoke, name="revoke_token"),
]
