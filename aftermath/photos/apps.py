from importlib import import_module

from django.apps import AppConfig


class PhotosConfig(AppConfig):
    name = "aftermath.photos"

    def ready(self) -> None:
        import_module("aftermath.photos.keeping")  # which follows undos
