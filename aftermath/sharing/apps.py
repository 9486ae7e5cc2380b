from importlib import import_module

from django.apps import AppConfig


class SharingConfig(AppConfig):
    name = "aftermath.sharing"

    def ready(self) -> None:
        import_module("aftermath.sharing.links")  # which follows who leaves
