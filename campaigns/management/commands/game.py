import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from django.core.management import CommandError, CommandParser

from accounts import progress
from accounts.commands import ProductCommand
from campaigns.games import arguments
from rules.core import words
from rules.core.errors import Refused
from rules.core.values import plain
from rules.game_files import trying
from rules.game_files.catalogues import files
from rules.game_files.catalogues.converting import Preview, Wishes, convert
from rules.game_files.format.faults import Faulty
from rules.game_files.format.json_schema import json_schema

FAULTY = 1


class Command(ProductCommand):
    help = "Check a game file, make one from BattleScribe data, or print the format's JSON Schema."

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

        about = "Write a game file from BattleScribe data, and list what was left out. Exits 2 if it cannot."
        made = subcommands.add_parser("from-catalogue", help=about, description=about, allow_abbrev=False)
        made.add_argument("source", help="a folder or a zip, with a .gst file and its .cat files")
        made.add_argument("out", help="the game file to write")
        made.add_argument("--system", default="", help="default: the one that most catalogues use")
        made.add_argument("--cost-type", default="", help="default: the one that prices are mostly in")
        made.add_argument("--name", default="", help="default: the game system's")
        made.add_argument("--funds", type=int, metavar="N", help="what a gang starts with")
        made.add_argument("--json", action="store_true", dest="as_json", help="print the preview as JSON")
        made.set_defaults(runs=self.from_catalogue)

        about = "Print the format as a JSON Schema, for an editor."
        subcommands.add_parser("schema", help=about, description=about).set_defaults(runs=self.print_schema)

    def handle(self, *args: Any, **options: Any) -> None:
        options["runs"](**options)

    def check_file(self, file: str, as_json: bool, **options: Any) -> None:
        try:
            with progress.showing("Checking"):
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

    def from_catalogue(self, source: str, out: str, as_json: bool, **options: Any) -> None:
        wishes = Wishes(**{name: options[name] for name in Wishes.__struct_fields__})
        if Path(out).resolve() == Path(source).resolve():
            raise CommandError("Give the game file a path of its own.", returncode=arguments.UNREADABLE)
        try:
            with progress.showing("Converting"):
                converted = convert(files.from_path(Path(source)), wishes)
            Path(out).write_bytes(converted.source)
        except Refused as refused:
            raise CommandError(refused.message, returncode=arguments.UNREADABLE) from None
        except OSError as error:
            message = f"Cannot write “{out}”: {error.strerror}."
            raise CommandError(message, returncode=arguments.UNREADABLE) from None
        if as_json:
            self.write_json(converted.preview)
        else:
            self.stdout.write("\n".join(_told(converted.preview, out)))

    def print_schema(self, **options: Any) -> None:
        self.write_json(json_schema())

    def write_json(self, value: object) -> None:
        self.stdout.write(msgspec.json.format(msgspec.json.encode(value)).decode())


def _told(preview: Preview, out: str) -> Iterator[str]:
    for what, picked in (("Game system", preview.system), ("Cost type", preview.cost_type)):
        others = f" Not used: {words.listing(each.name for each in picked.others)}." if picked.others else ""
        yield f"{what}: {picked.name}. {picked.why}{others}"
    yield f"Starting funds: {preview.funds:,}. {preview.why_funds}"
    for note in preview.left_out:
        yield f"\n{note.why} ({len(note.names)}):\n  {'; '.join(note.names)}"
    factions, profiles = (
        words.count(len(preview.factions), "faction"),
        words.count(preview.profiles, "profile"),
    )
    yield f"\nWrote {out}: {factions}, {profiles} and {words.count(preview.gear, 'piece')} of gear."
