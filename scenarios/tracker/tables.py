"""A battle's table for one request: its stored taps, and the one way to add to them."""

import uuid
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Annotated, Any

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, QuerySet, Subquery, TextField
from django.db.models.functions import Concat
from django.http import Http404
from msgspec import Meta, convert

from campaigns.access import Access
from campaigns.ledger import locked
from campaigns.models import Campaign
from campaigns.play import Actor, play
from campaigns.prepared import prepared
from rules.core.dice import Roll
from rules.core.errors import Refused
from rules.core.records import Battle
from rules.core.values import Value, plain
from rules.kit.features.tabletop import Briefing
from rules.kit.matches import AcceptBattle
from rules.kit.tabletop.reporting import Reporting
from rules.kit.tabletop.rolls import TableRoll
from rules.kit.tabletop.table import Table
from rules.kit.tabletop.taps import Sent, Tap
from scenarios import models

MOST_TAPS = 3_000  # in one battle


class Taps(Value, frozen=True):
    """In the order in which they were made."""

    taps: Annotated[tuple[Sent, ...], Meta(max_length=50)]


def stored(access: Access, battle: int) -> QuerySet[models.Tap]:
    return models.Tap.objects.filter(campaign=access.campaign, battle__key=battle)


def _battle(access: Access, key: int) -> Battle:
    if (battle := access.game.peek(Battle, key, key)) is None:
        raise Http404("There is no such battle.")
    return battle


def table_for(access: Access, battle: int) -> Table:
    _battle(access, battle)
    return Table(access.game, battle, [row.tap for row in stored(access, battle)], access.viewer)


def tables_for(access: Access, battles: Sequence[Battle]) -> dict[int, Table]:
    """By key, from one query."""
    taps: dict[int, list[Tap]] = {battle.key: [] for battle in battles}
    rows = models.Tap.objects.filter(campaign=access.campaign, battle__key__in=list(taps))
    for key, image in rows.values_list("battle__key", "image"):
        taps[key].append(convert(image, Tap))
    return {key: Table(access.game, key, made, access.viewer) for key, made in taps.items()}


def reporting_for(access: Access, battle: int) -> Reporting:
    found, rows = _battle(access, battle), list(stored(access, battle))
    table = Table(access.game, battle, [row.tap for row in rows], access.viewer)
    reported = {row.key for row in rows if row.after_entry < found.reported_at}
    return Reporting(table, [tap for tap in table.taps if tap.key in reported])


def tapped(campaign: Campaign, *, since_the_report: bool = False) -> set[int]:
    """The keys of the unsettled battles that have any tap."""
    return {battle.key for battle in _tapped(campaign.pk, since_the_report)}


@prepared
def _tapped(campaign: int, since_the_report: bool) -> QuerySet[models.Battle]:
    taps = models.Tap.objects.filter(battle=OuterRef("pk"))
    if since_the_report:
        taps = taps.filter(after_entry__gte=OuterRef("reported_at"))
    unsettled = models.Battle.objects.filter(campaign=campaign).exclude(status__in=("settled", "called-off"))
    return unsettled.filter(Exists(taps)).only("key")


def lacking_taps(access: Access, reported: Sequence[Battle]) -> Iterator[Reporting]:
    """Those of these battles whose reports later taps would change."""
    later = tapped(access.campaign, since_the_report=True) if reported else ()
    tracked = (reporting_for(access, key) for key in sorted(each.key for each in reported) if key in later)
    return (each for each in tracked if each.left_out)


def latest_shared(battle: int | None = None) -> Subquery:
    """For a query of campaigns: the last tap that everyone can see, in one battle or in any."""
    taps = models.Tap.objects.filter(campaign=OuterRef("pk")).exclude(image__secret=True).order_by("-id")
    if battle is None:
        return Subquery(taps.values(tap=Concat("battle__key", "key", output_field=TextField()))[:1])
    return Subquery(taps.filter(battle__key=battle).values("key")[:1])


def briefing_for(access: Access, battle: int) -> Briefing:
    return table_for(access, battle).tracker.briefing()


def _accept_by_tapping(access: Access, key: int) -> None:
    """Or a side could play it in the tracker, and then decline it or have it withdrawn."""
    battle = access.game.peek(Battle, key, key)
    if battle and battle.status == "open" and access.seat in battle.invited:
        with suppress(Refused):  # another tap has got there first
            play(access.campaign, AcceptBattle(key), Actor(access.member, access.seat), uuid.uuid4().hex)


def receive(access: Access, battle: int, taps: Sequence[Sent]) -> None:
    """Keep each tap that is new. Under the campaign's lock, every phone's taps fall into one order."""

    def roll(command: TableRoll[Any], tap: str) -> tuple[Roll, ...]:
        entry = play(access.campaign, command, Actor(access.member, access.seat), f"tap:{battle}:{tap}").entry
        return tuple(each for line in entry.log for each in line.rolls)

    _accept_by_tapping(access, battle)
    with locked(access.campaign) as ledger:
        access.refresh()
        table, version = table_for(access, battle), ledger.campaign.public_version
        if access.seat not in table.tracker.battle.seats:
            raise PermissionDenied("Only those who are in a battle can use its tracker.")
        if len(table.taps) >= MOST_TAPS:
            raise Refused(f"A tracker keeps {MOST_TAPS:,} taps at most. Finish this battle in its report.")
        row = models.Battle.objects.only("pk").get(campaign=access.campaign, key=battle)
        new = filter(None, (table.receive(sent, access.seat, roll) for sent in taps))
        models.Tap.objects.bulk_create(
            models.Tap(
                campaign=access.campaign, battle=row, key=tap.key, image=plain(tap), after_entry=version
            )
            for tap in list(new)
        )
    access.campaign.refresh_from_db(fields=["version"])
    access.refresh()
