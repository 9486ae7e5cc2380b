from django.urls import path

from aftermath.owner import campaign, games, person, site

urlpatterns = [
    path("site/", site.SitePage.as_view(), name="site"),
    path("site/backups/<str:name>", site.BackupFile.as_view(), name="site_backup"),
    path("site/campaigns/<int:number>/", campaign.ManageCampaignPage.as_view(), name="site_campaign"),
    path("site/campaigns/<int:number>/look/", campaign.SpectatePage.as_view(), name="site_look"),
    path("site/games/", games.GamesPage.as_view(), name="site_games"),
    path("site/games/<slug:game>.yaml", games.GameFile.as_view(), name="site_game_file"),
    path("site/people/", site.SitePage.as_view(), name="site_people"),
    path("site/people/<int:user_id>/", person.PersonPage.as_view(), name="site_person"),
    path("site/people/<int:user_id>/reset/", person.ResetLink.as_view(), name="issue_reset_link"),
]
