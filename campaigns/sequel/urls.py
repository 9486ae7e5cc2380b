from django.urls import path

from campaigns.pages.extensions import Link, add_link, panel
from campaigns.sequel.pages import SequelPage, invitation, leads_on

urlpatterns = [path("campaigns/<int:campaign>/next/", SequelPage.as_view(), name="sequel")]

add_link("manage", Link("sequel", "The next campaign", "flag", 80, leads_on))
for place in ("now", "dashboard"):
    panel(place)(invitation)
