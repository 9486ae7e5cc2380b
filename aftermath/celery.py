"""The Celery app. It finds each Django app's `tasks.py`."""

import os
from typing import Any

from celery import Celery, signals

from aftermath.cli import load_settings

load_settings()
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")  # Django's checks would load every page, for nothing

app = Celery("aftermath")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()  # `shared_task` finds it from every thread
app.autodiscover_tasks()


@signals.setup_logging.connect
def keep_our_logging(**signal: Any) -> None:
    """With no receiver here, Celery would replace the handler that scrubs secrets."""
