"""A battle: its briefing, its report, and agreeing on it."""

from itertools import groupby
from typing import Any, cast

from django.conf import settings
from django.db.models import Subquery
from django.http import Http404

from campaigns.models import Entry
from campaigns.pages.base import CampaignPage
from rules.core.offers import Group, Offer
from rules.core.records import Battle
from rules.kit import battles
from rules.kit.matches import Matches
from rules.kit.results import CorrectResult
from scenarios.tracker import tables


class FollowingTaps(CampaignPage):
    def news(self) -> Subquery:
        """Taps are outside the ledger, and are news here too."""
        return tables.latest_shared(self.kwargs["battle"])


class BattlePage(FollowingTaps):
    template_name = "battle/battle.html"
    tab = "now"

    def context(self) -> dict[str, Any]:
        access, commands = self.access, self.access.campaign.ruleset.commands
        battle = battles.find(access.game, self.kwargs["battle"], Battle)
        offers = [
            each for each in access.offers("battle", "report") if each.fixed.get("battle") == battle.key
        ]
        report = next((offer for offer in offers if offer.place == "report"), None)
        offers = [offer for offer in offers if offer.place == "battle"]
        tracked = tables.reporting_for(access, battle.key)
        tapped = not battle.over and (tracked.uncounted or any(not tap.secret for tap in tracked.table.taps))
        return {
            "battle": battle,
            "demo": settings.DEMO,
            "report": report,
            "sides": self.sides(report) if report else [],
            "tracked": tracked if tapped else None,
            "too_late": tracked.too_late,
            "invited": battle.status == "open" and access.seat in battle.invited,
            "offers": [offer for offer in offers if commands[offer.command].who == "player"],
            "with_an_organizer": battles.needs_an_organizer(access.game, battle),
            "correction": self.correction(battle),
            "decisions": [offer for offer in offers if commands[offer.command].who != "player"],
        }

    def correction(self, battle: Battle) -> Offer | None:
        game = self.access.game
        command = cast(type[CorrectResult], game.ruleset.commands[CorrectResult.tag()])
        may = battle.over and self.access.organizer and not self.access.campaign.archived
        return command.offer_for(game, battle) if may else None

    def sides(self, report: Offer) -> list[tuple[int, list[Group]]]:
        """The form's groups by seat, with the player's own first."""
        sides = [(seat, list(groups)) for seat, groups in groupby(report.groups, lambda group: group.seat)]
        return sorted(sides, key=lambda side: side[0] != self.access.seat)


class BattlesPage(CampaignPage):
    template_name = "battle/battles.html"
    tab = "map"

    def context(self) -> dict[str, Any]:
        return {"battles": self.access.game.everything(Battle)[::-1]}


class StartPage(CampaignPage):
    template_name = "battle/start.html"

    def context(self) -> dict[str, Any]:
        if not self.access.campaign.ruleset.has(Matches):
            raise Http404
        return {"starting": self.access.offers("start")}

    def after(self, entry: Entry) -> str | None:
        fighting = self.access.game.seat(self.access.seat).battles if self.access.seat else ()
        return super().after(entry) or (self.url("battle", fighting[-1]) if fighting else None)
