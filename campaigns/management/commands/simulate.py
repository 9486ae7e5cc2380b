import json
from typing import Any

from django.core.management import CommandError, CommandParser

from accounts.commands import ProductCommand, prepare_database
from campaigns.audit import audit
from campaigns.games import arguments
from campaigns.membership import create_campaign
from campaigns.simulation import DatabaseTable
from rules.core import words
from rules.core.values import plain, replace
from rules.kit.seats import MOST_SEATS
from rules.simulation import MemoryTable, Result, Simulation, Table


class Command(ProductCommand):
    help = "Have bots play a campaign, with made-up battle results."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--ruleset", required=True, help=arguments.HELP)
        parser.add_argument("--gangs", type=int, default=8, help="default: %(default)s")
        parser.add_argument("--turns", type=int, default=10, help="default: %(default)s")
        parser.add_argument("--seed", type=int, default=1, help="one seed gives one campaign")
        parser.add_argument("--save", action="store_true", help="play into the database, not in memory")
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *args: Any, ruleset: str, gangs: int, turns: int, seed: int, **options: Any) -> None:
        if not 2 <= gangs <= MOST_SEATS:
            raise CommandError(f"--gangs runs from 2 to {MOST_SEATS}.")
        if turns < 1:
            raise CommandError("--turns is 1 or more.")
        if abs(seed) >= 2**63:
            raise CommandError("--seed has to fit in 64 bits.")

        campaign, rules = None, arguments.ruleset_from(ruleset)
        if options["save"]:
            prepare_database()
            campaign = create_campaign(f"Simulation {seed}", rules, organizer=None, seed=seed)
            result = self.simulate(table := DatabaseTable(campaign), gangs, turns, seed)
            table.hand_over()
            result = replace(result, violations=result.violations + audit(campaign))
        else:
            result = self.simulate(MemoryTable(rules, seed), gangs, turns, seed)

        if options["as_json"]:
            self.stdout.write(json.dumps({**plain(result), "campaign": campaign and campaign.pk}))
        else:
            counts = (result.turns, "turn"), (result.battles, "battle"), (result.inputs, "input")
            self.stdout.write(f"Played {words.listing(words.count(*count) for count in counts)}.")
            self.stdout.write(
                f"Digest: {result.digest}" + (f"\nSaved as campaign {campaign.pk}." if campaign else "")
            )
        if result.violations:
            raise CommandError("\n  ".join(["The simulation broke these rules:", *result.violations]))

    def simulate(self, table: Table, gangs: int, turns: int, seed: int) -> Result:
        def show_progress(turn: int) -> None:
            if self.stderr.isatty():
                self.stderr.write(f"\rTurn {turn} of {turns}", str, ending="")

        simulation = Simulation(table, seed)
        simulation.seat_bots(gangs)
        result = simulation.play_turns(turns, show_progress)
        if self.stderr.isatty():
            self.stderr.write("\r\x1b[K", str, ending="")
        return result
