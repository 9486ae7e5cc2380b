"""The Market screen, for a game whose gangs buy and sell between battles without sending anybody."""

from typing import Any

from django.http import Http404

from campaigns.access import Access
from campaigns.news import TABLE
from campaigns.pages.base import CampaignPage
from rules.kit.features.town import Basket


def has_market(access: Access) -> bool:
    """A later edition of a game may be the first to have shops."""
    return "market" in access.game.ruleset.features


class MarketPage(CampaignPage):
    template_name = "town/market.html"
    tab = "market"
    topic = TABLE

    def context(self) -> dict[str, Any]:
        if not has_market(self.access):
            raise Http404
        game, seat = self.access.game, self.access.seat
        offers = self.access.offers("market")
        return {
            "sheet": game.peek_gang(seat) and game.ruleset.sheet(game, game.seat(seat).key),
            "baskets": [Basket.of(offer) for offer in offers if not offer.refusal],
            "closed": next((offer.refusal for offer in offers), "")
            if all(each.refusal for each in offers)
            else "",
            "actions": [offer for offer in self.access.offers("now") if offer.fixed and not offer.refusal],
        }
