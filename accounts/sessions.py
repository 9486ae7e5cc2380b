"""Django's sessions and allauth's sign-in, whose two queries on every request are written only once."""

from typing import Any

from allauth.account import auth_backends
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


class AuthenticationBackend(auth_backends.AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        return next(filter(self.user_can_authenticate, _user(user_id)), None)
