"""Uploading a game file, and offering it to the site. Pages and the API both go through here."""

import time
from collections.abc import Iterable
from typing import IO, Literal, NamedTuple

from django.core.cache import cache
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from accounts.models import User
from campaigns.games import catalogue, editions
from campaigns.models import UploadedGame
from rules.core.errors import Refused
from rules.game_files import trying
from rules.game_files.format.faults import Fault
from rules.game_files.format.nodes import LARGEST_FILE
from rules.game_files.ruleset import from_file

MOST_GAMES = 20  # for each person
MOST_AN_HOUR = 30  # files, sound or not, since bots play each one
HOUR = 3600


class FaultyFile(Refused):
    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = list(faults)
        super().__init__("\n".join(map(str, self.faults)), field="file", code="invalid")


class Uploaded(NamedTuple):
    game: UploadedGame
    made: Literal["game", "edition", "nothing"]


def games_of(user: User) -> QuerySet[UploadedGame]:
    return catalogue.uploads().filter(uploader=user)


def called(key: str, among: QuerySet[UploadedGame]) -> UploadedGame:
    for game in among.filter(game_id=key.rpartition("_")[0]):
        if game.key == key:
            return game
    raise Http404("There is no such game.")


def upload(user: User, file: IO[bytes]) -> Uploaded:
    """Raises `FaultyFile`, with every fault, and then nothing is stored."""
    user.check_may_start_campaigns()
    count_a_try(user)
    source = file.read(LARGEST_FILE + 1)
    if faults := trying.check(source).faults:
        raise FaultyFile(faults)
    ruleset = from_file(source)
    with transaction.atomic():
        _lock(user)
        game = games_of(user).filter(game_id=ruleset.id).first()
        if game and game.latest_id == editions.digest_of(ruleset):
            return Uploaded(game, "nothing")
        if not game and games_of(user).count() >= MOST_GAMES:
            raise Refused(f"You can keep {MOST_GAMES} games. Delete one to make room.", field="file")
        latest = {"latest_id": editions.store(ruleset), "uploaded": timezone.now()}
        game, is_new = user.games.update_or_create(game_id=ruleset.id, defaults=latest)
    return Uploaded(game, "game" if is_new else "edition")


def _lock(user: User) -> None:
    User.objects.select_for_update().get(pk=user.pk)


@transaction.atomic
def count_a_try(user: User) -> None:
    _lock(user)
    key, now = f"game-uploads:{user.pk}", time.time()
    tries = [each for each in cache.get(key, ()) if each > now - HOUR]
    if len(tries) >= MOST_AN_HOUR:
        raise TooMany(round(tries[0] + HOUR - now) + 1)
    cache.set(key, [*tries, now], HOUR)


class TooMany(Refused):
    def __init__(self, seconds: int) -> None:
        self.wait = seconds
        message = f"You can upload {MOST_AN_HOUR} files an hour. Try again in {seconds // 60 + 1} min."
        super().__init__(message, field="file", code="rate-limited")


def offer(game: UploadedGame, digest: str) -> None:
    """`digest` is the edition that the site's owner was shown."""
    if digest != game.latest_id or not UploadedGame.objects.filter(pk=game.pk, latest=digest).update(
        offered=digest
    ):
        raise Refused("Another edition has been uploaded since. Look at that one first.", code="stale")
    game.offered = game.latest


def withdraw(game: UploadedGame) -> None:
    """Campaigns and rosters that were made on it go on."""
    game.offered = None
    game.save(update_fields=["offered"])
