from importlib import import_module

from django.apps import AppConfig


class StoriesConfig(AppConfig):
    name = "aftermath.stories"

    def ready(self) -> None:
        import_module("aftermath.stories.writing")  # which follows undos
