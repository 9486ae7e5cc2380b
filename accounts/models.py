from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

_JOINERS = str.maketrans("", "", "\u200c\u200d")  # invisible, but part of Persian and Indic spelling


def validate_username(name: str) -> None:
    """Any script will do. Django's own validator refuses the vowel signs of Hindi or Thai, and spaces."""
    visible = name.translate(_JOINERS)
    if not visible.strip() or not visible.isprintable():
        raise ValidationError("A name cannot hold invisible or control characters.", code="invalid")


class UserManager(BaseUserManager["User"]):
    def create_user(self, username: str, password: str | None = None, *, is_owner: bool = False) -> "User":
        user = self.model(username=self.model.normalize_username(username), is_owner=is_owner)
        user.set_password(password)
        user.save(using=self._db)
        return user


class User(AbstractBaseUser):
    """Somebody who can sign in. What they may do in a campaign is that campaign's business."""

    username = models.CharField(
        "name",
        max_length=40,
        unique=True,
        validators=[validate_username],
        error_messages={"unique": "Somebody here already has that name."},
    )
    is_owner = models.BooleanField(default=False, help_text="Runs the site, and can reset passwords.")
    is_active = models.BooleanField(default=True)
    date_joined = models.DateTimeField(default=timezone.now)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_unique_in_any_case",
                violation_error_message="Somebody here already has that name.",
            )
        ]
