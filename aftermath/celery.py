"""The Celery app. It finds each Django app's `tasks.py`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "aftermath.settings")

app = Celery("aftermath")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()  # `shared_task` finds it from every thread
app.autodiscover_tasks()
