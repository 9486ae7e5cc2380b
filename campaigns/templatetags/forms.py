"""Tags for forms: their hidden fields, and the controls that an offer is drawn with."""

import zlib
from functools import lru_cache
from html import escape
from itertools import groupby
from operator import attrgetter

import msgspec
from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from campaigns.templatetags.fragments import sender
from rules.core.basis import narrowed
from rules.core.offers import Field, Offer, Option
from rules.engine.ruleset import Ruleset

register = template.Library()

MOST_BUTTONS, MOST_CARDS = 4, 16  # a longer choice is a drop-down list
MOST_UNFOLDED = 40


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
    hidden = {**fields, "_basis": as_json(basis)} if isinstance(basis, dict) else fields
    inputs = (
        f'<input type="hidden" name="{name}" value="{escape(str(value))}">' for name, value in hidden.items()
    )
    return mark_safe(sender(context) + "".join(inputs))


@register.filter
def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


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
def shelved(options: tuple[Option, ...]) -> list[tuple[str, list[Option], bool]]:
    """Under their headings, if they have several, with whether each is folded away to keep a list short."""
    runs = [(heading, list(run)) for heading, run in groupby(options, attrgetter("heading"))]
    several = sum(bool(heading) for heading, _ in runs) > 1
    return [
        (heading, run, bool(heading) and several and len(options) > MOST_UNFOLDED) for heading, run in runs
    ]


@register.filter
def chooses(field: Field, option: Option) -> bool:
    return option.value == ("" if field.value is None else str(field.value))


@register.filter
@lru_cache(maxsize=256)
def select_options(field: Field) -> SafeString:
    """Kept apart from `cached_include`, which would hold thousands of these long lists."""
    chosen = next((option.value for option in field.options if chooses(field, option)), None)
    return render_to_string("game/select_options.html", {"options": field.options, "chosen": chosen})
