"""When battles are to be fought, and the calendar feed."""

from datetime import datetime, timedelta
from typing import NamedTuple

import icalendar
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils import timezone

from aftermath.notices.board import within_a_year
from aftermath.notices.models import BattleDate, Noticeboard, Subscription
from aftermath.notices.sending import tell
from campaigns.access import Access
from campaigns.models import Member
from campaigns.models.campaigns import link_token
from rules.core import words
from rules.core.errors import Refused
from rules.core.records import Battle
from rules.kit import battles

BATTLE_LASTS = timedelta(hours=2)


class Fixture(NamedTuple):
    battle: Battle
    title: str
    date: BattleDate


def fixtures(access: Access, only: int | None = None) -> list[Fixture]:
    """The battles that have a date and were not called off, soonest first."""
    dates = BattleDate.objects.filter(campaign=access.campaign).order_by("at", "battle")
    found = list(dates if only is None else dates.filter(battle=only))
    game = access.game
    game.fetch(Battle, [date.battle for date in found])
    return [
        Fixture(battle, battles.title(game, battle), date)
        for date in found
        if (battle := game.peek(Battle, date.battle, date.battle))
        and list(battle.seats) == date.seats
        and battle.status != "called-off"
    ]


def may_date(access: Access, battle: Battle) -> bool:
    return access.organizer or access.seat in battle.seats


def set_date(board: Noticeboard, access: Access, key: int, at: datetime | None, place: str = "") -> None:
    """With no time, the battle has no date."""
    public = Access(board.campaign).game
    if (battle := public.peek(Battle, key, key)) is None:
        raise Http404("This campaign has no such battle.")
    if not may_date(access, battle):
        raise PermissionDenied("Only those who fight it, or an organizer, can set its date.")
    if battle.over:
        raise Refused("This battle is over.", code="stale")
    dates = BattleDate.objects.filter(campaign=board.campaign, battle=key)
    board.campaign.touch()
    if at is None:
        dates.delete()
        return
    at = within_a_year(board, at, "at")
    place = words.typed(place, "place", "A place", longest=100) if place.strip() else ""
    agreed = {"at": at, "place": place, "seats": list(battle.seats)}
    if list(dates.values(*agreed)) != [agreed]:
        BattleDate.objects.update_or_create(campaign=board.campaign, battle=key, defaults=agreed)
        text = (
            f"{battles.title(public, battle)} is on {board.in_words(at)}{f', at {place}' if place else ''}."
        )
        tell(board, "battle-dated", text, battle.seats)


def set_calendar_link(member: Member, *, on: bool) -> None:
    """Turning it on again replaces the link."""
    code = {"calendar_code": link_token() if on else None}
    Subscription.objects.update_or_create(campaign=member.campaign, user_id=member.user_id, defaults=code)


def calendar(board: Noticeboard) -> bytes:
    """A calendar's maker reads the feed, so it holds only what a spectator may know."""
    campaign = board.campaign
    public, feed = Access(campaign), icalendar.Calendar()
    for name, value in {
        "prodid": "-//Aftermath//EN",
        "version": "2.0",
        "x-wr-calname": campaign.name,
    }.items():
        feed.add(name, value)

    def add(uid: str, summary: str, start: datetime, lasts: timedelta, place: str = "") -> None:
        event = icalendar.Event()
        event.add("uid", f"{uid}.{board.calendar_id}")
        event.add("dtstamp", timezone.now())
        event.add("dtstart", start)
        event.add("duration", lasts)
        event.add("summary", summary)
        event.add("url", board.link(campaign.get_absolute_url()))
        if place:
            event.add("location", place)
        feed.add_component(event)

    for _, title, date in fixtures(public):
        add(f"battle-{date.battle}", title, date.at, BATTLE_LASTS, date.place)
    if board.deadline:
        add(
            f"deadline-{board.moment}",
            f"{campaign.name}: deadline for {board.phase}",
            board.deadline,
            timedelta(),
        )
    if not feed.subcomponents:
        feed.add_component(_utc())
    return bytes(feed.to_ical())


def _utc() -> icalendar.Timezone:
    """RFC 5545 wants a component in every calendar. This one shows as nothing."""
    zone, standard = icalendar.Timezone(), icalendar.TimezoneStandard()
    standard.add("dtstart", datetime(1970, 1, 1))
    standard.add("tzoffsetfrom", timedelta())
    standard.add("tzoffsetto", timedelta())
    zone.add("tzid", "UTC")
    zone.add_component(standard)
    return zone
