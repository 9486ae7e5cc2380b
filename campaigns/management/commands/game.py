import sys
from typing import Any

import msgspec
from django.core.management import CommandParser

from accounts.commands import ProductCommand
from campaigns.games import arguments
from rules.core import words
from rules.core.values import plain
from rules.game_files import trying
from rules.game_files.format.faults import Faulty
from rules.game_files.format.json_schema import json_schema

FAULTY = 1


class Command(ProductCommand):
    help = "Check a game file, or print the format's JSON Schema."

    def add_arguments(self, parser: CommandParser) -> None:
        """Each subcommand names the method that it `runs`."""
        subcommands = parser.add_subparsers(required=True, metavar="SUBCOMMAND")

        about = (
            "Load a file, run its examples and let bots play. Exits 0 if sound, 1 if faulty, 2 if unreadable."
        )
        check = subcommands.add_parser("check", help=about, description=about, allow_abbrev=False)
        check.add_argument("file")
        check.add_argument("--json", action="store_true", dest="as_json", help="print the result as JSON")
        check.set_defaults(runs=self.check_file)

        about = "Print the format as a JSON Schema, for an editor."
        subcommands.add_parser("schema", help=about, description=about).set_defaults(runs=self.print_schema)

    def handle(self, *args: Any, **options: Any) -> None:
        options["runs"](**options)

    def check_file(self, file: str, as_json: bool, **options: Any) -> None:
        try:
            verdict = trying.check(arguments.read(file))
        except Faulty as faulty:
            verdict = trying.Verdict(readable=False, faults=faulty.faults)
        if as_json:
            self.write_json({"sound": not verdict.faults, **plain(verdict)})
        elif verdict.faults:
            count = words.count(len(verdict.faults), "fault")
            self.stdout.write("\n".join([*map(str, verdict.faults), f"{file} has {count}."]))
        else:
            examples, battles = (
                words.count(verdict.examples, "example"),
                words.count(verdict.battles, "battle"),
            )
            self.stdout.write(f"{verdict.name} is sound: {examples} held, and bots played {battles}.")
        if verdict.faults:
            sys.exit(FAULTY if verdict.readable else arguments.UNREADABLE)

    def print_schema(self, **options: Any) -> None:
        self.write_json(json_schema())

    def write_json(self, value: object) -> None:
        self.stdout.write(msgspec.json.format(msgspec.json.encode(value)).decode())
