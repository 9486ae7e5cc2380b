from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.http import HttpRequest

from accounts import signup
from accounts.models import User, fold


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": "That name and password do not match.",
        "username_taken": "Somebody here already has that name.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return signup.is_allowed(request)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = str(super().clean_username(User.normalize_username(username), shallow=True))
        if not shallow and User.objects.called(name):
            raise self.validation_error("username_taken")
        return name

    def save_user(self, request: HttpRequest, user: User, *args: Any, **kwargs: Any) -> Any:
        user.invite = signup.invite(request)
        return super().save_user(request, user, *args, **kwargs)

    def lift_the_lock(self, request: HttpRequest, user: User) -> None:
        """Forget the failed attempts to sign in under this name, and from this address."""
        self._delete_login_attempts_cached_email(request, username=user.username)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        """allauth's key includes the Host header, so each new port in it would earn five more guesses."""
        return fold(credentials.get("username", ""))

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: object, **kwargs: object
    ) -> None:
        """Signing in or out is plain from the page that follows; a new password is not."""
        if message_template.endswith("password_changed.txt"):
            messages.success(request, "Your password is changed.")
