from typing import Any

import msgspec
from django.core.management import CommandParser

from accounts.commands import ProductCommand
from campaigns.games import arguments


class Command(ProductCommand):
    help = "Print a ruleset as JSON."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", help=arguments.HELP)

    def handle(self, *args: Any, id: str, **options: Any) -> None:
        described = arguments.ruleset_from(id).describe()
        self.stdout.write(msgspec.json.format(msgspec.json.encode(described)).decode())
