"""The devices that get your push notifications, for all of your campaigns."""

from contextlib import AbstractContextManager, nullcontext
from datetime import datetime
from typing import Annotated, Any
from urllib.parse import urlsplit

from django.shortcuts import get_object_or_404
from django.urls import path
from msgspec import Meta, field

from aftermath.api.endpoints import Endpoint, Operation, operation
from aftermath.api.paging import Page
from aftermath.notices import devices, push_messages
from aftermath.notices.models import Device
from rules.core.errors import Refused
from rules.core.values import Value


class DeviceDetail(Value, frozen=True):
    """`service` is the push service's host: the whole address and the keys are never shown.

    `token` is the one that added it, or null for a browser. `problem` is with the latest message.
    """

    id: int
    name: str
    service: str
    token: int | None
    created: datetime
    problem: str


class DeviceKeys(Value, frozen=True):
    p256dh: str
    auth: str


class NewDevice(Value, frozen=True):
    """What a browser's `PushSubscription.toJSON()` gives."""

    endpoint: str
    keys: DeviceKeys
    expires: Annotated[float | None, Meta(description="Ignored.")] = field(
        default=None, name="expirationTime"
    )


class SiteKey(Value, frozen=True):
    """The `applicationServerKey` to subscribe with."""

    key: str


def _device(device: Device) -> DeviceDetail:
    service = urlsplit(device.endpoint).hostname or ""
    return DeviceDetail(device.pk, device.name, service, device.token_id, device.created, device.problem)


class DeviceEndpoint(Endpoint):
    """A device serves every campaign, so a token for one cannot even list them."""

    def admit(self, operation: Operation, path: dict[str, Any]) -> None:
        super().admit(operation, path)
        if self.token and self.token.campaign_id:
            raise Refused("This token is for one campaign only.", code="token-scope")


class Devices(DeviceEndpoint):
    @operation()
    def get(self) -> Page[DeviceDetail]:
        """List your devices"""
        return Page([_device(device) for device in devices.belonging_to(self.user)])

    @operation(
        status=201, example={"endpoint": "https://push.example/abc", "keys": {"p256dh": "…", "auth": "…"}}
    )
    def post(self, body: NewDevice) -> DeviceDetail:
        """Add a device

        It lasts as long as the token or the sign-in that adds it, and replaces any with the same `endpoint`.
        That has to be `https`, and cannot be a private address.
        """
        keys, token = body.keys, self.token.pk if self.token else None
        try:
            added = devices.add(self.request, self.user, body.endpoint, keys.p256dh, keys.auth, token=token)
        except Refused as refused:
            if refused.field == "url":  # the guard's name for it
                refused.field = "endpoint"
            raise
        return _device(added)


class OneDevice(DeviceEndpoint):
    @operation()
    def delete(self, device: int) -> None:
        """Remove a device"""
        get_object_or_404(devices.belonging_to(self.user), pk=device).delete()


class PushSiteKey(DeviceEndpoint):
    def looking(self) -> AbstractContextManager[None]:
        return nullcontext()  # the key is made on first use, and a snapshot is for reading only

    @operation()
    def get(self) -> SiteKey:
        """Read the site's public push key"""
        return SiteKey(push_messages.site_key().for_browsers)


urlpatterns = [
    path("me/devices/", Devices.as_view(), name="devices"),
    path("me/devices/site-key/", PushSiteKey.as_view(), name="site-key"),
    path("me/devices/<number:device>/", OneDevice.as_view(), name="device"),
]
