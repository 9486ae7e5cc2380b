"""Tags for the pages of a campaign."""

import re
import zlib
from collections.abc import Hashable, Iterable
from fractions import Fraction
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

import msgspec
from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import capfirst

from campaigns.access import Told
from campaigns.pages import extensions
from campaigns.pages.base import page_url
from campaigns.pages.map import TILE, Square
from rules.core.basis import narrowed
from rules.core.dice import Die
from rules.core.log import Payment
from rules.core.offers import Field, Offer, Option
from rules.core.prompts import Prompt, Stake
from rules.core.records import Battle
from rules.engine.ruleset import Ruleset
from rules.kit import battles

register = template.Library()

MOST_BUTTONS, MOST_CARDS = 4, 16  # a longer choice is a drop-down list
LONGEST_SITE = 11


class ShownLink(NamedTuple):
    name: str
    url: str
    label: str
    icon: str


@register.simple_tag
@lru_cache(maxsize=8192, typed=True)
def cached_include(template_name: str, **values: Hashable) -> SafeString:
    """Include a template that depends on these values alone, and keep the result for the next time."""
    return render_to_string(template_name, values)


@register.simple_tag(takes_context=True)
def page(context: Context, name: str, *arguments: object, acting_for: int | None = None) -> str:
    return page_url(context["access"], name, *arguments, acting_for=acting_for)


@register.simple_tag(takes_context=True)
def links(context: Context, place: str) -> tuple[ShownLink, ...]:
    access, words = context["access"], context["words"]
    return tuple(
        ShownLink(
            link.url_name, page_url(access, link.url_name), capfirst(link.label.format(**words)), link.icon
        )
        for link in extensions.links[place]
        if link.shown(access)
    )


@register.simple_tag
def site_links(place: str) -> list[extensions.Link]:
    """Links to pages outside any campaign."""
    return extensions.links[place]


@register.simple_tag(takes_context=True)
def panels(context: Context, place: str, **keywords: Any) -> SafeString:
    assert context.template
    parts = []
    for name, extra in filter(
        None, (panel(context["access"], **keywords) for panel in extensions.panels[place])
    ):
        with context.push(extra):
            parts.append(context.template.engine.get_template(name).render(context))
    return mark_safe("".join(parts))


@register.simple_tag(takes_context=True)
def sent_with(context: Context, **fields: object) -> SafeString:
    """The hidden fields of a form that posts to a `PostingPage`."""
    basis = fields.pop("basis", None)
    if action := fields.pop("action", None):
        fields["_action"] = action
        if basis is None and (posting := context.get("posting")) and (form := posting.form_for(action)):
            basis = form.basis
    return _hidden(context, fields, basis)


@register.simple_tag(takes_context=True)
def sent_with_offer(context: Context, offer: Offer, sole: str = "") -> SafeString:
    basis = narrowed(offer.basis, offer.fields[0].name, sole) if sole and offer.basis else offer.basis
    return _hidden(context, {"command": offer.command, **offer.fixed}, basis)


def _hidden(context: Context, fields: dict[str, object], basis: object) -> SafeString:
    hidden = {"csrfmiddlewaretoken": context["csrf_token"], "_nonce": context["nonce"], **fields}
    if isinstance(basis, dict):
        hidden["_basis"] = as_json(basis)
    inputs = (
        f'<input type="hidden" name="{name}" value="{escape(str(value))}">' for name, value in hidden.items()
    )
    return mark_safe("".join(inputs))


@register.filter
def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


@register.simple_tag(takes_context=True)
def gang_name(context: Context, seat: int, battle: Battle | None = None) -> SafeString:
    """With `battle`, of the gang that fought it."""
    gang = battles.gang_in(context["access"].game, battle, seat) if battle else context["gangs"].get(seat)
    name, colours = (gang.name, gang.colours) if gang else ("", 0)
    return cached_include(
        "game/gang_name.html", seat=seat, name=name, colours=colours, word=context["words"]["gang"]
    )


@register.simple_tag(takes_context=True)
def battle_title(context: Context, battle: Battle) -> str:
    return battles.title(context["access"].game, battle)


