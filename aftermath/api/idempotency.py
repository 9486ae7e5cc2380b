"""`Idempotency-Key`: sending a POST again changes nothing, and gets the first reply."""

import hashlib
import re
from collections.abc import Callable
from datetime import timedelta

import msgspec
from django.db import transaction
from django.utils import timezone
from rest_framework.request import Request

from accounts.models import User
from aftermath.api.models import Receipt
from aftermath.api.reading import invalid
from rules.core.errors import Refused
from rules.core.values import plain

HEADER = "Idempotency-Key"
PATTERN = r"^[!-~]{1,200}$"
KEPT_FOR = timedelta(days=1)


def key_of(request: Request) -> str:
    key = request.headers.get(HEADER, "")
    if key and not re.fullmatch(PATTERN, key):
        raise invalid("An idempotency key is up to 200 ASCII characters, with no spaces.", HEADER)
    return key


def forget_old_receipts(user: User) -> None:
    Receipt.objects.filter(user=user, created__lt=timezone.now() - KEPT_FOR).delete()


def is_known(user: User, key: str) -> bool:
    forget_old_receipts(user)
    return Receipt.objects.filter(user=user, key=key).exists()


@transaction.atomic
def once(user: User, key: str, request: object, act: Callable[[], object]) -> object:
    """A twin that arrives meanwhile waits at the unique key. A refusal leaves no receipt."""
    fingerprint = hashlib.sha256(msgspec.json.encode(request, order="sorted")).hexdigest()
    forget_old_receipts(user)
    receipt, is_new = Receipt.objects.get_or_create(user=user, key=key, defaults={"fingerprint": fingerprint})
    if receipt.fingerprint != fingerprint:
        raise Refused("That idempotency key has been used for something else.", code="key-reused")
    if is_new:
        receipt.reply = plain(act())
        receipt.save(update_fields=["reply"])
    return receipt.reply
