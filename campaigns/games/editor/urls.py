from django.urls import path

from campaigns.games.editor import pages, parts

urlpatterns = [
    path("", pages.DraftsPage.as_view(), name="game_drafts"),
    path("<int:draft>/", pages.DraftPage.as_view(), name="game_draft"),
    path("<int:draft>/part/", parts.PartPage.as_view(), name="game_draft_part"),
    path("<int:draft>/pasted/", parts.PastePreview.as_view(), name="game_draft_pasted"),
    path("<int:draft>/trial/", pages.TrialPage.as_view(), name="game_draft_trial"),
    path("<int:draft>/game.yaml", pages.DraftFile.as_view(), name="game_draft_file"),
]
