"""The log's rows. A report has tens of thousands, which templates take ten times as long to draw."""

from datetime import datetime
from functools import lru_cache
from html import escape

from django import template
from django.template import Context
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import capfirst

from campaigns.access import Told
from campaigns.models import Entry
from campaigns.pages.base import page_url
from campaigns.templatetags.fragments import cached_include, fragment
from rules.core.dice import Roll
from rules.core.log import Line
from rules.engine.ruleset import Ruleset

register = template.Library()


@register.simple_tag
def dice(rolls: tuple[Roll, ...]) -> SafeString:
    return mark_safe("".join(map(_roll, rolls)))


@lru_cache(maxsize=2_048)
def _roll(roll: Roll) -> str:
    faces = "".join(
        fragment("game/die.html", name=die.name, shown=shown)
        for die, shown in zip(roll.dice.dice, roll.faces, strict=True)
    )
    return f'<span class="roll">{faces}{"<small>table dice</small>" * (roll.counter is None)}</span>'


@register.simple_tag
def log_line(line: Line, ruleset: Ruleset) -> SafeString:
    lock, price = fragment("game/told.html#secret") if line.secret else "", ""
    if paid := line.payment:
        amount = "+" * (paid.amount > 0) + ruleset.currency(paid.currency).show(paid.amount)
        price = f' <b class="price">{escape(amount)}</b>'
    text = f'<bdi class="{line.tone}">{escape(line.text)}</bdi>'
    return mark_safe(
        f'<p class="line{" event" * bool(line.event)}">{lock}{dice(line.rolls)}{text}{price}</p>'
    )


@register.simple_tag(takes_context=True)
def feed_row(context: Context, told: Told) -> SafeString:
    ruleset, undone = context["ruleset"], ' class="undone"' if told.entry.undone_by_id else ""
    lines = "".join(log_line(line, ruleset) for line in told.lines)
    signature = f'<p class="help">{_signature(told, ruleset)}</p>'
    return mark_safe(f'<li{undone}><div class="grow">{lines}{signature}</div>{_undo(context, told)}</li>')


def _signature(told: Told, ruleset: Ruleset) -> str:
    entry = told.entry
    parts = ["<b>Undone</b>"] if entry.undone_by_id else []
    # An entry that opens a turn is kept under the one that it closes, and names the new one itself.
    if entry.turn_number and not any(line.event == "turn-opened" for line in entry.log):
        parts.append(escape(f"{capfirst(ruleset.words['turn'])} {entry.turn_number}"))
    if told.author:
        parts.append(f"<bdi>{escape(told.author)}</bdi>{', as organizer' * entry.for_another}")
    return " · ".join([*parts, _time(entry.created)])


def _time(moment: datetime) -> str:
    return f'<time datetime="{moment.isoformat()}">{moment.day} {moment:%b, %H:%M}</time>'


def _undo(context: Context, told: Told) -> str:
    """A button for an entry in `undoable`, or with `undo_links` a link for any that can be undone."""
    entry, access, text = told.entry, context["access"], told.lines[0].text
    if entry.undone_by_id or access.campaign.archived:
        return ""
    if entry.reference in (context.get("undoable") or ()):
        return cached_include(context, "game/told.html#button", entry=entry.reference, text=text)
    if context.get("undo_links") and entry.undo_by != Entry.Undo.NEVER:
        return fragment("game/told.html#link", link=page_url(access, "undo", entry.reference), text=text)
    return ""
