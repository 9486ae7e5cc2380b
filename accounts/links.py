"""Links that somebody opens on another device."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

_THIS_MACHINE = {"localhost", "127.0.0.1", "[::1]", "0.0.0.0"}


def shareable_url(request: HttpRequest, path: str) -> str:
    """The full address of `path`. On a phone "localhost" is the phone, so use our Wi-Fi address if we can."""
    on_this_machine = split_domain_port(request.get_host())[0] in _THIS_MACHINE
    site = settings.SITE_URL or (on_this_machine and settings.LAN_URL)
    return f"{site}{path}" if site else request.build_absolute_uri(path)


def reaches_phones(request: HttpRequest) -> bool:
    """Whether `shareable_url` gives links that work on other devices."""
    return split_domain_port(urlsplit(shareable_url(request, "/")).netloc)[0] not in _THIS_MACHINE
