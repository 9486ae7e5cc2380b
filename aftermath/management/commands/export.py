from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from accounts.commands import DatabaseCommand
from aftermath.club.archive.writing import export, pack
from campaigns.models import Campaign


class Command(DatabaseCommand):
    help = "Write one campaign, whole, to a file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign", type=int, help="its id, as in the address of its pages")
        parser.add_argument("file", type=Path, help="JSON, which is compressed if the name ends in .gz")

    def handle(self, *args: Any, campaign: int, file: Path, **options: Any) -> None:
        if (found := Campaign.objects.filter(pk=campaign, importing=False).first()) is None:
            raise CommandError(f"There is no campaign {campaign}.")
        try:
            file.touch(mode=0o600)  # it will hold secrets; and an export that cannot be written is not logged
            with file.open("ab"):
                document = export(found)
            file.write_bytes(pack(document) if file.suffix == ".gz" else document)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        self.stdout.write(f"Exported {found.name} to {file}.")
