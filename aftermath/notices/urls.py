from django.urls import path

from aftermath.notices import pages
from aftermath.notices.webhooks_page import WebhooksPage
from campaigns.pages.extensions import Link, add_link

urlpatterns = [
    path("campaigns/<int:campaign>/notices/", pages.NoticesPage.as_view(), name="notices"),
    path("campaigns/<int:campaign>/deadlines/", pages.DeadlinesPage.as_view(), name="deadlines"),
    path("campaigns/<int:campaign>/webhooks/", WebhooksPage.as_view(), name="webhooks"),
    path("calendar/<slug:code>.ics", pages.calendar_feed, name="calendar_feed"),
    path("mail/<int:subscription_id>/<slug:code>/", pages.mail_link, name="mail_link"),
]

add_link("menu", Link("notices", "Notifications and dates", "clock", 25))
add_link("manage", Link("deadlines", "Deadlines and announcement", "clock", 10))
add_link("manage", Link("webhooks", "Discord and webhooks", "link", 15))
