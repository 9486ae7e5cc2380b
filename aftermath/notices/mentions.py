"""Whom a Discord message pings. An id is looked up as the message leaves, so no delivery holds one."""

import re

from aftermath.notices.events import CALLS, Notice
from aftermath.notices.models import Subscription, members_at
from campaigns.models import Member
from rules.core.errors import Refused

WHERE_TO_FIND = (
    "In Discord's settings, turn on Developer Mode under Advanced. "
    "Then open your own profile and choose Copy User ID."
)


def set_discord_id(member: Member, given: str) -> None:
    """An empty one stops the mentions."""
    given = given.strip()
    # Discord would refuse the whole message for a number that does not fit in 63 bits.
    if given and not (re.fullmatch(r"[1-9][0-9]{16,18}", given) and int(given) < 2**63):
        message = f"A Discord id is a number of 17 to 19 digits, and not your name there. {WHERE_TO_FIND}"
        raise Refused(message, field="discord_id")
    own = {"discord_id": given}
    Subscription.objects.update_or_create(campaign=member.campaign, user_id=member.user_id, defaults=own)


def called_by(notice: Notice) -> list[str]:
    if notice.type not in CALLS:
        return []
    campaign = notice.data.campaign
    called = members_at(campaign, notice.data.seats).filter(user__is_active=True).values("user")
    given = Subscription.objects.filter(campaign=campaign, user__in=called).exclude(discord_id="")
    return sorted(set(given.values_list("discord_id", flat=True)))
