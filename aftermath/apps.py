from importlib import import_module

from django.apps import AppConfig
from django.conf import settings


class AftermathConfig(AppConfig):
    name = "aftermath"

    def ready(self) -> None:
        if settings.REDIS_URL:
            import_module("aftermath.celery")
