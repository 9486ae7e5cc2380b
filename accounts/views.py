from typing import Any

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.account.signals import password_reset
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import one_time, signup
from accounts.forms import NewPasswordForm, NextPageForm, SignUpForm
from accounts.models import User

DEMO_USERS = ("organizer", "player")


class SignIn(allauth.LoginView):  # type: ignore[misc]
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {
            **super().get_context_data(**kwargs),
            "demo": settings.DEMO,
            "invited": signup.is_allowed(self.request),
            "has_owner": one_time.site_has_owner(),
        }


class ChangePassword(allauth.PasswordChangeView):  # type: ignore[misc]
    success_url = reverse_lazy("home")


@login_required
@require_safe
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "account/account.html")


@login_required
def no_password(request: HttpRequest) -> HttpResponse:
    """Where allauth sends an account that has no password to change, as the demo's have not."""
    messages.info(request, "This account has no password to change.")
    return redirect("home")


@require_POST
def demo_sign_in(request: HttpRequest, username: str) -> HttpResponse:
    if not settings.DEMO or username not in DEMO_USERS:
        raise Http404
    auth.login(request, get_object_or_404(User, username=username))
    return redirect(NextPageForm(request.POST).address())


@never_cache
@transaction.atomic
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not one_time.opens_setup(token):
        return render(request, "account/link_spent.html", {"setup": True}, status=404)
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "account/setup.html", {"form": form})
    name, password = form.cleaned_data["username"], form.cleaned_data["password1"]
    auth.login(request, User.objects.create_user(name, password, is_owner=True))
    return redirect("home")


@never_cache
def reset_password(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    person = one_time.user_to_reset(user_id, token)
    if person is None:
        return render(request, "account/link_spent.html", status=404)
    form = NewPasswordForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "account/reset_password.html", {"form": form, "person": person})
    person.set_password(form.cleaned_data["password"])
    with transaction.atomic():
        person.save(update_fields=["password"])
        password_reset.send(User, request=request, user=person)
    get_adapter(request).lift_the_lock(request, person)
    auth.login(request, person)
    messages.success(request, "Your password is changed.")
    return redirect("home")
