"""The rules know nothing of taps, so here they are put into a battle's offers, and held against commands."""

from functools import cache, partial

from campaigns.access import Access
from rules.core.basis import Basis, based
from rules.core.errors import Refused
from rules.core.offers import Offer
from rules.core.values import replace
from rules.engine.inputs import Command
from rules.kit import battles
from rules.kit.tabletop import reporting
from rules.kit.turns import MoveOn
from scenarios.tracker import tables

AGREEING = (battles.ConfirmReport, battles.SettleBattle)
ROSTER_PLACES = ("item", "fighter", "shop", "recruit")


def with_taps(access: Access, offers: list[Offer]) -> list[Offer]:
    agreeing = [command.tag() for command in AGREEING]
    reporting_for = cache(partial(tables.reporting_for, access))

    def amended(offer: Offer) -> Offer:
        if offer.command == MoveOn.tag() and offer.warning and (lost := lost_by_moving_on(access)):
            detail = f"{offer.detail} {lost}"
            return based(replace(offer, detail=detail, warning=f"{detail} Go ahead?"))
        if "battle" not in offer.fixed or not (offer.place == reporting.PLACE or offer.command in agreeing):
            return offer
        tracked = reporting_for(int(offer.fixed["battle"]))
        return tracked.verdict(offer) if offer.command in agreeing else tracked.form or offer

    return list(map(amended, offers))


def lost_by_moving_on(access: Access) -> str:
    """In words: the taps that are not in the reports that moving things on would accept."""
    return " ".join(
        f"Leaves out what was tapped since the report of {battles.title(access.game, each.battle)}: "
        f"{'; '.join(map(str, each.left_out))}."
        for each in tables.lacking_taps(access, MoveOn.unopposed(access.game))
    )


def leaves_no_tap_out_unseen(access: Access, command: Command, basis: Basis | None) -> None:
    """With a basis, the sender has been shown those taps, or is about to be."""
    if basis is not None:
        return
    if isinstance(command, MoveOn) and not access.game.state.held and (lost := lost_by_moving_on(access)):
        raise Refused(f"{lost} To go ahead, send the offer's “basis”.", code="stale")
    if not isinstance(command, AGREEING) or command.subject(access.game).over:
        return
    tracked = tables.reporting_for(access, command.battle)
    if missing := [*map(str, tracked.left_out), *tracked.uncounted] * (tracked.battle.status != "open"):
        raise Refused(
            f"The report lacks some taps. {'; '.join(missing[:5]).rstrip('.')}. "
            "Send it again with them, or agree with the offer's “basis” to leave them out.",
            code="stale",
        )


def keeps_rosters_as_they_fight(access: Access, command: Command, basis: Basis | None) -> None:
    """Or a weapon that had been looted could be put in the stores, and kept."""
    if command.who != "player" or command.place not in ROSTER_PLACES or not access.seat:
        return
    for battle in battles.current(access.game, access.seat):
        if battle.status == "open" and tables.table_for(access, battle.key).under_way:
            raise Refused(
                f"{battle.name} is under way in the tracker, so the roster stays as it is until that is "
                "settled. If it has not begun, take its taps back."
            )
