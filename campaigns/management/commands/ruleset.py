from typing import Any

import msgspec
from django.core.management import CommandParser

from accounts.commands import ProductCommand
from rules.games import registry


class Command(ProductCommand):
    help = "Print a ruleset as JSON."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", choices=registry.IDS)

    def handle(self, *args: Any, id: str, **options: Any) -> None:
        self.stdout.write(msgspec.json.format(msgspec.json.encode(registry.ruleset(id).describe())).decode())
