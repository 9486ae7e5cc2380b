"""The page for dates and notices, the panels that show them elsewhere, and the links that need no sign-in."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.dates import WEEKDAYS
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.links import shareable_url
from aftermath.notices import board as boards
from aftermath.notices import dates, deadlines, devices, mail, mentions, push, push_messages
from aftermath.notices.forms import MailLinkForm, Moment, RoutineForm
from aftermath.notices.models import BattleDate, Device, Noticeboard, Subscription, Webhook
from aftermath.notices.schedule import UsualTime
from campaigns.access import Access
from campaigns.forms import Flag, Text, WholeNumber, cleaned, takes
from campaigns.pages.base import CampaignPage, OrganizerPage
from campaigns.pages.extensions import Drawn, panel
from rules.core.basis import form_of
from rules.core.errors import Refused
from rules.core.offers import Field, Option
from rules.core.records import Battle


def _moment_field(label: str, at: datetime | None, board: Noticeboard) -> Field:
    return Field("at", label, "text", value=f"{at.astimezone(board.zone):%Y-%m-%dT%H:%M}" if at else "")


def _date_fields(board: Noticeboard, date: BattleDate | None) -> tuple[Field, ...]:
    at, place = (date.at, date.place) if date else (None, "")
    return _moment_field("When", at, board), Field("place", "Where", "text", value=place)


class NoticesPage(CampaignPage):
    """For every member: the ways in which they are told, what is coming up, and their calendar link."""

    template_name = "notices/notices.html"

    def context(self) -> dict[str, Any]:
        own = Subscription.objects.filter(campaign=self.access.campaign, user=self.member.user_id).first()
        feed = own and own.calendar_code and reverse("calendar_feed", args=[own.calendar_code])
        theirs, session = devices.belonging_to(self.user), self.request.session
        channels = self.access.campaign.webhooks.filter(active=True, format=Webhook.Format.DISCORD)
        return {
            "this_device": next((each for each in theirs if each.session_id == session.session_key), None),
            "other_devices": [each for each in theirs if each.session_id != session.session_key],
            "most_devices": devices.MOST_DEVICES,
            "posts_moves": any("your-move" in channel.events for channel in channels),
            "where_to_find": mentions.WHERE_TO_FIND,
            "board": boards.board_of(self.access.campaign),
            "fixtures": [each for each in dates.fixtures(self.access) if not each.battle.over],
            "subscription": own,
            "calendar_url": feed and shareable_url(self.request, feed),
            "turned_away": mail.turned_away(self.access.campaign) if self.access.organizer else (),
            "sends_mail": settings.SENDS_MAIL,
        }

    @contextmanager
    def editing(self, done: str) -> Iterator[Noticeboard]:
        with boards.editing(self.request, self.access) as board:
            yield board
        messages.success(self.request, done)

    def adopt_time_zone(self, board: Noticeboard, at: datetime | None) -> None:
        """The first time that anybody types sets the campaign's time zone to their browser's."""
        zone = self.request.headers.get("X-Time-Zone")
        if at and not board.time_zone and zone in boards.time_zones():
            board.time_zone = zone

    @takes(battle=WholeNumber())
    def fields_date(self, battle: int | None) -> tuple[Field, ...]:
        found = dates.fixtures(self.access, battle or 0)
        return _date_fields(boards.board_of(self.access.campaign), found[0].date if found else None)

    @takes(battle=WholeNumber(), at=Moment(), place=Text())
    def do_date(self, battle: int | None, at: datetime | None, place: str) -> str:
        with self.editing("The date is saved.") as board:
            self.adopt_time_zone(board, at)
            dates.set_date(board, self.access, battle or 0, at, place)
        return self.url("battle", battle)

    @takes(email=Text())
    def do_email(self, email: str) -> None:
        email = email.strip()
        with self.editing("Your address is saved." if email else "No more e-mail will be sent.") as board:
            mail.subscribe(board, self.member, email)

    @takes(discord_id=Text())
    def do_discord(self, discord_id: str) -> None:
        with self.editing(
            "Your Discord id is saved." if discord_id.strip() else "Your Discord id is erased."
        ):
            mentions.set_discord_id(self.member, discord_id)

    def do_push_key(self) -> JsonResponse:
        return JsonResponse({"key": push_messages.site_key().for_browsers})

    @takes(endpoint=Text(), p256dh=Text(), auth=Text())
    def do_add_device(self, endpoint: str, p256dh: str, auth: str) -> None:
        devices.add(self.request, self.user, endpoint, p256dh, auth)
        if not self.access.campaign.archived:
            with boards.editing(self.request, self.access):
                pass  # from here on the campaign is followed, and the move that they can see is not news

    def do_test_device(self) -> None:
        if (device := Device.objects.filter(session=self.request.session.session_key).first()) is None:
            raise Refused("Notifications are off on this device.", code="stale")
        with self.editing("A test is on its way."):
            push.send_test(self.access.campaign, device)

    @takes(device=WholeNumber())
    def do_remove_device(self, device: int | None) -> None:
        Device.objects.filter(user=self.user, pk=device or 0).delete()
        messages.success(self.request, "Notifications are off on that device.")

    @takes(on=Flag())
    def do_calendar(self, on: bool) -> None:
        with self.editing("Your calendar link is ready." if on else "The calendar link no longer works."):
            dates.set_calendar_link(self.member, on=on)


class DeadlinesPage(OrganizerPage, NoticesPage):
    """For organizers: the announcement, this phase's deadline, and each phase's usual time."""

    template_name = "notices/deadlines.html"

    @property
    def board(self) -> Noticeboard:
        return boards.board_of(self.access.campaign)

    def routine(self, board: Noticeboard) -> list[tuple[str, UsualTime | None]]:
        return [(name, board.usual_times.get(name)) for name in boards.phase_names(self.access, board)]

    def context(self) -> dict[str, Any]:
        board = self.board
        return {
            "board": board,
            "phase": deadlines.phase_now(self.access.game),
            "routine": self.routine(board),
            "weekdays": WEEKDAYS,
            "time_zones": boards.time_zones(),
        }

    def fields_announce(self) -> list[Field]:
        return [Field("text", "Announcement", "text", value=self.board.announcement)]

    def fields_deadline(self) -> list[Field]:
        board = self.board
        return [_moment_field("Deadline", board.deadline, board)]

    def fields_routine(self) -> Iterator[Field]:
        board = self.board
        days = (
            *(Option(str(day), f"{name}s") for day, name in WEEKDAYS.items()),
            Option("daily", "Every day"),
        )
        for row, (name, usually) in enumerate(self.routine(board)):
            if usually:
                yield Field(f"time-{row}", f"{name}: time", "text", value=usually.time)
            day = ("daily" if usually.weekday is None else str(usually.weekday)) if usually else ""
            yield Field(f"day-{row}", f"{name}: day", "choice", days, day)
        yield Field("time_zone", "Time zone", "text", value=board.time_zone)
        yield Field("reminder_hours", "Hours' notice", "number", value=board.reminder_hours)

    @takes(text=Text())
    def do_announce(self, text: str) -> None:
        with self.editing("It is pinned." if text.strip() else "It is taken down.") as board:
            boards.announce(board, text)

    @takes(at=Moment())
    def do_deadline(self, at: datetime | None) -> None:
        with self.editing(f"The deadline is {'set' if at else 'lifted'}.") as board:
            self.adopt_time_zone(board, at)
            boards.set_deadline(board, at)

    @takes(RoutineForm)
    def do_routine(self, time_zone: str, reminder_hours: int, routine: dict[str, UsualTime]) -> None:
        with self.editing("The usual times are saved.") as board:
            boards.set_routine(board, time_zone, reminder_hours, routine)


@panel("now")
def pinned(access: Access) -> Drawn:
    board = access.kept(boards.board_of)
    return ("notices/pinned.html", {"board": board}) if board.announcement or board.deadline else None


@panel("dashboard")
def pinned_for_members(access: Access) -> Drawn:
    if access.organizer:
        return "notices/pinned.html", {"board": access.kept(boards.board_of), "managing": True}
    return pinned(access) if access.member else None


@panel("battle-date")
def battle_date(access: Access, battle: Battle) -> Drawn:
    if battle.status != "open":
        return None
    date = next((fixture.date for fixture in dates.fixtures(access, battle.key)), None)
    board = boards.board_of(access.campaign)
    context = {"date": date, "may_date": dates.may_date(access, battle), "board": board}
    return "notices/battle_date.html", {**context, "basis": form_of(_date_fields(board, date)).basis}


@require_safe
@never_cache
def calendar_feed(request: HttpRequest, code: str) -> HttpResponse:
    subscription = get_object_or_404(mail.subscriptions(), calendar_code=code)
    return HttpResponse(
        dates.calendar(boards.board_of(subscription.campaign)), "text/calendar; charset=utf-8"
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def mail_link(request: HttpRequest, subscription_id: int, code: str) -> HttpResponse:
    """Opening it does nothing, since mail scanners open links."""
    if (subscription := mail.find(subscription_id, code)) is None:
        raise Http404
    if request.method == "POST":
        subscription.confirmed = cleaned(MailLinkForm(request.POST))["confirm"]
        subscription.email = subscription.email if subscription.confirmed else ""
        subscription.refused = False
        subscription.save(update_fields=["confirmed", "email", "refused"])
    return render(request, "notices/mail_link.html", {"subscription": subscription})
