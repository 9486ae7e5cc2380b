"""When tokens end by themselves."""

from typing import Any

from allauth.account.signals import password_reset
from django.dispatch import receiver

from accounts.models import User
from aftermath.api.models import Token
from campaigns.membership import member_leaving
from campaigns.models import Member


@receiver(member_leaving)
def revoke_those_for_the_campaign(member: Member, **signal: Any) -> None:
    Token.objects.filter(user=member.user, campaign=member.campaign_id).delete()


@receiver(password_reset)
def revoke_all(user: User, **signal: Any) -> None:
    """Whoever had the old password could have made one."""
    user.tokens.all().delete()
