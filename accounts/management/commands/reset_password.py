from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from accounts import one_time
from accounts.commands import DatabaseCommand
from accounts.models import User


class Command(DatabaseCommand):
    help = "Print a one-time link that sets a new password, for an owner who is locked out."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="?", help="whose password (default: the site's owner)")
        site = settings.SITE_URL or "http://127.0.0.1:8000"
        parser.add_argument("--url", default=site, help="the site (default: %(default)s)")

    def handle(self, *args: Any, name: str | None, url: str, **options: Any) -> None:
        if name:
            person = next(iter(User.objects.called(name)), None)
            if person is None:
                raise CommandError(f"Nobody here is called {name!r}.")
        elif (person := User.objects.filter(is_owner=True, is_active=True).first()) is None:
            raise CommandError(
                "This site has no owner yet. `aftermath setup-link` prints a link that creates one."
            )
        self.stdout.write(f"While the site is running, {person.username} can set a new password here, once:")
        self.stdout.write(url.rstrip("/") + one_time.reset_path(person))
