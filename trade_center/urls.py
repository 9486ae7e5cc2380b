from django.urls import path

from campaigns.pages.extensions import Link, add_link, plays
from trade_center import pages

urlpatterns = [path("campaigns/<int:campaign>/town/", pages.TownPage.as_view(), name="town")]

add_link("tabs", Link("town", "Town", "town", 40, lambda access: plays(access) and pages.has_town(access)))
