"""What stands between a person's command and the rules. It sees only what that person may see.

A higher app that knows more than the rules do, as the tracker does, adds to `amenders`, `checks` and
`trackers`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from rules.core.basis import Basis, require_unchanged
from rules.core.offers import Offer
from rules.engine import run
from rules.engine.inputs import Command

if TYPE_CHECKING:
    from campaigns.access import Access
    from campaigns.models import Campaign

amenders: list[Callable[[Access, list[Offer]], list[Offer]]] = []
checks: list[Callable[[Access, Command, Basis | None], None]] = []
trackers: list[Callable[[Campaign, int], bool]] = []


def under_way(campaign: Campaign, battle: int) -> bool:
    return any(tracks(campaign, battle) for tracks in trackers)


def amended(access: Access, offers: Iterable[Offer]) -> list[Offer]:
    listed = list(offers)
    for amend in amenders:
        listed = amend(access, listed)
    return listed


def check(access: Access, command: Command, given: object, basis: Basis | None) -> None:
    """`given` is the command as it was sent, and `basis` what its form was drawn from, if it says."""
    seat = 0 if command.who == "organizer" else access.seat
    if seat and access.acting and not access.viewer.knows(seat):
        run.ready(access.game, type(command), seat)  # nobody overwrites what is hidden from them
    for each in checks:
        each(access, command, basis)
    if basis is not None:
        offers = [*run.offers_of(access.game, type(command), seat), *command.unlisted_offers(access.game)]
        require_unchanged(amended(access, offers), given, basis)
