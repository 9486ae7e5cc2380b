"""Each module of `routes` has `urlpatterns`, and is found by itself."""

from importlib import import_module
from pkgutil import iter_modules

from django.urls import URLPattern, re_path, register_converter
from django.urls.converters import IntConverter

from aftermath.api import routes
from aftermath.api.views import no_such_route


class Number(IntConverter):
    regex = "[0-9]{1,9}"  # fits any integer column


register_converter(Number, "number")

app_name = "api"
operations: list[URLPattern] = [
    pattern
    for module in iter_modules(routes.__path__)
    for pattern in import_module(f"{routes.__name__}.{module.name}").urlpatterns
]
urlpatterns = [*operations, re_path("", no_such_route, name="unknown")]
