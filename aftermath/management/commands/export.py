from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from accounts import progress
from accounts.commands import DatabaseCommand
from aftermath.exports.archive.writing import export
from aftermath.hosting.atomic_files import replacing
from campaigns.models import Campaign
from rules.core.errors import Refused


class Command(DatabaseCommand):
    help = "Write one campaign, whole, to a file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign", type=int, help="its id, as in the address of its pages")
        parser.add_argument("file", type=Path, help="JSON, which is compressed if the name ends in .gz")

    def handle(self, *args: Any, campaign: int, file: Path, **options: Any) -> None:
        if (found := Campaign.objects.filter(pk=campaign, importing=False).first()) is None:
            raise CommandError(f"There is no campaign {campaign}.")
        try:
            is_a_device = file.exists() and not file.is_file()
            with (
                file.open("wb") if is_a_device else replacing(file.resolve()) as output,
                progress.showing("Exporting"),
            ):
                export(found, output, packed=file.suffix == ".gz")
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        except Refused as refused:
            raise CommandError(refused.message) from refused
        self.stdout.write(f"Exported {found.name} to {file}.")
