from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.models import Job

OVERDUE_SECONDS = 60
BROKER_TIMEOUT_SECONDS = 0.5


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Only a lost database is a 503: without the broker or a worker, people can still play."""
    database, broker, age = "ok", _broker(), None
    try:
        oldest = Job.objects.due().filter(campaign__seed=None).values_list("due", flat=True).first()
        age = round((timezone.now() - oldest).total_seconds()) if oldest else None
    except DatabaseError:
        database = "unreachable"
    degraded = broker == "unreachable" or (age or 0) > OVERDUE_SECONDS
    status = "down" if database != "ok" else "degraded" if degraded else "ok"
    return JsonResponse(
        {"status": status, "database": database, "broker": broker, "oldest_due_job_seconds": age},
        status=503 if status == "down" else 200,
    )


def _broker() -> str:
    if not settings.REDIS_URL:
        return "none"
    import redis  # late, since a laptop never needs it

    wait = BROKER_TIMEOUT_SECONDS
    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=wait, socket_connect_timeout=wait) as to:
            to.ping()
    except redis.RedisError:
        return "unreachable"
    return "ok"
