from importlib import import_module

from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        import_module("campaigns.play")  # which registers its job's handler
        import_module("campaigns.games.taking_up")  # which guards its command, and has stored editions found
        import_module("campaigns.games.editor.trials")  # which registers its job's handler
