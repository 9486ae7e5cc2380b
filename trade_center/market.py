"""The Market screen, for a game whose gangs buy and sell between battles without sending anybody."""

from typing import Any

from campaigns.access import Access
from campaigns.pages.base import CampaignPage
from rules.kit.features.town import Basket

FEATURE = "market"


def has_market(access: Access) -> bool:
    return FEATURE in access.campaign.ruleset.features


class MarketPage(CampaignPage):
    template_name = "town/market.html"
    tab = "market"
    feature = FEATURE

    def context(self) -> dict[str, Any]:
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
