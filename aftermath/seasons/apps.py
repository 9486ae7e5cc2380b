from importlib import import_module

from django.apps import AppConfig


class SeasonsConfig(AppConfig):
    name = "aftermath.seasons"

    def ready(self) -> None:
        for follows_the_ledger in ("keepsakes", "voting"):
            import_module(f"{self.name}.{follows_the_ledger}")
