"""Following the ledger. An entry only queues a job, which reads it as a spectator would."""

from datetime import timedelta
from itertools import takewhile
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone

from aftermath.notices import deadlines, webhooks
from aftermath.notices.models import Delivery, Device, Noticeboard, Subscription
from aftermath.notices.sending import tell
from aftermath.notices.waiting import Holdup, waiting_for
from campaigns import jobs
from campaigns.access import Access
from campaigns.ledger import entry_made, locked
from campaigns.membership import member_leaving
from campaigns.models import Campaign, Entry, Job, Member
from rules.core import words
from rules.core.records import Battle
from rules.kit import turns

LOG_KEPT_FOR = timedelta(days=30)


@receiver(entry_made)
def note_entry(entry: Entry, **signal: Any) -> None:
    """A campaign is followed if it has a board, or a member with a device."""
    campaign = entry.campaign
    if campaign.seed is not None or not campaign.followed:
        return
    if not Noticeboard.objects.filter(campaign=campaign.pk).exists():
        if not Device.objects.filter(user__memberships__campaign=campaign.pk).exists():
            campaign.change(followed=False)
            return
        Noticeboard.objects.create(campaign=campaign, told=entry.number - 1)
    jobs.leave_for_the_sweep(campaign, "tell")


@receiver(post_save, sender=Member)
@receiver(post_save, sender=Noticeboard)
def follow_again(instance: Member | Noticeboard, created: bool, **signal: Any) -> None:
    if created:
        Campaign.objects.filter(pk=instance.campaign_id).update(followed=True)


@receiver(post_save, sender=Device)
def follow_all_of_theirs(instance: Device, **signal: Any) -> None:
    Campaign.objects.filter(members__user=instance.user_id).update(followed=True)


@receiver(member_leaving)
def stop_telling(member: Member, **signal: Any) -> None:
    Subscription.objects.filter(campaign=member.campaign_id, user=member.user).delete()
    webhooks.switch_off_those_of(member)


def new_board(campaign: Campaign) -> Noticeboard:
    """What has happened already is not news."""
    public = Access(campaign)
    board = Noticeboard(campaign=campaign, told=campaign.version)
    board.waiting = [_mark(public, holdup) for holdup in waiting_for(public)]
    return board


@jobs.handler("tell", "Passing on the news")
def catch_up(job: Job) -> None:
    """It reads every entry since the last, so jobs that run late or out of order tell nothing twice."""
    with locked(job.its_campaign) as ledger, (public := Access(ledger.campaign)).looking():
        board = Noticeboard.objects.get(campaign=job.its_campaign)
        entries = list(public.entries.filter(number__gt=board.told).select_related("seat").order_by("number"))
        if not entries:
            return
        for told in public.tell(entry for entry in entries if not entry.undone_by_id):
            for line in told.lines:
                if line.event:
                    tell(board, line.event, line.text, [line.seat] if line.seat else [], told.entry)
        if deadlines.follow(board, public.game):
            _forget_old_work(job.its_campaign)
        _call_players(board, public, entries)
        board.told = entries[-1].number
        board.save()


def _battle(public: Access, holdup: Holdup) -> int:
    """The one that they are to play or confirm, or 0."""
    task = turns.task(public.game, holdup.seat) if holdup.seat else None
    return task.battle if task and task.title == holdup.what else 0


def _mark(public: Access, holdup: Holdup) -> str:
    """In open play a battle can outlast its round, and a round can hold several."""
    battle = _battle(public, holdup)
    return f"{f'battle {battle}' if battle else public.game.turn} {holdup.seat} {holdup.what}"


def _is_own_doing(public: Access, holdup: Holdup, entries: list[Entry]) -> bool:
    """Whoever has just acted is not told of each next step, unless another has moved their battle on."""
    if battle := _battle(public, holdup):
        scope = Battle.scope_of(battle, battle)
        entries = [entry for entry in entries if scope in entry.writes][-1:] or entries
    latest = takewhile(bool, (entry.seat for entry in reversed(entries)))
    return any(seat and seat.key == holdup.seat for seat in latest)


def _call_players(board: Noticeboard, public: Access, entries: list[Entry]) -> None:
    holdups = {_mark(public, holdup): holdup for holdup in waiting_for(public)}
    called: dict[str, list[int]] = {}
    for mark, holdup in holdups.items():
        if mark not in board.waiting and not _is_own_doing(public, holdup, entries):
            called.setdefault(holdup.what, []).append(holdup.seat)
    by = f" The deadline is {board.deadline_in_words}." if board.deadline and not board.lapse else ""
    for what, seats in called.items():
        names = words.listing(public.game.name(seat) if seat else "Organizers" for seat in seats)
        tell(board, "your-move", f"{names}: {what}.{by}", seats, entries[-1])
    board.waiting = list(holdups)


def _forget_old_work(campaign: Campaign) -> None:
    before = timezone.now() - LOG_KEPT_FOR
    Delivery.objects.filter(webhook__campaign=campaign, created__lt=before).delete()
    campaign.jobs.filter(status=Job.Status.DONE, due__lt=before).delete()
