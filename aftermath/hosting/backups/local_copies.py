"""The backups that the site makes by itself, in the data folder."""

import re
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple

from django.conf import settings
from django.utils import timezone

Occasion = Literal["daily", "by-hand", "before-upgrade", "before-restore"]

KEPT: dict[str, int] = {"daily": 14, "by-hand": 5, "before-upgrade": 5, "before-restore": 5}
EVERY = timedelta(days=1)

_TIME = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(rf"(\d{{4}}-\d\d-\d\d-\d{{6}})-({'|'.join(KEPT)})\.backup")


class Backup(NamedTuple):
    made: datetime
    occasion: str
    path: Path

    @property
    def size(self) -> int:
        return self.path.stat().st_size

    @property
    def why(self) -> str:
        return self.occasion.replace("-", " ").capitalize()


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def new_path(occasion: Occasion) -> Path:
    folder().mkdir(mode=0o700, exist_ok=True)
    return folder() / f"{timezone.now():{_TIME}}-{occasion}.backup"


def backups() -> list[Backup]:
    """Newest first. A file of any other name is the owner's, and is left alone."""
    named = ((path, _NAME.fullmatch(path.name)) for path in folder().glob("*.backup"))
    found = (
        Backup(datetime.strptime(name[1], _TIME).replace(tzinfo=UTC), name[2], path)
        for path, name in named
        if name
    )
    return sorted(found, reverse=True)


def daily_is_due() -> bool:
    """One that is dated in the future, by a clock that was wrong, does not count."""
    now = timezone.now()
    return not any(each.occasion == "daily" and now - EVERY < each.made <= now for each in backups())


def thin_out() -> None:
    """Only a running site does this, so an upgrade that fails again and again pushes no good backup out."""
    for occasion, most in KEPT.items():
        for old in [each for each in backups() if each.occasion == occasion][most:]:
            old.path.unlink(missing_ok=True)
    for draft in folder().glob(".*.backup.*"):  # of a process that was killed
        if draft.stat().st_mtime < (timezone.now() - EVERY).timestamp():
            draft.unlink(missing_ok=True)
