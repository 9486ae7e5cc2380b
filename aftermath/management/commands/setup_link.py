from typing import Any

from django.conf import settings
from django.core.management import CommandError

from accounts import one_time
from accounts.commands import DatabaseCommand


class Command(DatabaseCommand):
    help = "Print the one-time link that creates the site's owner."

    def handle(self, *args: Any, **options: Any) -> None:
        if one_time.site_has_owner():
            raise CommandError("This site has an owner already. `aftermath reset-password` lets them in.")
        self.stdout.write((settings.SITE_URL or "http://127.0.0.1:8000") + one_time.setup_path())
