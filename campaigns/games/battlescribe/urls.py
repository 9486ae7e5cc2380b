from django.urls import path

from campaigns.games.battlescribe.page import CataloguePage

urlpatterns = [path("games/from-catalogue/", CataloguePage.as_view(), name="catalogue_game")]
