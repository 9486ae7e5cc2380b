from importlib import import_module

from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "aftermath.api"

    def ready(self) -> None:
        import_module("aftermath.api.revoking")
