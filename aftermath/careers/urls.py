from django.urls import path

from aftermath.careers import pages
from campaigns.access import Access
from campaigns.pages.extensions import Link, add_link
from rules.kit.one_table import OneTable

_PAGES = (
    ("career", "gangs/<int:seat>/fighters/<int:key>/career/", pages.CareerPage, pages.WatchCareer),
    ("fallen", "fallen/", pages.FallenPage, pages.WatchFallen),
    ("head_to_head", "head-to-head/", pages.HeadToHeadPage, pages.WatchHeadToHead),
    ("rivals", "gangs/<int:seat>/head-to-head/", pages.HeadToHeadPage, pages.WatchHeadToHead),
)

urlpatterns = [
    route
    for name, rest, members, spectators in _PAGES
    for route in (
        path(f"campaigns/<int:campaign>/{rest}", members.as_view(), name=name),
        path(f"watch/<slug:token>/{rest}", spectators.as_view(), name=f"watch_{name}"),
    )
]


def _begun(access: Access) -> bool:
    return access.game.turn > 0


def _has_rivals(access: Access) -> bool:
    return _begun(access) and not access.game.ruleset.has(OneTable)


def _has_deaths(access: Access) -> bool:
    """A league's lists lose nobody."""
    return _begun(access) and "remove-fighter" in access.game.ruleset.commands


add_link("fighter", Link("career", "Career", "star", 10, _begun))
add_link("gang", Link("rivals", "Head to head", "swords", 10, _has_rivals))
for place in ("log", "standings"):
    add_link(place, Link("head_to_head", "Head to head", "swords", 10, _has_rivals))
    add_link(place, Link("fallen", "The fallen", "skull", 20, _has_deaths))
