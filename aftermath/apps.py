import gc
from importlib import import_module

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_migrate

from aftermath.hosting.backups.writing import back_up_before_migrating


class AftermathConfig(AppConfig):
    name = "aftermath"

    def ready(self) -> None:
        gc.set_threshold(20_000)  # about one page's objects, nearly all of which are gone by its end
        pre_migrate.connect(back_up_before_migrating, self)
        if settings.REDIS_URL:
            import_module("aftermath.celery")
