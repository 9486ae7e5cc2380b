from django.urls import path, re_path

from aftermath.api import views
from aftermath.api.routes import route_modules

app_name = "api"
urlpatterns = [
    path("schema/", views.schema, name="schema"),
    path("docs/", views.docs, name="docs"),
    *(pattern for module in route_modules() for pattern in module.urlpatterns),
    re_path("", views.no_such_route, name="unknown"),
]
