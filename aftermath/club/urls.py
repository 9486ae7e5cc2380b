from django.urls import path

from aftermath.club.pages import data
from campaigns.pages.extensions import Link, add_link

urlpatterns = [
    path("accounts/delete/", data.delete_account, name="delete_account"),
    path("campaigns/import/", data.import_page, name="import_campaign"),
    path("campaigns/<int:campaign>/take-on/", data.take_on, name="take_on"),
    path("campaigns/<int:campaign>/data/", data.DataPage.as_view(), name="data"),
    path("campaigns/<int:campaign>/data/<str:name>", data.file, name="data_file"),
    path("campaigns/<int:campaign>/chronicle/", data.chronicle, name="chronicle"),
    path("watch/<slug:token>/chronicle/", data.watch_chronicle, name="watch_chronicle"),
]

add_link("menu", Link("chronicle", "Chronicle", "star", 60))
add_link("menu", Link("data", "Downloads", "box", 70))
add_link("manage", Link("data", "Export and downloads", "box", 70))
add_link("home", Link("import_campaign", "Import a campaign", "box", 70))
