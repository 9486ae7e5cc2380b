from importlib import import_module

from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "aftermath.notices"

    def ready(self) -> None:
        import_module("aftermath.notices.following")  # which follows the ledger, and registers every job
