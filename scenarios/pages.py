"""A battle: its briefing, its report, and agreeing on it."""

from itertools import groupby
from typing import Any

from campaigns.pages.base import CampaignPage
from rules.common import battles
from rules.forms import Group, Offer
from rules.records import Battle


class BattlePage(CampaignPage):
    template_name = "battle/battle.html"
    tab = "now"

    def context(self) -> dict[str, Any]:
        battle = battles.find(self.access.game, self.kwargs["battle"], Battle)
        offers = [
            offer
            for offer in self.access.offers("report", "battle")
            if offer.fixed.get("battle") == battle.key
        ]
        report = next((offer for offer in offers if offer.place == "report"), None)
        commands = self.access.campaign.ruleset.commands
        return {
            "battle": battle,
            "report": report,
            "sides": self.sides(report) if report else [],
            "offers": [
                offer
                for offer in offers
                if offer.place == "battle" and commands[offer.command].who == "player"
            ],
            "decisions": [offer for offer in offers if commands[offer.command].who != "player"],
        }

    def sides(self, report: Offer) -> list[tuple[int, list[Group]]]:
        """The form's groups by seat, with the player's own first."""
        sides = [(seat, list(groups)) for seat, groups in groupby(report.groups, lambda group: group.seat)]
        return sorted(sides, key=lambda side: side[0] != self.access.seat)


class BattlesPage(CampaignPage):
    template_name = "battle/battles.html"
    tab = "map"

    def context(self) -> dict[str, Any]:
        return {"battles": self.access.game.everything(Battle)[::-1]}