@register.simple_tag(takes_context=True)
def payment(context: Context, paid: Payment) -> str:
    shown: str = context["ruleset"].currency(paid.currency).show(paid.amount)
    return f"+{shown}" if paid.amount > 0 else shown


@register.filter
def entry_text(told: Told, ruleset: Ruleset) -> SafeString:
    entry = told.entry
    return cached_include(
        "game/told.html",
        lines=tuple(told.lines),
        ruleset=ruleset,
        undone=bool(entry.undone_by_id),
        turn=entry.turn_number,
        author=entry.author,
        for_another=entry.for_another,
        created=entry.created,
    )


@register.filter
def get(mapping: dict[Any, Any], key: object) -> Any:
    return mapping.get(key)


@register.filter
def anchor(offer: Offer) -> str:
    """An id that is the same each time the offer is drawn, so that focus and folds survive a redraw."""
    return f"{offer.command}-{zlib.crc32(ascii([offer.label, sorted(offer.fixed.items())]).encode()):x}"


@register.filter
def is_foreseen(offer: Offer, ruleset: Ruleset) -> bool:
    """Whether to try it out as it is filled in: an organizer's, unless it already says all that it does."""
    says_it_all = not offer.fields and (offer.detail or offer.warning)
    command = ruleset.commands.get(offer.command) if ruleset else None
    return bool(command and command.who != "player" and not offer.refusal and not says_it_all)


@register.filter
def widget(field: Field) -> str:
    if field.kind != "choice":
        return field.kind
    if any(option.detail or option.price or option.stats for option in field.options):
        return "cards" if len(field.options) <= MOST_CARDS else "select"
    short = len(field.options) <= MOST_BUTTONS and sum(len(option.label) for option in field.options) < 36
    digits = len(field.options) <= 6 and all(len(option.label) == 1 for option in field.options)
    return "buttons" if short or digits else "select"


@register.filter
def chooses(field: Field, option: Option) -> bool:
    return option.value == ("" if field.value is None else str(field.value))


@register.filter
@lru_cache(maxsize=256)
def select_options(field: Field) -> SafeString:
    """Kept apart from `cached_include`, which would hold thousands of these long lists."""
    chosen = next((option.value for option in field.options if chooses(field, option)), None)
    return render_to_string("game/select_options.html", {"options": field.options, "chosen": chosen})


@register.filter
def short(name: str) -> str:
    """A site's name, cut to its first word if it would not fit on a block."""
    return name if len(name) <= LONGEST_SITE else re.split(r"[ /]", name)[0]


@register.filter(name="drawn")
def drawing(square: Square, selected: str) -> SafeString:
    tile = square.tile
    return cached_include(
        "game/square.html",
        tile=tile,
        lit=square.lit,
        selected=tile.key == selected,
        owner=square.owner and square.owner.colours,
        visitor=square.visitor and square.visitor.colours,
        x=tile.column * TILE,
        y=tile.row * TILE,
    )


@register.filter
def emblem(colours: int | str) -> str:
    return f"emblem-{colours}"


@register.filter
def for_key(url: str, key: int) -> str:
    """A URL that was reversed once with the key 0, for each row of a long list."""
    start, _, end = url.rpartition("/0/")
    return f"{start}/{key}/{end}"


@register.filter
def kind(prompt: Prompt) -> str:
    return str(prompt.__struct_config__.tag)


@register.filter
def percent(chance: str) -> str:
    share = Fraction(chance) * 100
    return f"{float(share):.1f}%" if share < 10 else f"{float(share):.0f}%"


@register.filter
def merged(stakes: Iterable[Stake]) -> list[Stake]:
    """Rows with one name, as one."""
    alike: dict[str, list[Stake]] = {}
    for stake in stakes:
        alike.setdefault(stake.name, []).append(stake)
    return [
        Stake(", ".join(row.span for row in rows), name, str(sum(Fraction(row.chance) for row in rows)))
        for name, rows in alike.items()
    ]


@register.filter
def paired(first: Iterable[Any], second: Iterable[Any]) -> list[tuple[Any, Any]]:
    return list(zip(first, second, strict=True))


@register.filter
def distinct_faces(die: Die) -> list[int]:
    return sorted(set(die.faces))
