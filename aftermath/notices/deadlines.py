"""Deadlines: a reminder, and then the defaults. Everything here runs under the campaign's lock."""

from datetime import datetime, timedelta
from typing import Any

import msgspec
from django.dispatch import receiver
from django.utils import timezone

from aftermath.notices.models import Noticeboard
from aftermath.notices.sending import tell
from aftermath.notices.waiting import waiting_for
from campaigns import jobs
from campaigns.access import Access
from campaigns.ledger import locked
from campaigns.models import Campaign, Job
from campaigns.play import APP, play
from rules.core import words
from rules.core.errors import Refused
from rules.core.records import ENDED
from rules.core.values import Value, plain, replace
from rules.engine.game import Game
from rules.engine.parsing import parse_command
from rules.kit.turns import MoveOn, due
from scenarios.tracker.guards import lost_by_moving_on

LEAST_NOTICE = timedelta(hours=1)  # a phase that opens just before its usual time ends at the next
GRACE = timedelta(minutes=10)  # any later, and players may have been unable to reach the site
MOST_NUDGES = 10  # a default can raise further questions
MOST_PUT_ASIDE = 12


class EarlierDeadline(Value, frozen=True):
    moment: str
    phase: str
    deadline: datetime | None


def phase_now(game: Game) -> str:
    return next((phase.name for phase in game.ruleset.phases(game, 0) if phase.state == "now"), "")


def follow(board: Noticeboard, game: Game) -> bool:
    """Drop the deadline of a phase that is over, and set the next one's. Says whether it did either.

    Players see more phases than the rules stop at. Among those the board only ever moves forward, though one
    player's question can take the campaign back a step, and one with no time of its own keeps the last.
    """
    moment, phase = MoveOn.moment(game), phase_now(game)
    if moment != board.moment:
        _change_moment(board, game, moment, phase)
        return True
    if board.lapse and board.deadline and board.deadline > timezone.now():  # the clock had jumped ahead
        set_deadline(board, board.deadline)
    names = [each.name for each in game.ruleset.phases(game, 0)]
    if board.phase in names and phase in names[: names.index(board.phase) + 1]:
        return False
    is_over = phase != board.phase and phase in board.routine
    board.phase = phase
    if is_over:
        set_as_usual(board, game)
    return is_over


def _change_moment(board: Noticeboard, game: Game, moment: str, phase: str) -> None:
    """An undo can bring a phase back, and with it comes its deadline, unless that has passed."""
    aside = msgspec.convert(board.put_aside, list[EarlierDeadline])
    earlier = next((each for each in aside if each.moment == moment), None)
    aside = [each for each in aside if each != earlier]
    board.put_aside = plain(
        [*aside, EarlierDeadline(board.moment, board.phase, board.deadline)][-MOST_PUT_ASIDE:]
    )
    board.moment, board.phase = moment, phase
    if earlier is None or (earlier.deadline and earlier.deadline <= timezone.now()):
        set_as_usual(board, game)
    else:
        board.phase = earlier.phase
        set_deadline(board, earlier.deadline)
        follow(board, game)


@receiver(jobs.sweeping)
def notice_the_clock_going_back(**signal: Any) -> None:
    early = Noticeboard.objects.filter(deadline__gt=timezone.now()).exclude(lapse="")
    for campaign in Campaign.objects.running().filter(pk__in=early.values("campaign")):
        with locked(campaign):
            _followed(campaign)


def set_as_usual(board: Noticeboard, game: Game) -> None:
    usually = board.usual_times.get(board.phase) if game.state.phase != ENDED else None
    set_deadline(board, usually.next_after(timezone.now() + LEAST_NOTICE, board.zone) if usually else None)


def set_deadline(board: Noticeboard, at: datetime | None) -> None:
    if at == board.deadline and not board.lapse:
        return
    board.deadline, board.lapse = at, ""
    board.set_alarms()
    board.campaign.touch()


def _followed(campaign: Campaign) -> Noticeboard:
    board = Noticeboard.objects.get(campaign=campaign)
    follow(board, Access(campaign).game)
    board.save()
    return board


def _still_due(job: Job) -> Noticeboard | None:
    board = _followed(job.its_campaign)
    return board if job.payload["deadline"] == board.deadlines_set and not board.lapse else None


@jobs.handler("reminder", "Reminding players of a deadline")
def remind(job: Job) -> None:
    with locked(job.its_campaign):
        board, public = _still_due(job), Access(job.its_campaign)
        if not board or not board.deadline or board.deadline <= timezone.now():
            return
        if seats := sorted({holdup.seat for holdup in waiting_for(public)}):
            names = words.listing(public.game.name(seat) if seat else "an organizer" for seat in seats)
            text = f"The deadline is {board.deadline_in_words}. Still to move: {names}."
            tell(board, "deadline-near", text, seats)


@jobs.handler("deadline", "Keeping a deadline")
def expire(job: Job) -> None:
    with locked(job.its_campaign):
        if not (board := _still_due(job)) or not board.deadline:
            return
        if timezone.now() - board.deadline > GRACE:
            _leave_to_organizer(board, Noticeboard.Lapse.MISSED)
        elif not _give_defaults(board, job):
            _leave_to_organizer(board, Noticeboard.Lapse.BLOCKED)
        board.save()


def _give_defaults(board: Noticeboard, job: Job) -> bool:
    """Move things on until the phase is over. False if it takes a decision, such as on an unplayed battle."""
    given = {"command": MoveOn.tag(), "at": board.moment, "at_deadline": True}
    command = parse_command(job.its_campaign.ruleset, given)  # a ruleset may have its own
    if lost_by_moving_on(Access(job.its_campaign)):
        return False
    for nudge in range(MOST_NUDGES):
        try:
            play(
                job.its_campaign,
                replace(command, once_more=True) if nudge else command,
                APP,
                f"job-{job.pk}-{nudge}",
            )
        except Refused:
            return False
        game = Access(job.its_campaign).game
        if follow(board, game):
            return True
        if due(game):
            set_deadline(board, None)
            return True
    return False


def _leave_to_organizer(board: Noticeboard, lapse: Noticeboard.Lapse) -> None:
    board.lapse = lapse
    board.campaign.touch()
    tell(board, "your-move", f"The deadline was {board.deadline_in_words}. {lapse.label}", [0])
