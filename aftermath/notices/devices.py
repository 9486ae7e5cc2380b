"""The browsers that have asked for notifications. Each lasts as long as the sign-in or token that asked."""

import re
from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from aftermath.notices import push_messages, webhooks
from aftermath.notices.models import Device
from rules.core.errors import Refused

MOST_DEVICES = 10

_KINDS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")  # an iPhone also claims to be a Mac
_UNUSABLE = "This browser gave a subscription that cannot be used. Try another browser."


def signed_in() -> QuerySet[Device]:
    lasting = Q(session__expire_date__gt=timezone.now()) | Q(token__isnull=False)
    return Device.objects.filter(lasting, user__is_active=True)


def belonging_to(user: User) -> QuerySet[Device]:
    return signed_in().filter(user=user).order_by("pk")


def add(
    request: HttpRequest, user: User, endpoint: str, p256dh: str, auth: str, *, token: int | None = None
) -> Device:
    """A sign-in has one device, and a `token` any number.

    It resolves the push service's name, so call it before any transaction.
    """
    browser = request.headers.get("User-Agent", "")
    device = Device(
        user=user,
        session_id=None if token else request.session.session_key or "",
        token_id=token,
        name=next((kind for kind in _KINDS if kind in browser), "Browser"),
        endpoint=endpoint,
        p256dh=p256dh,
        auth=auth,
    )
    _check(device)
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=user.pk)  # so that two cannot both be the last
        same_browser = Q() if token else Q(session=device.session_id)
        Device.objects.filter(Q(endpoint=endpoint) | same_browser).delete()
        if belonging_to(user).count() >= MOST_DEVICES:
            raise Refused(
                f"You can have notifications on {MOST_DEVICES} devices at most. Turn one off first."
            )
        device.save()
    return device


def _check(device: Device) -> None:
    if not (
        re.fullmatch(r"https://[!-~]+", device.endpoint)
        and re.fullmatch(r"[\w-]{87}=?", device.p256dh, re.ASCII)
        and re.fullmatch(r"[\w-]{22}(==)?", device.auth, re.ASCII)
    ):
        raise Refused(_UNUSABLE)
    webhooks.check_url(device.endpoint)
    try:
        push_messages.seal(device, b"")
    except ValueError:
        raise Refused(_UNUSABLE) from None


@receiver([password_changed, password_reset])
def forget_all(user: User, **signal: Any) -> None:
    """Whoever had the old password could have added one."""
    Device.objects.filter(user=user).delete()
