"""Django's sessions and allauth's sign-in, whose two queries on every request are written only once."""

from typing import Any

from allauth.account import auth_backends
from django.contrib import auth
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.queries import written_once


@written_once
def _session(key: str) -> QuerySet[Session]:
    return Session.objects.filter(pk=key)


@written_once
def _user(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        for session in _session(key) if key.isalnum() and len(key) <= 40 else ():
            if session.expire_date > timezone.now():
                return self.decode(session.session_data)
        return super().load()  # which forgets a key that is unknown or has expired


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

    def get_user(self, user_id: int) -> User | None:
        return next(filter(self.user_can_authenticate, _user(user_id)), None)
