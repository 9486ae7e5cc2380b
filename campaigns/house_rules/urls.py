from django.urls import path

from campaigns.house_rules import pages
from campaigns.pages import reference
from campaigns.pages.extensions import Link, add_link

CAMPAIGN = "campaigns/<int:campaign>"

urlpatterns = [
    path(f"{CAMPAIGN}/house-rules/", pages.HouseRulesPage.as_view(), name="house_rules"),
    path(f"{CAMPAIGN}/house-rules/charts/", pages.ChartsPage.as_view(), name="house_charts"),
    path(f"{CAMPAIGN}/house-rules/charts/<slug:chart>/", pages.ChartPage.as_view(), name="house_chart"),
    path(f"{CAMPAIGN}/house-rules/<slug:command>/", pages.AddPage.as_view(), name="house_add"),
    path(f"{CAMPAIGN}/rules/", reference.of_campaign, name="house_reference"),
    path(f"{CAMPAIGN}/rules/<slug:chapter>/", reference.of_campaign, name="house_chapter"),
]

add_link("manage", Link("house_rules", "House rules", "home", 10))
