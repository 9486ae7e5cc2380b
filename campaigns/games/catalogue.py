"""The games that somebody may use: those that are shipped, their own, and those offered to the site."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.http import Http404

from campaigns.games.editions import described, digest_of
from campaigns.models import UploadedGame
from campaigns.models.games import ruleset_of
from rules.core.errors import Refused
from rules.engine.ruleset import Feature, Ruleset
from rules.games import registry
from rules.kit.schedule import OPEN, ROUNDS, SWITCH

Person = AbstractBaseUser | AnonymousUser | None
Origin = Literal["shipped", "yours", "offered"]


@dataclass(frozen=True, kw_only=True)
class Listing:
    """`id` is what this site calls it, and `game_id` what it calls itself."""

    id: str
    game_id: str
    name: str
    summary: str
    credit: str
    features: list[Feature]
    words: dict[str, str]
    origin: Origin
    digest: str | None
    since: datetime | None = None  # of an upload
    has_open_play: bool = True
    schedule: str = OPEN

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_of(self.id, self.digest)


def usual_schedule(ruleset: Ruleset) -> str:
    return str(ruleset.switches[SWITCH].default) if SWITCH in ruleset.switches else ROUNDS


def uploads() -> QuerySet[UploadedGame]:
    found = UploadedGame.objects.select_related("latest", "offered")
    return found.defer("latest__source", "offered__source").order_by("-uploaded", "-pk")


def games_for(person: Person) -> list[Listing]:
    uploaded = _uploaded(person)
    return [
        *(each for each in uploaded if each.origin == "yours"),
        *map(_shipped, registry.rulesets()),
        *(each for each in uploaded if each.origin == "offered"),
    ]


def find(person: Person, id: str) -> Listing | None:
    """One's own game also goes by the id in its file, unless a shipped one has that."""
    if id in registry.IDS:
        return _shipped(registry.ruleset(id))
    uploaded = _uploaded(person)
    return next((it for it in uploaded if it.id == id or (it.origin, it.game_id) == ("yours", id)), None)


def get_or_404(person: Person, id: str) -> Listing:
    if (found := find(person, id)) is None:
        raise Http404(f"There is no ruleset “{id[:70]}”. {_choices(person)}")
    return found


def chosen(person: Person, id: str) -> Ruleset:
    if (found := find(person, id)) is None:
        raise Refused(_choices(person), field="ruleset", code="invalid")
    return found.ruleset


def _choices(person: Person) -> str:
    return f"Choose a ruleset from: {', '.join(sorted(each.id for each in games_for(person)))}."


def _shipped(ruleset: Ruleset) -> Listing:
    return Listing(
        id=ruleset.id,
        game_id=ruleset.id,
        **described(ruleset),
        origin="shipped",
        digest=digest_of(ruleset),
        has_open_play=SWITCH in ruleset.switches,
        schedule=usual_schedule(ruleset),
    )


def _uploaded(person: Person) -> list[Listing]:
    own = person.pk if person else None
    found = uploads().filter(Q(offered__isnull=False) | Q(uploader=own or 0))
    return [_listed(game, is_own=game.uploader_id == own) for game in found]


def _listed(game: UploadedGame, *, is_own: bool) -> Listing:
    edition = game.latest if is_own else game.offered
    assert edition
    return Listing(
        id=game.key,
        game_id=game.game_id,
        **described(edition),
        origin="yours" if is_own else "offered",
        digest=edition.digest,
        since=game.uploaded if is_own else edition.created,
    )
