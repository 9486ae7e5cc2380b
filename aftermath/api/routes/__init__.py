"""The routes. Each module here has `urlpatterns`, and a docstring that heads its part of the docs.

`aftermath.api.endpoints` says how to write one.
"""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

from django.urls import register_converter
from django.urls.converters import IntConverter


class Number(IntConverter):
    regex = "[0-9]{1,9}"  # fits any integer column


register_converter(Number, "number")


def route_modules() -> list[ModuleType]:
    return [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
