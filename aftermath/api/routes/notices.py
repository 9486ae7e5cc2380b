"""Deadlines, battle dates, the pinned announcement, e-mail, mentions and the calendar feed."""

from datetime import datetime
from typing import Annotated

from django.urls import path, reverse
from msgspec import Meta

from accounts.links import shareable_url
from aftermath.api.endpoints import CampaignEndpoint, operation
from aftermath.notices import board as boards
from aftermath.notices import dates, mail, mentions
from aftermath.notices.models import Subscription
from aftermath.notices.schedule import UsualTime
from campaigns.access import Access
from rules.core.values import Value

When = Annotated[datetime, Meta(description="With no offset, it is in the campaign's time zone.")]


class Routine(Value, frozen=True):
    """`routine` is by the names of the campaign's `phases`. With 0 `reminder_hours` there is no reminder."""

    time_zone: str
    reminder_hours: Annotated[int, Meta(ge=0, le=boards.MOST_REMINDER_HOURS)] = 24
    routine: dict[str, UsualTime] = {}


class Deadline(Value, frozen=True):
    """`lapse` says why one that has passed waits for an organizer, and is otherwise empty."""

    at: When
    phase: str
    lapse: str


class DatedBattle(Value, frozen=True):
    battle: int
    title: str
    at: When
    place: str


class Notices(Value, frozen=True):
    announcement: str
    deadline: Deadline | None
    schedule: Routine
    battles: list[DatedBattle]


class Announcing(Value, frozen=True):
    text: Annotated[str, Meta(max_length=boards.LONGEST_ANNOUNCEMENT)]


class NewDeadline(Value, frozen=True):
    at: When | None


class NewDate(Value, frozen=True):
    at: When | None
    place: str = ""


class Following(Value, frozen=True):
    """`calendar` is the address of your feed, which needs no token. `refused` is by the mail server."""

    email: str
    confirmed: bool
    calendar: str | None
    refused: bool
    discord_id: str


class Follow(Value, frozen=True):
    """Null keeps a thing as it is, and an empty `email` or `discord_id` erases it.

    `calendar` makes a new link, or with false ends it.
    """

    email: Annotated[str, Meta(max_length=254)] | None = None
    calendar: bool | None = None
    discord_id: str | None = None


def _notices(access: Access) -> Notices:
    board = boards.board_of(access.campaign)
    return Notices(
        board.announcement,
        Deadline(board.deadline, board.phase, board.lapse) if board.deadline else None,
        Routine(board.zone.key, board.reminder_hours, board.usual_times),
        [DatedBattle(date.battle, title, date.at, date.place) for _, title, date in dates.fixtures(access)],
    )


class Board(CampaignEndpoint):
    @operation()
    def get(self) -> Notices:
        """Read the announcement, the deadline and the battles' dates"""
        return _notices(self.access)


class Announcement(CampaignEndpoint):
    @operation(who="organizer", example={"text": "No games on the 24th."})
    def put(self, body: Announcing) -> Notices:
        """Pin an announcement

        An empty text takes it down.
        """
        with boards.editing(self.request, self.access) as board:
            boards.announce(board, body.text)
        return _notices(self.access)


class PhaseDeadline(CampaignEndpoint):
    @operation(who="organizer", example={"at": None})
    def put(self, body: NewDeadline) -> Notices:
        """Set the present phase's deadline, or with null lift it"""
        with boards.editing(self.request, self.access) as board:
            boards.set_deadline(board, body.at)
        return _notices(self.access)


class Schedule(CampaignEndpoint):
    @operation(who="organizer", example={"time_zone": "Europe/London", "reminder_hours": 24, "routine": {}})
    def put(self, body: Routine) -> Notices:
        """Set the time zone, the reminder, and when each phase usually ends"""
        with boards.editing(self.request, self.access) as board:
            boards.set_routine(board, body.time_zone, body.reminder_hours, body.routine)
        return _notices(self.access)


class DateOfBattle(CampaignEndpoint):
    @operation(example={"at": None, "place": "Table 2"})
    def put(self, battle: int, body: NewDate) -> Notices:
        """Set a battle's date, or with null clear it

        For those who fight it, and for organizers.
        """
        with boards.editing(self.request, self.access) as board:
            dates.set_date(board, self.access, battle, body.at, body.place)
        return _notices(self.access)


class OwnSubscription(CampaignEndpoint):
    def following(self) -> Following:
        own = Subscription.objects.filter(campaign=self.campaign, user=self.user).first() or Subscription()
        code = own.calendar_code
        feed = shareable_url(self.request, reverse("calendar_feed", args=[code])) if code else None
        return Following(own.email, own.confirmed, feed, own.refused, own.discord_id)

    @operation(grants=True)
    def get(self) -> Following:
        """Read your e-mail address, Discord id and calendar link for this campaign"""
        return self.following()

    @operation(example={"calendar": True})
    def patch(self, body: Follow) -> Following:
        """Ask for e-mail, mentions in Discord or a calendar link

        A new address is sent a link to confirm it.
        """
        with boards.editing(self.request, self.access) as board:
            if body.email is not None:
                mail.subscribe(board, self.member, body.email)
            if body.discord_id is not None:
                mentions.set_discord_id(self.member, body.discord_id)
            if body.calendar is not None:
                dates.set_calendar_link(self.member, on=body.calendar)
        return self.following()


urlpatterns = [
    path("campaigns/<number:campaign>/notices/", Board.as_view(), name="notices"),
    path("campaigns/<number:campaign>/notices/announcement/", Announcement.as_view(), name="announcement"),
    path("campaigns/<number:campaign>/notices/deadline/", PhaseDeadline.as_view(), name="deadline"),
    path("campaigns/<number:campaign>/notices/schedule/", Schedule.as_view(), name="schedule"),
    path("campaigns/<number:campaign>/notices/subscription/", OwnSubscription.as_view(), name="subscription"),
    path("campaigns/<number:campaign>/battles/<number:battle>/date/", DateOfBattle.as_view(), name="date"),
]
