"""What people change on a campaign's noticeboard. Pages and the API both come through here."""

import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest
from django.utils import timezone

from accounts import links
from aftermath.notices import deadlines, following
from aftermath.notices.models import Noticeboard
from aftermath.notices.schedule import UsualTime
from aftermath.notices.sending import tell
from campaigns import membership
from campaigns.access import Access
from campaigns.ledger import locked
from campaigns.models import Campaign
from rules.core.errors import Refused
from rules.core.records import ENDED
from rules.core.values import plain

LONGEST_ANNOUNCEMENT = 1000
MOST_REMINDER_HOURS = 168
FURTHEST = timedelta(days=366)


@cache
def time_zones() -> list[str]:
    return sorted(name for name in available_timezones() if "/" in name or name == "UTC")


def board_of(campaign: Campaign) -> Noticeboard:
    """For reading: a blank one if the campaign has none."""
    return next(iter(Noticeboard.objects.filter(campaign=campaign.pk)), None) or Noticeboard(
        campaign=campaign
    )


@contextmanager
def editing(request: HttpRequest, access: Access) -> Iterator[Noticeboard]:
    """The board, up to date and under the campaign's lock. It is saved unless the block is refused."""
    with locked(access.campaign) as ledger:
        campaign = ledger.campaign
        board = Noticeboard.objects.filter(campaign=campaign).first() or following.new_board(campaign)
        if not board.origin or (access.organizer and links.reaches_phones(request)):
            board.origin = links.shareable_url(request, "/").removesuffix("/")
        deadlines.follow(board, Access(campaign).game)
        before = board.deadline
        yield board
        board.save()
        if board.deadline != before:
            membership.log(ledger, access.member, "set-deadline", _change_in_words(board, before))
    access.campaign.refresh_from_db(fields=["touches"])


def _change_in_words(board: Noticeboard, before: datetime | None) -> str:
    deadline = f"the deadline for {board.phase}" if board.phase else "the deadline"
    if before is None:
        return f"An organizer sets {deadline}: {board.deadline_in_words}."
    if board.deadline is None:
        return f"An organizer lifts {deadline}, which was {board.in_words(before)}."
    return f"An organizer moves {deadline} from {board.in_words(before)} to {board.deadline_in_words}."


def within_a_year(board: Noticeboard, at: datetime, field: str) -> datetime:
    """A time with no zone is by the campaign's clock."""
    board.time_zone = board.zone.key
    at, now = at if timezone.is_aware(at) else at.replace(tzinfo=board.zone), timezone.now()
    if not now - FURTHEST < at < now + FURTHEST:
        raise Refused("Choose a time within a year of today.", field=field)
    return at.astimezone(UTC).replace(microsecond=0)


def announce(board: Noticeboard, text: str) -> None:
    """An empty text takes the announcement down."""
    text = "\n".join(" ".join(line.split()) for line in text.strip().splitlines())
    if any(unicodedata.category(character) == "Cc" for character in text.replace("\n", "")):
        raise Refused("An announcement cannot hold control characters.", field="text")
    if len(text) > LONGEST_ANNOUNCEMENT:
        raise Refused(f"An announcement can be {LONGEST_ANNOUNCEMENT:,} characters at most.", field="text")
    if text == board.announcement:
        return
    board.announcement = text
    board.campaign.touch()
    if text:
        tell(board, "announcement", text)


def set_deadline(board: Noticeboard, at: datetime | None) -> None:
    """For the present phase alone."""
    if at:
        if Access(board.campaign).game.state.phase == ENDED:
            raise Refused("The campaign has ended.", field="at")
        if (at := within_a_year(board, at, "at")) <= timezone.now():
            raise Refused(f"{board.in_words(at)} has passed already.", field="at")
    deadlines.set_deadline(board, at)


def phase_names(access: Access, board: Noticeboard) -> list[str]:
    """The phases that can be given a usual time: this turn's, and any that have one."""
    game = access.game
    return list(
        dict.fromkeys([*(phase.name for phase in game.ruleset.phases(game, 0)), *sorted(board.routine)])
    )


def set_routine(
    board: Noticeboard, time_zone: str, reminder_hours: int, routine: Mapping[str, UsualTime]
) -> None:
    """The present deadline moves only if its own phase's usual time has changed."""
    public = Access(board.campaign)
    if time_zone not in time_zones():
        raise Refused("Name a time zone such as Europe/London.", field="time_zone")
    if routine.keys() - set(names := phase_names(public, board)):
        raise Refused(f"The phases are: {', '.join(names)}.", field="routine")
    before, after = board.usual_times.get(board.phase), routine.get(board.phase)
    moved = before != after or (after and time_zone != board.time_zone)
    reminder_moved = reminder_hours != board.reminder_hours
    board.time_zone, board.reminder_hours, board.routine = time_zone, reminder_hours, plain(routine)
    board.campaign.touch()
    if moved:
        deadlines.set_as_usual(board, public.game)
    if reminder_moved:
        board.set_alarms()
