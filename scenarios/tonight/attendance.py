"""Who is here, and the battles suggested for them. The page and the API both use it."""

import uuid
from datetime import timedelta
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from campaigns.access import Access
from campaigns.ledger import ARCHIVED
from campaigns.play import Actor, play
from rules.core.errors import Refused
from rules.core.offers import Offer, refusal
from rules.core.records import ENDED
from rules.core.values import Value, plain, replace
from rules.engine.game import Game
from rules.kit import battles, one_table, tonight
from rules.kit.matches import Matches, StartBattle, require_free
from rules.kit.one_table import OneTable, StartTogether
from rules.kit.seats import ComeBack
from rules.kit.tonight import NewTable, StartTonight
from scenarios.models import CheckIn

LASTS = timedelta(hours=12)


class Evening(Value, frozen=True):
    """An organizer posts `command` to start the `tables`. `first` is what else that does to the round.

    Where all play on one side, there is one table with one team, and `together` names what they would play.
    """

    here: tuple[int, ...]
    tables: list[NewTable] = []
    waiting: dict[int, str] = {}
    first: list[str] = []
    command: dict[str, Any] | None = None
    refusal: str = ""
    together: str = ""


def shares_a_table(access: Access) -> bool:
    return access.campaign.ruleset.has(OneTable)


def is_held(access: Access) -> bool:
    return access.campaign.ruleset.has(Matches) or shares_a_table(access)


def _recent() -> QuerySet[CheckIn]:
    return CheckIn.objects.filter(changed__gt=timezone.now() - LASTS)


def latest_change() -> Subquery:
    """For a query of campaigns."""
    return Subquery(_recent().filter(campaign=OuterRef("pk")).order_by("-changed").values("changed")[:1])


def who_is_here(access: Access) -> tuple[int, ...]:
    seats = (
        _recent().filter(campaign=access.campaign, here=True).order_by("seat").values_list("seat", flat=True)
    )
    return tuple(seat for seat in seats if access.game.seat(seat).presence == "present")


def _why_closed(access: Access) -> str:
    if access.campaign.archived:
        return ARCHIVED
    return "The campaign has ended." if access.game.state.phase == ENDED else ""


def _require_no_table(game: Game, seat: int) -> None:
    """Or a player who had lost could leave, and the next start would call the battle off as unplayed."""
    for battle in battles.current(game, seat):
        if battle.table and battle.status == "open" and not battle.declinable:
            raise Refused(
                f"Report your {game.ruleset.words['battle']} at table {battle.table} first. "
                "If you cannot play it, tell an organizer."
            )


@transaction.atomic
def check_in(access: Access, seat: int, *, here: bool) -> None:
    """A player who was marked as away is back by turning up."""
    assert access.member
    if seat != access.member.seat_key and not access.organizer:
        raise PermissionDenied("Only an organizer can check somebody else in.")
    if why := _why_closed(access):
        raise Refused(why)
    if here and not access.game.peek_gang(seat):
        raise Refused(f"Found your {access.game.ruleset.words['gang']} first, from Now.")
    if (presence := access.game.seat(seat).presence) == "left":
        raise Refused(f"{access.game.name(seat)} has dropped out. An organizer can bring them back.")
    if not (here or access.organizer):
        _require_no_table(access.game, seat)
    if here and presence == "away":
        play(access.campaign, ComeBack(), Actor(access.member, seat), uuid.uuid4().hex)
        access.refresh()
    CheckIn.objects.update_or_create(campaign=access.campaign, seat=seat, defaults={"here": here})


def _own_hindrance(access: Access) -> dict[int, str]:
    game, seat = access.game, access.seat
    if not game.peek_gang(seat):
        return {}
    if shares_a_table(access):
        why = one_table.hindrance(game, seat) or refusal(one_table.sitting, game, (seat,))
    else:
        why = refusal(require_free, game, seat)
    return {seat: why} if why else {}


def _at_one_table(game: Game, here: tuple[int, ...]) -> Evening:
    planned = one_table.sitting(game, here)
    if planned.is_seated:
        return Evening(
            here, waiting=planned.waiting, refusal=f"{planned.name} is at table {one_table.TABLE}."
        )
    return Evening(
        here,
        [NewTable(one_table.TABLE, (planned.seats,))],
        planned.waiting,
        one_table.consequences(game, planned),
        plain(StartTogether(here, battles.last_key(game))),
        together=planned.name,
    )


def _in_pairs(game: Game, here: tuple[int, ...]) -> Evening:
    if len(here) < 2:
        raise Refused("It takes two players who are here.")
    plan = tonight.plan(game, here)
    command = StartTonight(here, tuple(table.teams for table in plan.tables))
    numbering = f"Each {game.ruleset.words['battle']} that is set already gets a table."
    idle = not (plan.tables or plan.first or plan.numbers_others)
    return Evening(
        here,
        plan.tables,
        plan.waiting,
        plan.first + [numbering] * plan.numbers_others,
        None if idle else plain(command),
    )


def evening(access: Access) -> Evening:
    here = who_is_here(access)
    if not access.organizer:  # pairing a full hall is too slow for every phone in it
        return Evening(here, waiting=_own_hindrance(access))
    if why := _why_closed(access):
        return Evening(here, refusal=why)
    try:
        return (_at_one_table if shares_a_table(access) else _in_pairs)(access.game, here)
    except Refused as refused:
        return Evening(here, refusal=refused.message)


def with_those_here_first(access: Access, offers: list[Offer]) -> list[Offer]:
    """A player picks an opponent by who is standing there, which the rules do not know."""

    def amended(offer: Offer) -> Offer:
        if offer.command != StartBattle.tag() or not offer.fields:
            return offer
        here, names, [against] = who_is_here(access), access.players, offer.fields
        options = [
            replace(
                option,
                detail=names.get(int(option.value), ""),
                heading=("Here tonight" if int(option.value) in here else "Others") if here else "",
            )
            for option in against.options
        ]
        options.sort(key=lambda option: option.heading)
        return replace(offer, fields=(replace(against, options=tuple(options)),))

    return list(map(amended, offers))
