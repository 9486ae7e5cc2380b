"""Whether the site can do its work, for a monitor and for a visitor whose request has failed."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

from django.conf import settings
from django.core.cache.backends.db import DatabaseCache
from django.db import DatabaseError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from aftermath.models import CacheEntry
from campaigns import jobs

OVERDUE_SECONDS = 60
BROKER_TIMEOUT_SECONDS = 0.5
TRIAL_BYTES = 256 * 1024  # more than a turn's closing writes
CANNOT_SAVE = "The site cannot save anything: its disk is full or read-only. Tell whoever runs it."


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Only the database makes it a 503: without the broker, a worker or backups, people can still play."""
    database, disk, broker, age = database_state(), _disk(), _broker(), None
    if database != "unreachable" and (oldest := jobs.due().values_list("due", flat=True).first()):
        age = round((timezone.now() - oldest).total_seconds())
    degraded = disk != "ok" or broker == "unreachable" or (age or 0) > OVERDUE_SECONDS
    status = "down" if database != "ok" else "degraded" if degraded else "ok"
    return JsonResponse(
        {
            "status": status,
            "database": database,
            "disk": disk,
            "broker": broker,
            "oldest_due_job_seconds": age,
        },
        status=503 if status == "down" else 200,
    )


def server_error(request: HttpRequest) -> HttpResponse:
    if cannot_save():
        return HttpResponse(render_to_string("cannot_save.html", {"message": CANNOT_SAVE}), status=503)
    return defaults.server_error(request)


def cannot_save() -> bool:
    """Whether a request that has failed could not save. With no connection, asking would only add a wait."""
    return connection.connection is not None and database_state() == "unwritable"


def database_state() -> Literal["ok", "unwritable", "unreachable"]:
    try:
        CacheEntry.objects.exists()
    except DatabaseError:
        return "unreachable"
    try:
        _write_a_row()
    except DatabaseError:
        return "unwritable"
    # SQLite's log can have room for one row on a disk that has none for more.
    return "unwritable" if connection.vendor == "sqlite" and _disk() != "ok" else "ok"


def _write_a_row() -> None:
    row = CacheEntry(cache_key="health", value="", expires=timezone.now())
    with _unless_somebody_is_writing():
        CacheEntry.objects.bulk_create(
            [row], update_conflicts=True, unique_fields=["cache_key"], update_fields=["expires"]
        )


@contextmanager
def _unless_somebody_is_writing() -> Iterator[None]:
    """On SQLite that is an answer too, and one that needs no waiting."""
    if connection.vendor != "sqlite":
        yield
        return
    cursor = connection.cursor()
    (patience,) = cursor.execute("PRAGMA busy_timeout").fetchone()
    cursor.execute("PRAGMA busy_timeout = 0")
    try:
        yield
    except OperationalError as error:
        if getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_BUSY:
            raise
    finally:
        cursor.execute(f"PRAGMA busy_timeout = {patience}")


def _disk() -> str:
    try:
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as trial:
            trial.write(os.urandom(TRIAL_BYTES))
    except OSError:
        return "unwritable"
    return "ok"


def _broker() -> str:
    if not settings.REDIS_URL:
        return "none"
    import redis  # late, since a laptop never needs it

    waits = dict.fromkeys(("socket_timeout", "socket_connect_timeout"), BROKER_TIMEOUT_SECONDS)
    try:
        with redis.Redis.from_url(settings.REDIS_URL, **waits, **settings.REDIS_TLS) as broker:
            broker.ping()
    except redis.RedisError:
        return "unreachable"
    return "ok"


class StrictDatabaseCache(DatabaseCache):
    """Django's hides a failure to write, which allauth then takes for too many attempts to sign in."""

    def add(self, key: Any, *args: Any, **kwargs: Any) -> bool:
        added = super().add(key, *args, **kwargs)
        if not added and database_state() != "ok":
            raise OperationalError(CANNOT_SAVE)
        return added
