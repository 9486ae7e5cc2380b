"""Sending one piece of news to the webhooks and the people that want it."""

from collections.abc import Iterable
from typing import Literal

from django.utils import timezone

from aftermath.notices import mail, push, webhooks
from aftermath.notices.events import CALLS, Event, Notice, NoticeData
from aftermath.notices.models import Delivery, Noticeboard, Webhook
from campaigns.models import Entry

_MAILED_TO_SEATS: set[Event] = {*CALLS, "battle-dated"}
_MAILED_TO_ALL: set[Event] = {"announcement", "campaign-ended"}


def _notice(
    board: Noticeboard,
    event: Event | Literal["test"],
    text: str,
    seats: Iterable[int] = (),
    entry: Entry | None = None,
) -> Notice:
    campaign = board.campaign
    url = board.link(campaign.get_absolute_url())
    data = NoticeData(campaign.pk, campaign.name, url, text, tuple(seats), entry.reference if entry else None)
    return Notice(event, entry.created if entry else timezone.now(), data)


def tell(
    board: Noticeboard, event: Event, text: str, seats: Iterable[int] = (), entry: Entry | None = None
) -> None:
    """`text` has to be something that a spectator may know."""
    notice = _notice(board, event, text, seats, entry)
    for webhook in board.campaign.webhooks.filter(active=True):
        if event in webhook.events:
            webhooks.send(webhook, notice)
    if event in CALLS:
        push.tell(board.campaign, text, notice.data.seats)
    if event in _MAILED_TO_SEATS | _MAILED_TO_ALL:
        mail.tell(board, event, text, None if event in _MAILED_TO_ALL else notice.data.seats)


def send_test(board: Noticeboard, webhook: Webhook) -> Delivery:
    return webhooks.send(
        webhook, _notice(board, "test", "This is a test. News of the campaign will come here.")
    )
