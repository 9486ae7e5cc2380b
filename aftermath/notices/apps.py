from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "aftermath.notices"
