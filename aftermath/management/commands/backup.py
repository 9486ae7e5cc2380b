import sys
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.db import DatabaseError

from accounts import progress
from accounts.commands import ProductCommand
from aftermath.hosting.backups import writing
from aftermath.hosting.backups.file import BackupError, header


class Command(ProductCommand):
    help = "Write the whole site to a file. It can go on serving meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="- for standard output")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            if str(file) == "-":
                self._to_a_pipe()
            else:
                self._to_a_file(file)
        except DatabaseError as error:
            raise CommandError(f"Cannot read the database: {error}") from error
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error

    def _to_a_pipe(self) -> None:
        if sys.stdout.isatty():
            raise CommandError("A backup is not text. Name a file, or send the output to one.")
        with progress.showing("Backing up"):
            writing.write(sys.stdout.buffer)

    def _to_a_file(self, file: Path) -> None:
        try:
            if file.exists() and not (file.is_file() and (not file.stat().st_size or header(file))):
                raise CommandError(f"{file} is not a file. Name one in it, or - for standard output.")
        except BackupError:
            raise CommandError(f"{file} exists, and only an earlier backup may be overwritten.") from None
        with progress.showing("Backing up"):
            writing.write_file(file)
        self.stdout.write(f"Backed up to {file}. It holds everyone's secrets, so keep it private.")
