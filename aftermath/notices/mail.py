"""E-mail, for those who ask for it, on a site that has a mail server."""

from collections.abc import Collection
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from aftermath.notices.events import EVENTS, Event
from aftermath.notices.models import Noticeboard, Subscription, members_at
from campaigns import jobs
from campaigns.models import Campaign, Job, Member
from rules.core.errors import Refused

ASK_AT_MOST_EVERY = timedelta(minutes=1)
CONFIRMATION = (
    "{name} asked for news of this campaign at this address. If that was not you, do nothing.\n\n"
    "To confirm it:"
)


def subscriptions() -> QuerySet[Subscription]:
    """Those of people who are still in their campaign."""
    return Subscription.objects.filter(
        campaign__in=Campaign.objects.reachable(),
        user__is_active=True,
        user__memberships__campaign=F("campaign"),
    )


def turned_away(campaign: Campaign) -> QuerySet[Subscription]:
    return subscriptions().filter(campaign=campaign, refused=True).select_related("user").order_by("pk")


def subscribe(board: Noticeboard, member: Member, email: str) -> None:
    """Nothing else goes to an address until its owner confirms it. An empty one stops the mail."""
    subscription, _ = Subscription.objects.get_or_create(campaign=board.campaign, user_id=member.user_id)
    if email == subscription.email and subscription.confirmed:
        return
    subscription.email, subscription.confirmed, subscription.refused = email, False, False
    if email:
        _ask_to_confirm(board, subscription)
    subscription.save()


def _ask_to_confirm(board: Noticeboard, subscription: Subscription) -> None:
    if not settings.SENDS_MAIL:
        raise Refused("This site has no mail server. Its owner can name one in EMAIL_URL.", field="email")
    try:
        subscription.clean_fields(exclude=["campaign", "user", "asked"])
    except ValidationError:
        raise Refused("That is not an e-mail address.", field="email") from None
    now = timezone.now()
    if Subscription.objects.filter(user=subscription.user_id, asked__gt=now - ASK_AT_MOST_EVERY).exists():
        raise Refused("A confirmation has just been sent. Wait a minute before the next.", field="email")
    subscription.asked = now
    _queue(board, subscription, "Confirm your address", None)


def tell(board: Noticeboard, event: Event, text: str, seats: Collection[int] | None) -> None:
    """Mail the players of these seats, 0 being the organizers; or with None, everyone."""
    if not settings.SENDS_MAIL:
        return
    members = board.campaign.members.all() if seats is None else members_at(board.pk, seats)
    subject = "It is your move" if event == "your-move" else EVENTS[event]
    body = f"{text}\n\n{board.link(board.campaign.get_absolute_url())}\n\nTo stop these e-mails:"
    wanted = subscriptions().filter(campaign=board.campaign, confirmed=True, user__in=members.values("user"))
    for subscription in wanted:
        _queue(board, subscription, subject, body)


def _queue(board: Noticeboard, subscription: Subscription, subject: str, body: str | None) -> None:
    """No body means a confirmation. The job holds no name or address, which would outlive the account."""
    payload = {
        "subscription": subscription.pk,
        "code": code(subscription),
        "subject": " ".join(f"{board.campaign.name}: {subject}".split()),
        "body": body,
    }
    jobs.schedule(board.campaign, "mail", payload=payload)


def code(subscription: Subscription) -> str:
    """It is good for one address of one subscription."""
    signed = f"{subscription.pk} {subscription.email}"
    return salted_hmac("notices.mail", signed, algorithm="sha256").hexdigest()[:32]


def find(subscription_id: int, given: str) -> Subscription | None:
    found = subscriptions().exclude(email="").filter(pk=subscription_id).select_related("campaign").first()
    return found if found and constant_time_compare(given, code(found)) else None


@jobs.handler("mail", "Sending an e-mail", network=True)
def send(job: Job) -> None:
    letter = job.payload
    if not (settings.SENDS_MAIL and (subscription := find(letter["subscription"], letter["code"]))):
        return
    board = Noticeboard.objects.get(campaign=job.campaign_id)
    link = board.link(reverse("mail_link", args=[subscription.pk, letter["code"]]))
    headers = {"List-Unsubscribe": f"<{link}>", "Auto-Submitted": "auto-generated"}
    body = letter["body"] or CONFIRMATION.format(name=subscription.user.username)
    jobs.let_go_of_the_database()
    try:
        EmailMessage(letter["subject"], f"{body}\n{link}\n", to=[subscription.email], headers=headers).send()
    except SMTPRecipientsRefused as refused:
        if any(status < 500 for status, _ in refused.recipients.values()):  # "try again later"
            raise
        same = Subscription.objects.filter(pk=subscription.pk, email=subscription.email)
        same.update(refused=True, confirmed=False)
        board.campaign.touch()
