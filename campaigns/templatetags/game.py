"""Tags for the pages of a campaign."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import capfirst

from campaigns.pages import extensions
from campaigns.pages.base import page_url
from campaigns.templatetags.fragments import fragment
from rules.core.display import Standing
from rules.core.records import Battle, Seat
from rules.engine.ruleset import Ruleset
from rules.games import registry
from rules.kit import battles
from rules.kit.turns import Holdup

register = template.Library()

LONGEST_SITE = 11


class ShownLink(NamedTuple):
    name: str
    url: str
    label: str
    icon: str


@register.simple_tag(takes_context=True)
def page(context: Context, name: str, *arguments: object, acting_for: int | None = None) -> str:
    return page_url(context["access"], name, *arguments, acting_for=acting_for)


@register.simple_tag(takes_context=True)
def links(context: Context, place: str, *arguments: object) -> tuple[ShownLink, ...]:
    access, words = context["access"], context["words"]
    return tuple(
        ShownLink(
            link.url_name,
            page_url(access, link.url_name, *arguments),
            capfirst(link.label.format(**words)),
            link.icon,
        )
        for link in extensions.links[place]
        if link.shown(access)
    )


@register.simple_tag
def open_reference(ruleset: Ruleset) -> str:
    """For somebody outside a campaign. An uploaded game is in the list of games, if they may read it."""
    return reverse("reference", args=[ruleset.id]) if ruleset.id in registry.IDS else reverse("games")


@register.simple_tag
def site_links(place: str) -> list[extensions.Link]:
    """Links to pages outside any campaign."""
    return extensions.links[place]


@register.simple_tag(takes_context=True)
def panels(context: Context, place: str, **keywords: Any) -> SafeString:
    """They are for members, so no app has to think of spectators."""
    assert context.template
    parts = []
    access = context["access"]
    drawn = (panel(access, **keywords) for panel in extensions.panels[place] if access.member)
    for name, extra in filter(None, drawn):
        with context.push(extra):
            parts.append(context.template.engine.get_template(name).render(context))
    return mark_safe("".join(parts))


@register.simple_tag(takes_context=True)
def gang_name(context: Context, seat: int, battle: Battle | None = None) -> SafeString:
    """With `battle`, of the gang that fought it."""
    gang = battles.gang_in(context["access"].game, battle, seat) if battle else context["gangs"].get(seat)
    if gang:
        return fragment("game/gang_name.html", name=gang.name, heraldry=gang.heraldry)
    place = context["access"].game.peek(Seat, seat)
    before = place.forebear.name if place and place.forebear else ""
    return fragment("game/gang_name.html", seat=seat, before=before, word=context["words"]["gang"])


@register.simple_tag(takes_context=True)
def standings_rows(context: Context, standings: Iterable[Standing]) -> SafeString:
    access = context["access"]
    rows = (
        fragment(
            "game/standings.html#row",
            row=row,
            name=gang_name(context, row.seat),
            url=access.has_pages and page_url(access, "any_gang", row.seat),
            player=access.players.get(row.seat),
        )
        for row in standings
    )
    return mark_safe("".join(rows))


@register.simple_tag(takes_context=True)
def holdup_rows(context: Context, holdups: Iterable[Holdup]) -> SafeString:
    access, rows = context["access"], []
    for seat, what in holdups:
        url = access.organizer and seat not in (0, access.seat) and page_url(access, "now", acting_for=seat)
        rows.append(fragment("game/holdups.html#row", name=gang_name(context, seat), what=what, url=url))
    return mark_safe("".join(rows))


@register.simple_tag(takes_context=True)
def battle_title(context: Context, battle: Battle) -> str:
    return battles.title(context["access"].game, battle)


@register.filter
def get(mapping: dict[Any, Any], key: object) -> Any:
    return mapping.get(key)


@register.filter
def short(name: str) -> str:
    """A site's name, cut to its first word if it would not fit on a block."""
    return name if len(name) <= LONGEST_SITE else re.split(r"[ /]", name)[0]


@register.filter
def equals(first: object, second: object) -> bool:
    return first == second


@register.filter
def emblem(number: int | str) -> str:
    return f"emblem-{number}"


@register.filter
def for_key(url: str, key: int) -> str:
    """A URL that was reversed once with the key 0, for each row of a long list."""
    start, _, end = url.rpartition("/0/")
    return f"{start}/{key}/{end}"


@register.filter
def paired(first: Iterable[Any], second: Iterable[Any]) -> list[tuple[Any, Any]]:
    return list(zip(first, second, strict=True))
