from django.urls import path

from aftermath.club.pages import data, house, paper
from campaigns.pages import reference
from campaigns.pages.extensions import Link, add_link

urlpatterns = [
    path("accounts/delete/", data.delete_account, name="delete_account"),
    path("campaigns/import/", data.import_page, name="import_campaign"),
    path("campaigns/<int:campaign>/take-on/", data.take_on, name="take_on"),
    path("campaigns/<int:campaign>/data/", data.DataPage.as_view(), name="data"),
    path("campaigns/<int:campaign>/data/<str:name>", data.file, name="data_file"),
    path("campaigns/<int:campaign>/chronicle/", data.chronicle, name="chronicle"),
    path("watch/<slug:token>/chronicle/", data.watch_chronicle, name="watch_chronicle"),
    path("campaigns/<int:campaign>/house-rules/", house.HouseRulesPage.as_view(), name="house_rules"),
    path("campaigns/<int:campaign>/house-rules/charts/", house.ChartsPage.as_view(), name="house_charts"),
    path(
        "campaigns/<int:campaign>/house-rules/charts/<slug:chart>/",
        house.ChartPage.as_view(),
        name="house_chart",
    ),
    path("campaigns/<int:campaign>/house-rules/<slug:command>/", house.AddPage.as_view(), name="house_add"),
    path("campaigns/<int:campaign>/rules/", reference.of_campaign, name="house_reference"),
    path("campaigns/<int:campaign>/rules/<slug:chapter>/", reference.of_campaign, name="house_chapter"),
    path("campaigns/<int:campaign>/paper/", paper.PaperPage.as_view(), name="paper"),
    path("campaigns/<int:campaign>/paper/gang/", paper.PaperGangPage.as_view(), name="paper_gang"),
]

add_link("manage", Link("paper", "Start from paper", "log", 5, paper.is_on_offer))
add_link("manage", Link("house_rules", "House rules", "home", 10))
add_link("manage", Link("data", "Export and downloads", "box", 70))
