import json
import sys
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from accounts.commands import ProductCommand
from campaigns.games import arguments
from rules.core import words
from rules.core.errors import Refused
from rules.core.values import replace
from rules.kit.features.rosters import rostering
from rules.kit.rosters import cells, drafts, factions, readers
from rules.kit.rosters.checking import Check

ILLEGAL, UNREADABLE = 1, 2


class Command(ProductCommand):
    help = "Read and check a roster file, saving nothing. Exits 0 if it is legal, 1 if not, 2 if unreadable."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", help="CSV, TSV, xlsx, .ros, .rosz or New Recruit's JSON; - for standard input"
        )
        parser.add_argument("--ruleset", required=True, help=arguments.HELP)
        parser.add_argument(
            "--faction", default="", metavar="ID", help="default: the file's, or the profiles'"
        )
        parser.add_argument("--limit", default="", metavar="N", help="default: the file's, or the game's")
        parser.add_argument(
            "--table", type=int, default=0, metavar="N", help="which, if the file has several"
        )
        parser.add_argument("--json", action="store_true", dest="as_json", help="print the result as JSON")

    def handle(self, *args: Any, file: str, ruleset: str, faction: str, limit: str, **options: Any) -> None:
        try:
            checked = _check(file, ruleset, faction, limit, options["table"])
        except (Refused, CommandError) as error:
            if options["as_json"]:
                self.write_json(cost=0, models=0, legal=False, problems=[str(error)], warnings=[])
            self.stderr.write(str(error))
            sys.exit(UNREADABLE)
        if options["as_json"]:
            names = ("cost", "models", "legal", "problems", "warnings")
            self.write_json(**{name: getattr(checked, name) for name in names})
        else:
            self.stdout.write("\n".join(_report(checked)))
        if not checked.legal:
            sys.exit(ILLEGAL)

    def write_json(self, **result: object) -> None:
        self.stdout.write(json.dumps(result))


def _check(file: str, game: str, faction: str, limit: str, table: int) -> Check:
    ruleset = arguments.ruleset_from(game)
    adapter = rostering(ruleset)
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
            data = source.read(readers.LARGEST_FILE + 1)
    except OSError as error:
        raise Refused(f"Cannot open {cells.quoted(file)}: {error.strerror}.") from None
    reading = readers.read(data, adapter.layout, "" if file == "-" else file, table)
    if faction:
        known = adapter.factions(drafts.Workbench(ruleset).game)
        chosen = factions.named(faction, known).id if known else faction
        reading = replace(reading, roster=replace(reading.roster, faction=chosen))
    return drafts.check(ruleset, reading, drafts.read_limit(ruleset, limit))


def _report(checked: Check) -> list[str]:
    lines = [checked.roster.name]
    for line, verdict in zip(checked.roster.lines, checked.verdicts, strict=True):
        count = line.count and f"×{line.count}"
        typed = " · ".join(
            filter(None, [line.name, line.profile, count, " ".join(cells.written(line.gear).split())])
        )
        lines.append(f"{verdict.cost or '?':>11}  {typed}")
    limit = "" if checked.limit is None else f" of {checked.limit:,}"
    return [
        *lines,
        *(f"Warning: {warning}" for warning in checked.warnings),
        *(f"Problem: {problem}" for problem in checked.problems),
        f"{checked.cost:,}{limit} points, {words.count(checked.models, 'model')}: "
        + ("legal." if checked.legal else "not legal."),
    ]
