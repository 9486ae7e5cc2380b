"""Which other editions a campaign's organizer may take up, and doing so."""

from datetime import datetime
from typing import cast

from campaigns.access import Access, command_checks
from campaigns.games import catalogue
from campaigns.games.catalogue import Listing, Origin
from campaigns.games.editions import digest_of
from campaigns.ledger import ARCHIVED
from campaigns.models import Edition, Entry, UploadedGame
from campaigns.play import Actor, play
from campaigns.store import Store
from rules.core.basis import Basis
from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.offers import refusal
from rules.core.values import Value
from rules.engine import run
from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.game_files import book
from rules.game_files.editions import TakeUpEdition


class OtherEdition(Value, frozen=True, kw_only=True):
    """One with a `refusal` cannot be taken up now. One that is not `newer` may be older, or a variant."""

    digest: str
    name: str
    origin: Origin
    uploaded: datetime | None
    newer: bool
    changes: list[Note]
    refusal: str


def has_editions(access: Access) -> bool:
    return access.campaign.edition_id is not None


def present(access: Access) -> str:
    return digest_of(access.game.ruleset) or ""


def _usable(access: Access) -> list[Listing]:
    """What one organizer has uploaded is not another's to take up."""
    games = catalogue.games_for(access.member.user if access.member else None)
    return [it for it in games if it.digest and it.game_id == access.campaign.ruleset_id]


def newer(access: Access) -> Listing | None:
    """The first that came after the campaign's own: the organizer's, or else the shipped, or one on offer."""
    now, usable = present(access), _usable(access)
    if not (found := [listing for listing in usable if listing.digest != now]):
        return None
    if len(found) < len(usable) or UploadedGame.objects.filter(latest=now).exists():
        found = [it for it in found if it.origin == "yours"]  # the file that it is on has not been replaced
    stored = Edition.objects.values_list("created", flat=True).get(pk=now)
    return next((it for it in found if it.since is None or it.since > stored), None)


def others(access: Access) -> list[OtherEdition]:
    first, listings = newer(access), _usable(access)
    by_digest = {it.digest: it for it in reversed(listings) if it.digest != present(access)}
    found = (_previewed(access, listing, listing == first) for listing in by_digest.values())
    return sorted(found, key=lambda other: not other.newer)


def _previewed(access: Access, listing: Listing, is_newer: bool) -> OtherEdition:
    game, command = cast(book.Game, access.game), TakeUpEdition(listing.digest or "")
    why_not = refusal(run.ready, game, TakeUpEdition, 0) or refusal(command.check, game, 0)
    return OtherEdition(
        digest=command.edition,
        name=listing.name,
        origin=listing.origin,
        uploaded=listing.since,
        newer=is_newer,
        changes=command.changes(game),
        refusal=ARCHIVED if access.campaign.archived else why_not,
    )


def take_up(access: Access, digest: str, replacing: str, key: str) -> Entry:
    """`replacing`, if given, is the edition that the preview compared it with."""
    command = TakeUpEdition(digest)

    def guard(store: Store) -> Store:
        if replacing and replacing != digest_of(Game(access.campaign.ruleset, store).ruleset):
            raise Refused(
                "The campaign has changed edition meanwhile. Look at what differs now.", code="stale"
            )
        _require_usable(access, command, None)
        return store

    try:
        return play(access.campaign, command, Actor(access.member), key, guard).entry
    finally:
        access.refresh()


def _require_usable(access: Access, command: Command, drawn_from: Basis | None) -> None:
    """The rules would find any stored edition. The refusal does not tell whether this one is stored."""
    if isinstance(command, TakeUpEdition) and command.edition not in [it.digest for it in _usable(access)]:
        raise Refused(
            "That is not an edition that you can use. It may have been replaced or withdrawn.",
            field="edition",
            code="stale",
        )


command_checks.append(_require_usable)
