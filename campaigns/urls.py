from django.urls import path

from campaigns.pages import joining, log, manage, reference, takeover
from campaigns.pages.extensions import Link, add_link, organizes, plays
from campaigns.pages.map import MapPage

urlpatterns = [
    path("", joining.home, name="home"),
    path("campaigns/new/", joining.new_campaign, name="new_campaign"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("campaigns/<int:campaign>/map/", MapPage.as_view(), name="map"),
    path("campaigns/<int:campaign>/log/", log.LogPage.as_view(), name="log"),
    path("campaigns/<int:campaign>/log/<int:number>/undo/", log.UndoPage.as_view(), name="undo"),
    path("campaigns/<int:campaign>/dice/", log.DicePage.as_view(), name="dice"),
    path("campaigns/<int:campaign>/manage/", manage.ManagePage.as_view(), name="manage"),
    path("campaigns/<int:campaign>/bring-back/", joining.bring_back, name="bring_back"),
    path("campaigns/<int:campaign>/seat/", manage.SeatPage.as_view(), name="seat"),
    path("campaigns/<int:campaign>/paper/", takeover.TakeoverPage.as_view(), name="paper"),
    path("campaigns/<int:campaign>/paper/gang/", takeover.TakeoverGangPage.as_view(), name="paper_gang"),
    path("rules/", reference.games, name="games"),
    path("rules/<slug:ruleset>/", reference.of_game, name="reference"),
    path("rules/<slug:ruleset>/rulings/", reference.of_game, {"chapter": reference.RULINGS}, name="rulings"),
    path("rules/<slug:ruleset>/<slug:chapter>/", reference.of_game, name="chapter"),
]

add_link("tabs", Link("map", "Map", "map", 30, lambda access: "map" in access.campaign.ruleset.features))
add_link(
    "tabs", Link("map", "Standings", "flag", 30, lambda access: "map" not in access.campaign.ruleset.features)
)
add_link("tabs", Link("log", "Log", "log", 60))
add_link(
    "tabs", Link("manage", "Manage", "settings", 70, lambda access: organizes(access) and not plays(access))
)
add_link("menu", Link("manage", "Manage the campaign", "settings", 20, organizes))
add_link("menu", Link("seat", "Away or leaving", "clock", 30, plays))
add_link("manage", Link("paper", "Start from paper", "log", 5, takeover.is_on_offer))
add_link("home", Link("games", "Rules reference", "book", 90))
