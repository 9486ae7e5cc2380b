import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from accounts import progress
from accounts.commands import DatabaseCommand
from accounts.models import User
from aftermath.exports.archive.reading import import_campaign
from rules.core.errors import Refused


class Command(DatabaseCommand):
    help = "Add a campaign from a file that `export` wrote."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--organizer", metavar="NAME", help="who will run it; default: the site's owner")
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *args: Any, file: Path, organizer: str | None, as_json: bool, **options: Any) -> None:
        people = (
            User.objects.called(organizer) if organizer else User.objects.filter(is_owner=True).order_by("pk")
        )
        if (user := next(iter(people), None)) is None and organizer:
            raise CommandError(f"Nobody here is called {organizer}.")
        try:
            with file.open("rb") as opened, tempfile.TemporaryFile(dir=settings.DATA_DIR) as copy:
                if not opened.seekable():  # a pipe
                    shutil.copyfileobj(opened, copy)
                with progress.showing("Importing"):
                    campaign, digest = import_campaign(opened if opened.seekable() else copy, user)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except Refused as refused:
            raise CommandError(f"{refused.message} Nothing was imported.") from refused
        if as_json:
            self.stdout.write(json.dumps({"campaign": campaign.pk, "digest": digest}))
            return
        self.stdout.write(f"Imported {campaign.name} as campaign {campaign.pk}.\nDigest: {digest}")
        self.stdout.write(
            f"{user.username} organizes it, and hands each gang to its player from the Manage page."
            if user
            else "It has no organizer yet. The site's owner can take it on under “Import a campaign”."
        )
