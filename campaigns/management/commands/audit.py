from typing import Any

from django.core.management import CommandError, CommandParser

from accounts import progress
from accounts.commands import DatabaseCommand
from campaigns.audit import audit
from campaigns.models import Campaign
from rules.core import words


class Command(DatabaseCommand):
    help = "Check the rows against the ledger, and the dice against their secrets."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign", nargs="?", type=int, help="a campaign's id; default: all of them")

    def handle(self, *args: Any, campaign: int | None, **options: Any) -> None:
        campaigns = Campaign.objects.filter(importing=False).order_by("pk")
        if campaign is not None and not (campaigns := campaigns.filter(pk=campaign)):
            raise CommandError(f"There is no campaign {campaign}.")
        faults = 0
        for each in campaigns:
            with progress.showing(f"Checking campaign {each.pk}"):
                problems = audit(each)
            faults += len(problems)
            verdict = (
                words.count(len(problems), "problem") if problems else f"all {each.version:,} entries agree"
            )
            self.stdout.write("\n  ".join([f"{each.pk} {each.name}: {verdict}", *problems]))
        if faults:
            raise CommandError(f"The audit found {words.count(faults, 'problem')}.")
        if not campaigns:
            self.stdout.write("There is no campaign to check.")
