"""The rules know nothing of taps, so here they are put into a battle's offers, and held against commands."""

from functools import cache, partial

from campaigns.access import Access
from campaigns.models import Campaign
from campaigns.play import UnderWay
from rules.core import words
from rules.core.basis import Basis, resting_too
from rules.core.errors import Refused
from rules.core.offers import Offer
from rules.core.values import replace
from rules.engine.inputs import Command
from rules.kit import battles
from rules.kit.ending import EndCampaign
from rules.kit.tabletop import reporting
from rules.kit.tabletop.reporting import Reporting
from rules.kit.tabletop.taps import counting
from rules.kit.turns import MoveOn
from rules.kit.unplayed import ResolveUnplayed
from scenarios.tracker import tables

AGREEING = (battles.ConfirmReport, battles.SettleBattle)
ROSTER_PLACES = ("item", "fighter", "shop", "recruit")


def with_taps(access: Access, offers: list[Offer]) -> list[Offer]:
    agreeing = [command.tag() for command in AGREEING]
    reporting_for = cache(partial(tables.reporting_for, access))
    tapped = cache(partial(tables.tapped, access.campaign))

    def amended(offer: Offer) -> Offer:
        if offer.command == MoveOn.tag() and offer.warning and (lost := lost_by_moving_on(access)):
            detail = f"{offer.detail} {lost}"
            warning = f"{detail} Go ahead?"
            return resting_too(offer, {"Warning": warning}, detail=detail, warning=warning)
        if offer.command == EndCampaign.tag() and not offer.refusal:
            return _ending(offer, [reporting_for(key) for key in sorted(tapped())])
        if "battle" not in offer.fixed:
            return offer
        key = int(offer.fixed["battle"])
        if offer.command == ResolveUnplayed.tag() and key in tapped():
            return _not_played(offer, reporting_for(key))
        if offer.command in agreeing:
            return reporting_for(key).verdict(offer)
        return (offer.place == reporting.PLACE and reporting_for(key).form) or offer

    return list(map(amended, offers))


def under_way(campaign: Campaign) -> UnderWay:
    """One query rules out all the battles that have no tap."""
    tapped = cache(partial(tables.tapped, campaign))
    return lambda battle: battle in tapped() and tables.table_for(Access(campaign), battle).has_begun


def _played_so_far(tracked: Reporting) -> str:
    """In words, if the battle is under way."""
    if not tracked.table.under_way:
        return ""
    taps = words.count(sum(not tap.secret for tap in counting(tracked.table.taps)), "tap")
    return f"It is under way in the tracker, with {taps}. {tracked.table.tracker.ending()}".strip()


def _not_played(offer: Offer, tracked: Reporting) -> Offer:
    if not (played := _played_so_far(tracked)):
        return offer
    detail = f"{offer.detail} {played} A forfeit or a call-off leaves them out.".strip()
    return resting_too(offer, {"The tracker": played}, detail=detail, warning=f"{played} Go ahead?")


def lost_by_ending(tracked: Reporting) -> str:
    if tracked.battle.status == "open":
        return _played_so_far(tracked)
    missing = "; ".join(tracked.missing).rstrip(".")
    return missing and f"The report lacks some taps: {missing}."


def _ending(offer: Offer, tracked: list[Reporting]) -> Offer:
    notes = {f"battles.{each.battle.key}": lost_by_ending(each) for each in tracked}
    lost = {
        f"The tracker of {field.label}": notes[field.name] for field in offer.fields if notes.get(field.name)
    }
    if not lost:
        return offer
    fields = tuple(
        replace(each, help=f"{each.help} {notes.get(each.name, '')}".strip()) for each in offer.fields
    )
    listed = " ".join(f"{label}: {note}" for label, note in lost.items())
    return resting_too(offer, lost, fields=fields, warning=f"{listed} End the campaign without those taps?")


def lost_by_moving_on(access: Access) -> str:
    """In words: the taps that are not in the reports that moving things on would accept."""
    return " ".join(
        f"Leaves out what was tapped since the report of {battles.title(access.game, each.battle)}: "
        f"{'; '.join(map(str, each.left_out))}."
        for each in tables.lacking_taps(access, MoveOn.unopposed(access.game))
    )


def _lost_by(access: Access, command: Command) -> str:
    game = access.game
    if isinstance(command, MoveOn) and not game.state.held:
        return lost_by_moving_on(access)
    if isinstance(command, ResolveUnplayed) and command.how in ("forfeit", "call-off"):
        return (
            "" if command.subject(game).over else _played_so_far(tables.reporting_for(access, command.battle))
        )
    if isinstance(command, EndCampaign):
        keys = sorted(tables.tapped(access.campaign))
        tracked = (tables.reporting_for(access, key) for key in keys)
        return " ".join(
            f"{battles.title(game, each.battle)}. {lost}"
            for each in tracked
            if (lost := lost_by_ending(each))
        )
    return ""


def leaves_no_tap_out_unseen(access: Access, command: Command, basis: Basis | None) -> None:
    """With a basis, the sender has been shown those taps, or is about to be."""
    if basis is not None:
        return
    if lost := _lost_by(access, command):
        raise Refused(f"{lost} To go ahead, send the offer's “basis”.", code="stale")
    if not isinstance(command, AGREEING) or command.subject(access.game).over:
        return
    tracked = tables.reporting_for(access, command.battle)
    if missing := tracked.missing:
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
