"""A battle: its briefing, its report, and agreeing on it."""

from itertools import groupby
from typing import Any

from django.conf import settings

from campaigns.pages.base import CampaignPage
from rules.common import battles
from rules.engine import run
from rules.engine.game import Game
from rules.forms import Group, Offer
from rules.records import Battle
from rules.tabletop.table import Table
from scenarios.tracker import tables


class BattlePage(CampaignPage):
    template_name = "battle/battle.html"
    tab = "now"

    def context(self) -> dict[str, Any]:
        battle = battles.find(self.access.game, self.kwargs["battle"], Battle)
        offers = [offer for offer in self.access.offers("battle") if offer.fixed.get("battle") == battle.key]
        tracked = self.tracked(battle)
        report = self.report(battle, tracked)
        commands = self.access.campaign.ruleset.commands
        return {
            "battle": battle,
            "demo": settings.DEMO,
            "report": report,
            "sides": self.sides(report) if report else [],
            "tracked": tracked.view() if tracked else None,
            "offers": [offer for offer in offers if commands[offer.command].who == "player"],
            "decisions": [offer for offer in offers if commands[offer.command].who != "player"],
        }

    def tracked(self, battle: Battle) -> Table | None:
        """The battle's table, if it knows anything that no report does."""
        since = battle.reported_at if battle.status != "open" else 0
        news = tables.stored(self.access, battle.key).filter(after_entry__gte=since)
        if battle.over or not any(not row.tap.secret for row in news):
            return None
        return tables.table_for(self.access, battle.key)

    def report(self, battle: Battle, tracked: Table | None) -> Offer | None:
        game = self.access.game
        if tracked:  # pencilled into a copy of the state, which is never saved
            game = Game(game.ruleset, game.source)
            game.put(tracked.tracker.drafted())
        offers = run.offers(game, self.access.seat, organizer=self.access.organizer, places=["report"])
        return next((offer for offer in offers if offer.fixed.get("battle") == battle.key), None)

    def sides(self, report: Offer) -> list[tuple[int, list[Group]]]:
        """The form's groups by seat, with the player's own first."""
        sides = [(seat, list(groups)) for seat, groups in groupby(report.groups, lambda group: group.seat)]
        return sorted(sides, key=lambda side: side[0] != self.access.seat)


class BattlesPage(CampaignPage):
    template_name = "battle/battles.html"
    tab = "map"

    def context(self) -> dict[str, Any]:
        return {"battles": self.access.game.everything(Battle)[::-1]}
