import unicodedata
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import models
from django.utils import timezone

_JOINERS = str.maketrans("", "", "\u200c\u200d")  # invisible, but part of Persian and Indic spelling


def validate_username(name: str) -> None:
    """Any script will do. Django's own validator refuses the vowel signs of Hindi or Thai, and spaces."""
    visible = name.translate(_JOINERS)
    if not visible.strip() or not visible.isprintable():
        raise ValidationError("A name cannot hold invisible or control characters.", code="invalid")


def fold(name: str) -> str:
    """What makes two names the same. Python does it, since SQLite knows the case of ASCII letters only."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


class UserManager(BaseUserManager["User"]):
    def called(self, name: str) -> list["User"]:
        """In any case. Of namesakes, the one who spells it that way comes first."""
        found = self.filter(folded_name=fold(name)).order_by("namesake")
        return sorted(found, key=lambda user: user.username != User.normalize_username(name))

    def create_user(self, username: str, password: str | None = None, **rights: bool) -> "User":
        user = self.model(username=self.model.normalize_username(username), **rights)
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
    folded_name = models.CharField(max_length=160, editable=False)
    namesake = models.PositiveSmallIntegerField(
        default=0, help_text="Tells apart accounts from before names were folded, whose names fold alike."
    )
    invite = models.CharField(max_length=32, blank=True, help_text="The one that made this account.")
    starts_campaigns = models.BooleanField(default=False, help_text="The site's owner grants it.")
    is_owner = models.BooleanField(default=False, help_text="Runs the site, and can reset passwords.")
    is_active = models.BooleanField(default=True)
    date_joined = models.DateTimeField(default=timezone.now)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = [models.UniqueConstraint(fields=["folded_name", "namesake"], name="one_account_a_name")]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = fold(self.username)
        super().save(*args, **kwargs)

    @property
    def may_start_campaigns(self) -> bool:
        return self.is_owner or self.starts_campaigns or bool(settings.ANYONE_STARTS_CAMPAIGNS)

    def check_may_start_campaigns(self) -> None:
        if not self.may_start_campaigns:
            raise PermissionDenied("The site's owner decides who may start or import a campaign. Ask them.")
