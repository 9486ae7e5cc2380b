from django.urls import path

from aftermath.exports import pages
from campaigns.pages.extensions import Link, add_link

urlpatterns = [
    path("accounts/delete/", pages.delete_account, name="delete_account"),
    path("campaigns/import/", pages.import_page, name="import_campaign"),
    path("campaigns/<int:campaign>/take-on/", pages.take_on, name="take_on"),
    path("campaigns/<int:campaign>/data/", pages.DataPage.as_view(), name="data"),
    path("campaigns/<int:campaign>/data/<str:name>", pages.file, name="data_file"),
]

add_link("manage", Link("data", "Export and downloads", "box", 70))
