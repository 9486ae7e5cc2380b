from django.urls import path

from campaigns.pages.extensions import Link, add_link, plays
from trade_center import market, pages

urlpatterns = [
    path("campaigns/<int:campaign>/town/", pages.TownPage.as_view(), name="town"),
    path("campaigns/<int:campaign>/market/", market.MarketPage.as_view(), name="market"),
]

add_link("tabs", Link("town", "Town", "town", 40, lambda access: plays(access) and pages.has_town(access)))
add_link(
    "tabs", Link("market", "Market", "coin", 40, lambda access: plays(access) and market.has_market(access))
)
