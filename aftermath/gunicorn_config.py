"""How gunicorn serves the site: `gunicorn --config python:aftermath.gunicorn_config`."""

import gc
import sys
from typing import Any

from django.conf import settings as _settings
from django.core.management import CommandError

from aftermath.cli import load_settings

load_settings()

wsgi_app = "aftermath.wsgi:application"
workers = _settings.WEB_PROCESSES
worker_class = "gthread"
threads = 8  # a request that waits for its campaign's lock holds up a thread, not a process
preload_app = True  # so the processes share the rulebooks, and a lost one is replaced at once
timeout = 60
graceful_timeout = 20
keepalive = 10  # longer than the pause between a page's polls
control_socket_disable = True

# There is no access log, because invite and reset links are addresses.
logconfig_dict = {
    **_settings.LOGGING,
    "loggers": {
        **_settings.LOGGING["loggers"],
        "gunicorn.error": {"level": "INFO", "handlers": [], "propagate": True},
        "gunicorn.access": {"level": "ERROR", "handlers": [], "propagate": False},
    },
}


def on_starting(server: Any) -> None:
    from django.db import connection
    from django.urls import reverse

    from accounts.commands import prepare_database
    from rules import registry

    try:
        prepare_database()
    except CommandError as error:
        sys.exit(f"aftermath: {error}")
    connection.close()  # no connection may cross a fork
    if close_pool := getattr(connection, "close_pool", None):
        close_pool()
    reverse("home")  # imports every page
    registry.rulesets()
    gc.freeze()  # or each process's collector would copy the shared memory, by touching it


def post_worker_init(worker: Any) -> None:
    if not _settings.REDIS_URL:
        from campaigns.jobs import start_runner

        start_runner()
