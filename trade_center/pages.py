"""The Town screen: send fighters out, see what happens to them, then shop."""

from typing import Any

from campaigns.access import Access
from campaigns.models import Entry
from campaigns.pages.base import CampaignPage
from campaigns.pages.extensions import Drawn, panel
from rules.kit.features.town import TradeCenter

FEATURE = "trade-center"


def has_town(access: Access) -> bool:
    return FEATURE in access.campaign.ruleset.features


class TownPage(CampaignPage):
    template_name = "town/town.html"
    tab = "town"
    feature = FEATURE

    def context(self) -> dict[str, Any]:
        game, seat = self.access.game, self.access.seat
        return {
            "town": game.ruleset.part(TradeCenter).town(game, seat),
            "done": [offer for offer in self.access.offers("done") if not offer.refusal],
        }

    def announce(self, entry: Entry) -> None:
        """The page itself tells the story of a visit, so only what happens outside one needs a word."""
        if not entry.command.keys() & {"prompt", "activities"}:
            super().announce(entry)

    def after(self, entry: Entry) -> str | None:
        """Questions are asked here, but a turn that has been ended goes on from Now."""
        given = self.access.campaign.ruleset.commands[entry.command["command"]]
        return self.url("now") if given.place == "done" else None


@panel("build")
def invitation(access: Access) -> Drawn:
    return ("town/invitation.html", {}) if has_town(access) else None


@panel("now")
def casualties(access: Access) -> Drawn:
    offers = access.offers("town-casualty") if has_town(access) else []
    possible = [offer for offer in offers if not offer.refusal]
    return ("town/casualties.html", {"casualties": possible}) if possible else None
