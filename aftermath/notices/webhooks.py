"""Adding webhooks, and delivering to them as Standard Webhooks says."""

import base64
import hmac
import re
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

import msgspec
from django.db.models import Q
from django.utils import timezone

from aftermath.notices import discord, mentions, targets
from aftermath.notices.events import EVENTS, Notice
from aftermath.notices.models import SECRET_PREFIX, Delivery, Webhook
from campaigns import jobs
from campaigns.models import Job, Member
from rules.core.errors import Refused
from rules.core.values import plain

MOST_WEBHOOKS = 10
BACK_OFF = tuple(timedelta(seconds=wait) for wait in (5, 60, 300, 1800, 2 * 3600, 5 * 3600, 10 * 3600))
LONGEST_PAUSE = 3600  # seconds
GIVE_UP_AFTER = timedelta(days=1)  # on a receiver that keeps asking us to wait


def check_url(url: str) -> None:
    """It resolves the name, so call it before any transaction."""
    try:
        targets.check(url)
    except targets.Unreachable as error:
        raise Refused(str(error), field="url") from None


def add(by: Member, url: str, format: str, events: Collection[str]) -> Webhook:
    campaign = by.campaign
    if campaign.webhooks.count() >= MOST_WEBHOOKS:
        raise Refused(f"A campaign can have {MOST_WEBHOOKS} webhooks at most.")
    if campaign.webhooks.filter(url=url).exists():
        raise Refused("That address has a webhook already.", field="url")
    return campaign.webhooks.create(url=url, format=format, events=_chosen(events), added_by=by)


def change(
    webhook: Webhook, by: Member, *, events: Collection[str] | None = None, active: bool | None = None
) -> None:
    """Whoever switches on one that nobody here added answers for it from then on."""
    if active and not (webhook.added_by and webhook.added_by.user):
        webhook.added_by = by
    webhook.events = webhook.events if events is None else _chosen(events)
    webhook.active = webhook.active if active is None else active
    webhook.save(update_fields=["events", "active", "added_by"])


def switch_off_those_of(member: Member) -> None:
    """One whose author is not known could be any organizer's."""
    theirs = Q(added_by=member) | Q(added_by=None) if member.is_organizer else Q(added_by=member)
    Webhook.objects.filter(theirs, campaign=member.campaign_id).update(active=False)


def _chosen(events: Collection[str]) -> list[str]:
    chosen: list[str] = [event for event in EVENTS if event in events]
    if not chosen:
        raise Refused("Choose at least one event.", field="events")
    return chosen


def send(webhook: Webhook, notice: Notice) -> Delivery:
    delivery = webhook.deliveries.create(notice=plain(notice))
    jobs.schedule(webhook.campaign, "deliver", lane=str(webhook.pk), payload={"delivery": delivery.pk})
    return delivery


def signature(secret: str, message_id: str, timestamp: int, body: bytes) -> str:
    key = base64.b64decode(secret.removeprefix(SECRET_PREFIX))
    signed = hmac.digest(key, f"{message_id}.{timestamp}.".encode() + body, "sha256")
    return f"v1,{base64.b64encode(signed).decode()}"


@jobs.handler("deliver", "Calling a webhook", network=True)
def deliver(job: Job) -> None:
    waiting = Delivery.objects.filter(pk=job.payload["delivery"], status=Delivery.Status.WAITING)
    if (delivery := waiting.select_related("webhook").first()) is None:
        return
    webhook, now = delivery.webhook, timezone.now()
    is_test = delivery.notice["type"] == "test"
    if not (webhook.active or is_test) or now - delivery.created > GIVE_UP_AFTER:
        why = "It was given up after a day." if webhook.active else "The webhook is switched off."
        waiting.update(status=Delivery.Status.FAILED, outcome=why)
        return
    if webhook.quiet_until and webhook.quiet_until > now:
        raise jobs.Later(webhook.quiet_until - now)
    status, outcome, wait = _attempt(delivery, [] if is_test else list(BACK_OFF[delivery.attempts :]))
    waiting.update(status=status, outcome=outcome, attempts=delivery.attempts + 1)
    if wait:
        raise jobs.Later(wait)


def _attempt(delivery: Delivery, back_off: list[timedelta]) -> tuple[str, str, timedelta | None]:
    """The delivery's new status, what happened, and when to try again."""
    webhook = Webhook.objects.filter(pk=delivery.webhook_id)
    try:
        reply = _post(delivery)
    except Refused as refused:
        return Delivery.Status.FAILED, refused.message, None
    except targets.Unreachable as error:
        outcome = str(error)
    else:
        outcome = f"It answered {reply.status}."
        if 200 <= reply.status < 300:
            return Delivery.Status.DELIVERED, outcome, None
        if 300 <= reply.status < 400:
            return Delivery.Status.FAILED, f"{outcome} Redirects are not followed.", None
        is_discord = delivery.webhook.format == Webhook.Format.DISCORD
        if reply.status == 410 or (is_discord and reply.status in discord.GONE):
            webhook.update(active=False)
            return Delivery.Status.FAILED, f"{outcome} It is gone, so the webhook is switched off.", None
        if reply.status == 429:
            # Never sooner than it asks, and slower still if it keeps asking.
            pause = max(pause_asked(reply), timedelta(seconds=delivery.attempts**2))
            webhook.update(quiet_until=timezone.now() + pause)
            return Delivery.Status.WAITING, f"{outcome} It asks us to slow down.", pause
        if is_discord and reply.status in discord.NEVER_ACCEPTED:
            return Delivery.Status.FAILED, f"{outcome} Discord will not take this message.", None
    if back_off:
        return Delivery.Status.WAITING, outcome, back_off[0]
    return Delivery.Status.FAILED, outcome, None


def _post(delivery: Delivery) -> targets.Reply:
    webhook, notice = delivery.webhook, msgspec.convert(delivery.notice, Notice)
    is_discord = webhook.format == Webhook.Format.DISCORD
    body = msgspec.json.encode(discord.message(notice, mentions.called_by(notice)) if is_discord else notice)
    message_id, timestamp = f"msg_{delivery.message_id.hex}", int(timezone.now().timestamp())
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Aftermath",
        "webhook-id": message_id,
        "webhook-timestamp": str(timestamp),
        "webhook-signature": signature(webhook.secret, message_id, timestamp, body),
    }
    jobs.let_go_of_the_database()
    target = targets.check(webhook.url)
    return targets.post(
        target._replace(path=discord.waiting(target.path)) if is_discord else target, body, headers
    )


class _RetryAfter(msgspec.Struct):
    retry_after: float


def pause_asked(reply: targets.Reply) -> timedelta:
    """Discord says how long in the body, to the millisecond. Others say it in a header."""
    seconds = float(reply.retry_after) if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", reply.retry_after) else 60
    with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        seconds = msgspec.json.decode(reply.body, type=_RetryAfter).retry_after
    return timedelta(seconds=min(max(seconds, 1), LONGEST_PAUSE))
