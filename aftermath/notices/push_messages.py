"""Encrypting and signing a push message (RFC 8291 and 8292). The library is slow to load, so it waits."""

from datetime import timedelta
from urllib.parse import urlsplit

from django.conf import settings

from aftermath.notices.models import Device, PushKey

KEPT_FOR = timedelta(days=1)  # by the push service, for a phone that is off


def site_key() -> PushKey:
    from webpush.vapid import VAPID

    if key := PushKey.objects.first():
        return key
    private, public, for_browsers = VAPID.generate_keys()
    made = {"private": private.decode(), "public": public.decode(), "for_browsers": for_browsers}
    return PushKey.objects.get_or_create(pk=1, defaults=made)[0]


def seal(device: Device, content: bytes) -> tuple[bytes, dict[str, str]]:
    """The body and the headers to post. Raises `ValueError` if the device's keys are no good."""
    from webpush import WebPush
    from webpush.types import WebPushSubscription

    key = site_key()
    # Apple refuses a contact at localhost.
    contact = f"aftermath@{urlsplit(settings.SITE_URL).hostname or 'example.org'}"
    sender = WebPush(key.private.encode(), key.public.encode(), contact, int(KEPT_FOR.total_seconds()))
    subscription = {"endpoint": device.endpoint, "keys": {"p256dh": device.p256dh, "auth": device.auth}}
    message = sender.get(content, WebPushSubscription.model_validate(subscription))
    headers = {name: str(value) for name, value in message.headers.items()}
    return message.encrypted, headers | {"content-type": "application/octet-stream", "urgency": "high"}
