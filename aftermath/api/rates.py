"""How often each caller may call, across every process.

The count is in the database. A process draws several requests from it at once, so that most cost no write.
"""

import threading
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.core.cache import caches
from django.db import DatabaseError, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from aftermath.api.models import Allowance

MINUTE = timedelta(minutes=1)
DRAWS_A_MINUTE = 60

_locks = [threading.Lock() for _ in range(64)]  # callers share them, so that there need not be one for each


class RateLimit(BaseThrottle):
    """One allowance for each user, whatever their number of tokens, and one for each anonymous address."""

    def allow_request(self, request: Request, view: Any) -> bool:
        if not settings.API_REQUESTS_A_MINUTE:
            return True
        caller = str(request.user.pk or salted_hmac("api.rates", self.get_ident(request) or "").hexdigest())
        with _locks[hash(caller) % len(_locks)]:
            in_hand, is_last, self.ends = caches["rates"].get(caller, (0, False, timezone.now()))
            if self.ends <= timezone.now() or not (in_hand or is_last):
                in_hand, is_last, self.ends = _draw(caller)
            caches["rates"].set(caller, (max(in_hand - 1, 0), is_last, self.ends))
        return bool(in_hand)

    def wait(self) -> float:
        return float((self.ends - timezone.now()).total_seconds())


def _draw(caller: str) -> tuple[int, bool, datetime]:
    """So many requests, whether they are the last, and when the minute that they belong to ends."""
    limit, now = settings.API_REQUESTS_A_MINUTE, timezone.now()
    wanted = max(limit // DRAWS_A_MINUTE, 1)
    try:
        with transaction.atomic():
            allowance, _ = Allowance.objects.select_for_update().get_or_create(
                caller=caller, defaults={"ends": now}
            )
            if not now < allowance.ends <= timezone.now() + MINUTE:
                allowance.ends, allowance.drawn = now + MINUTE, 0
            given = max(min(wanted, limit - allowance.drawn), 0)
            allowance.drawn += given
            allowance.save()
    except DatabaseError:  # a site that cannot save can still be read
        return limit, True, now + MINUTE
    return given, allowance.drawn >= limit, allowance.ends


def forget_past_minutes() -> None:
    Allowance.objects.filter(ends__lt=timezone.now()).delete()
