"""A form that is sent twice, by a double tap or a reload, does its work once.

Django masks the CSRF token afresh for every page, so a form's fields name one drawing of it. Game commands
need none of this, since the ledger knows their repeats.
"""

import hashlib
import time
from typing import Any

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac
from django_htmx.http import HttpResponseClientRedirect

from aftermath.api.idempotency import forget_old_receipts
from aftermath.api.models import Receipt
from aftermath.hosting.middleware import Handler

PATIENCE_SECONDS = 20  # of a twin, for the first to finish


class ResentFormMiddleware:
    """A repeat goes where the first went. What was refused, or only shown, can be sent again.

    A view that makes something and answers with a page, not a redirect, says so with 201 and a `Location`.
    """

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: Any) -> HttpResponseBase:
        request.receipt = None
        response = self.get_response(request)
        if request.receipt is not None:
            if address := _where_it_went(request, response):
                request.receipt.update(reply=address)
            else:
                request.receipt.delete()
        return response

    def process_view(self, request: Any, view: object, args: object, kwargs: object) -> HttpResponse | None:
        if request.method != "POST" or getattr(view, "csrf_exempt", False):
            return None
        if (
            "csrfmiddlewaretoken" not in request.POST
            or "command" in request.POST
            or not request.user.is_authenticated
        ):
            return None
        forget_old_receipts(request.user)
        named = {"user": request.user, "key": _key(request)}
        receipt: QuerySet[Receipt] = Receipt.objects.filter(**named)
        # No transaction holds the claim, or a long import would keep the whole of SQLite waiting.
        give_up = time.monotonic() + PATIENCE_SECONDS
        while True:
            first, is_new = Receipt.objects.get_or_create(**named)
            if is_new:
                request.receipt = receipt
                return None
            if first.reply or time.monotonic() > give_up:
                return _as_before(request, first.reply)
            time.sleep(0.1)


def _key(request: HttpRequest) -> str:
    """Keyed with the site's secret, since a password may be among the fields."""
    files = [_digest(upload) for name in request.FILES for upload in request.FILES.getlist(name)]
    sent = ascii([request.get_full_path(), sorted(request.POST.lists()), files])
    return f"form {salted_hmac(__name__, sent, algorithm='sha256').hexdigest()}"  # no API key has a space


def _digest(upload: UploadedFile) -> str:
    digest = hashlib.sha256()
    for chunk in upload.chunks():
        digest.update(chunk)
    upload.seek(0)
    return digest.hexdigest()


def _where_it_went(request: Any, response: HttpResponseBase) -> str | None:
    if response.status_code in (201, 302):
        return response.get("Location")
    if request.htmx and response.status_code == 200:
        return response.get("HX-Redirect") or request.get_full_path()
    return None


def _as_before(request: Any, address: str | None) -> HttpResponse:
    if address:
        messages.info(request, "That had been sent already, and was done once.")
    else:
        messages.warning(
            request, "That had been sent already, and is still being done. Look again in a minute."
        )
    return (HttpResponseClientRedirect if request.htmx else redirect)(address or "/")
