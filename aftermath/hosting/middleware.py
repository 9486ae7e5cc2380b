from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.urls import reverse
from django.utils.http import urlencode
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

Handler = Callable[[HttpRequest], HttpResponseBase]

_COMPRESSIBLE = ("text/", "image/svg", "application/json", "application/vnd.oai.openapi")


def content_security_policy(get_response: Handler) -> Handler:
    """No inline script or style, no eval, nothing from another site. A view may send a policy of its own."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
        return response

    return middleware


def forget_redirects(get_response: Handler) -> Handler:
    """A laptop is behind a tunnel one week and not the next, so the redirect to HTTPS is not for good."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if response.status_code == 301:
            response["Cache-Control"] = "no-store"
        return response

    return middleware


def keep_versioned_files(get_response: Handler) -> Handler:
    """A static file with a checksum in its address never changes."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if (
            request.path.startswith(settings.STATIC_URL)
            and "v" in request.GET
            and response.status_code == 200
        ):
            response["Cache-Control"] = "max-age=31536000, public, immutable"
        return response

    return middleware


def sign_in_on_a_whole_page(get_response: Handler) -> Handler:
    """When a session has ended, htmx would put the sign-in page inside the fragment that it asked for."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if response.status_code == 302 and (htmx := HtmxDetails(request)):
            sign_in = reverse(settings.LOGIN_URL)
            if response["Location"].startswith(sign_in):
                page = htmx.current_url_abs_path or "/"
                return HttpResponseClientRedirect(f"{sign_in}?{urlencode({'next': page})}")
        return response

    return middleware


class CompressText(GZipMiddleware):
    """Gzip pages and static files alike, but not fonts and pictures, nor a byte range of anything."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_text = response.get("Content-Type", "").startswith(_COMPRESSIBLE)
        if not is_text or response.status_code == 206 or request.method == "HEAD":
            return response
        return super().process_response(request, response)
