"""How an app adds a link or a panel to pages that belong to an app below it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from campaigns.access import Access


@dataclass(frozen=True)
class Link:
    """To a campaign page. `label` may name the ruleset's words, as in "{gang}"."""

    url_name: str
    label: str
    icon: str
    order: int = 50
    shown: Callable[[Access], object] = lambda access: True


Drawn = tuple[str, dict[str, Any]] | None  # a template and its context
Panel = Callable[..., Drawn]

links: defaultdict[str, list[Link]] = defaultdict(list)
panels: defaultdict[str, list[Panel]] = defaultdict(list)


def add_link(place: str, link: Link) -> None:
    links[place].append(link)
    links[place].sort(key=lambda each: each.order)


def panel(place: str) -> Callable[[Panel], Panel]:
    """The function gets the `Access` and the place's keywords. It gives a template and context, or None."""

    def register(function: Panel) -> Panel:
        panels[place].append(function)
        return function

    return register


def plays(access: Access) -> bool:
    return bool(access.seat)


def organizes(access: Access) -> bool:
    return access.organizer
