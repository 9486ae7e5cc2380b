"""Their SQL is kept, but never their rows."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User

ENDINGS = {
    "signed out elsewhere": lambda: Session.objects.all().delete(),
    "expired": lambda: Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1)),
    "account closed": lambda: User.objects.update(is_active=False),
    "password changed": lambda: User.objects.update(password="another"),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_session_ends_with_the_very_next_request(db, client, ending):
    client.force_login(User.objects.create_user("player"))
    assert client.get("/").status_code == 200
    ENDINGS[ending]()
    assert client.get("/").url.startswith("/accounts/login/")


@pytest.mark.parametrize("key", ["unknown-key", "é" * 32, "k" * 4000, "x' OR ''='", "%s" * 16])
def test_a_made_up_cookie_is_signed_out(db, client, key):
    client.cookies[settings.SESSION_COOKIE_NAME] = key
    assert client.get("/").url.startswith("/accounts/login/")
