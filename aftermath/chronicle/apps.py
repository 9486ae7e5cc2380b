from importlib import import_module

from django.apps import AppConfig


class ChronicleConfig(AppConfig):
    name = "aftermath.chronicle"

    def ready(self) -> None:
        import_module("aftermath.chronicle.scenes")  # which follows the turns
