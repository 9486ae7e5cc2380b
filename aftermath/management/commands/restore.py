import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import DatabaseError

from accounts import progress
from accounts.commands import ProductCommand
from aftermath.hosting.backups.file import header
from aftermath.hosting.backups.restoring import restore


class Command(ProductCommand):
    help = "Load a backup, from either database into either, all at once or not at all."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="- for standard input")
        parser.add_argument(
            "--replace", action="store_true", help="replace this site's data, after backing it up"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder, progress.showing("Restoring"):
                if str(file) == "-":  # it is read twice: to check it, and to load it
                    with (file := Path(folder, "input")).open("wb") as copy:
                        shutil.copyfileobj(sys.stdin.buffer, copy)
                made, replaced = header(file).made, restore(file, replace=replace)
        except DatabaseError as error:
            raise CommandError(f"Nothing was restored. The database says: {error}") from error
        except OSError as error:
            raise CommandError(
                f"Nothing was restored. {error.filename or file}: {error.strerror}."
            ) from error
        self.stdout.write(f"Restored the site as it was on {made:%Y-%m-%d at %H:%M} UTC.")
        if replaced:
            self.stdout.write(f"What it replaced is in {replaced}")
