"""Signing in by a name in any case, and signing somebody out everywhere."""

from allauth.account import auth_backends
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session

from accounts.models import User


def end_all(user: User) -> None:
    """They would stop working anyway, but each holds the name that it signed in with."""
    store = SessionStore()
    theirs = [
        key
        for key, data in Session.objects.values_list("pk", "session_data").iterator()
        if store.decode(data).get(auth.SESSION_KEY) == str(user.pk)
    ]
    Session.objects.filter(pk__in=theirs).delete()


class AuthenticationBackend(auth_backends.AuthenticationBackend):  # type: ignore[misc]
    def _authenticate_by_username(self, username: str, password: str) -> User | None:
        return next(
            (user for user in User.objects.called(username) if self._check_password(user, password)), None
        )
