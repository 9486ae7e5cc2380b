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
worker_class = "aftermath.hosting.web_worker.EvenWorker"
threads = 6  # a campaign that is stuck holds two; with many more, a busy process slows down
preload_app = True  # so the processes share the rulebooks, and a lost one is replaced at once
timeout = 60
graceful_timeout = 20
keepalive = 130  # longer than Caddy's two minutes, or it sends requests down connections that we are closing
control_socket_disable = True

logger_class = "aftermath.hosting.web_worker.WithoutAccessLog"
logconfig_dict = {
    **_settings.LOGGING,
    "loggers": {
        **_settings.LOGGING["loggers"],
        "gunicorn.error": {"level": "INFO", "handlers": [], "propagate": True},
    },
}


def on_starting(server: Any) -> None:
    from django.db import connection

    from accounts.commands import prepare_database

    try:
        prepare_database()
    except CommandError as error:
        sys.exit(f"aftermath: {error}")
    connection.close()  # no connection may cross a fork
    if close_pool := getattr(connection, "close_pool", None):
        close_pool()
    _load_everything()
    gc.freeze()  # or each process's collector would copy the shared memory, by touching it


def _load_everything() -> None:
    """Once, before the fork, so that no player waits for it."""
    from django.template.loader import get_template
    from django.urls import reverse

    from rules.games import registry

    reverse("home")  # imports every page
    registry.load_everything()
    templates = _settings.ASSETS_DIR / "templates"
    for path in templates.rglob("*.html"):
        get_template(path.relative_to(templates).as_posix())


def post_worker_init(worker: Any) -> None:
    from aftermath.hosting import housekeeping
    from campaigns.jobs import start_runner

    housekeeping.start()
    if not _settings.REDIS_URL:
        start_runner()
