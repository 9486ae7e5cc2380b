from django.urls import path

from campaigns.games import another, pages, taking_up
from campaigns.pages.extensions import Link, add_link

urlpatterns = [
    path("games/", pages.OwnGamesPage.as_view(), name="own_games"),
    path("games/another/", another.AnotherGamePage.as_view(), name="another_game"),
    path("games/<slug:ruleset>.yaml", pages.game_file, name="game_file"),
    path("campaigns/<int:campaign>/edition/", pages.EditionPage.as_view(), name="edition"),
    path("campaigns/<int:campaign>/game.yaml", pages.campaign_file, name="edition_file"),
]

add_link("manage", Link("edition", "Edition", "book", 15, taking_up.has_editions))
