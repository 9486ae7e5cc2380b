from django.urls import path

from factions.strongholds.pages import BasesPage

urlpatterns = [path("campaigns/<int:campaign>/gangs/<int:seat>/bases/", BasesPage.as_view(), name="bases")]
