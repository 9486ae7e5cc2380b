from typing import Any

from accounts.commands import ProductCommand, prepare_database


class Command(ProductCommand):
    help = "Bring the database up to date, after backing it up."

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database(migrate_server=True)
        self.stdout.write("The database is up to date.")
