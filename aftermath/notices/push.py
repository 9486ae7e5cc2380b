"""Notifications on a player's phone, by way of its browser's push service."""

from collections.abc import Collection
from datetime import datetime, timedelta

import msgspec
from django.db.models import F
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator

from aftermath.notices import devices, push_messages, targets, webhooks
from aftermath.notices.models import Device, members_at
from campaigns import jobs
from campaigns.models import Campaign, Job
from rules.core.errors import Refused
from rules.core.values import Value, plain

LONGEST_TEXT = 400  # a whole message has to fit in 4 kB
GONE = {404, 410}
BACK_OFF = webhooks.BACK_OFF[:4]


class Message(Value, frozen=True):
    """What the service worker shows. One replaces the last with the same `tag`."""

    title: str
    body: str
    path: str
    tag: str


class Push(Value, frozen=True):
    device: int
    message: Message
    made: datetime
    is_test: bool


def tell(campaign: Campaign, text: str, seats: Collection[int]) -> None:
    """The players of these seats, 0 being the organizers."""
    theirs = devices.signed_in().filter(user__memberships__in=members_at(campaign.pk, seats))
    for device in theirs.annotate(seat=F("user__memberships__seat__key")):
        _queue(campaign, device, text, "now" if device.seat in seats else "dashboard")


def send_test(campaign: Campaign, device: Device) -> None:
    _queue(
        campaign, device, "This is a test. You will be told here when it is your move.", "now", is_test=True
    )


def _queue(campaign: Campaign, device: Device, text: str, page: str, *, is_test: bool = False) -> None:
    path = reverse(page, args=[campaign.pk])
    message = Message(campaign.name, Truncator(text).chars(LONGEST_TEXT), path, tag=path)
    push = Push(device.pk, message, timezone.now(), is_test)
    jobs.schedule(campaign, "push", lane=str(device.user_id), payload=plain(push))


@jobs.handler("push", "Sending a notification", network=True)
def deliver(job: Job) -> None:
    push = msgspec.convert(job.payload, Push)
    device = devices.signed_in().filter(pk=push.device, user__memberships__campaign=job.campaign_id).first()
    if device is None or timezone.now() - push.made > push_messages.KEPT_FOR:
        return
    problem, wait = _attempt(device, push.message)
    if Device.objects.filter(pk=device.pk).exclude(problem=problem).update(problem=problem) or push.is_test:
        Campaign(pk=job.campaign_id).touch()  # so that an open page shows it
    if wait is not None and not push.is_test and job.attempts <= len(BACK_OFF):
        raise jobs.Later(max(wait, BACK_OFF[job.attempts - 1]))


def _attempt(device: Device, message: Message) -> tuple[str, timedelta | None]:
    """What went wrong, if anything; and if another try could work, the least time to wait."""
    body, headers = push_messages.seal(device, msgspec.json.encode(message))
    jobs.let_go_of_the_database()
    try:
        reply = targets.post(targets.check(device.endpoint), body, headers)
    except Refused as refused:
        return refused.message, None
    except targets.Unreachable as error:
        return f"The push service could not be reached. {error}", timedelta()
    if 200 <= reply.status < 300:
        return "", None
    problem = f"The push service answered {reply.status}."
    if reply.status in GONE:
        device.delete()
    if reply.status == 429:
        return problem, webhooks.pause_asked(reply)
    return problem, timedelta() if reply.status >= 500 else None
