"""One-time links, which stand in for e-mail. None is stored: each is signed, and using it spends it."""

from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import User


def site_has_owner() -> bool:
    return User.objects.filter(is_owner=True).exists()


def setup_path() -> str:
    """Creates the site's owner, and works only while there is none."""
    return reverse("setup", args=[_setup_token()])


def opens_setup(token: str) -> bool:
    return constant_time_compare(token, _setup_token()) and not site_has_owner()


def reset_path(user: User) -> str:
    """Works until it expires, or the user signs in or gets a new password."""
    return reverse("reset_password", args=[user.pk, default_token_generator.make_token(user)])


def user_to_reset(user_id: int, token: str) -> User | None:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    return user if default_token_generator.check_token(user, token) else None


def _setup_token() -> str:
    return salted_hmac("accounts.setup", "owner", algorithm="sha256").hexdigest()[:32]
