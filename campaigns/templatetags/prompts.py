"""Filters for prompts and their odds."""

from collections.abc import Iterable
from fractions import Fraction

from django import template

from rules.core.dice import Die
from rules.core.prompts import Prompt, Stake

register = template.Library()


@register.filter
def kind(prompt: Prompt) -> str:
    return str(prompt.__struct_config__.tag)


@register.filter
def percent(chance: str) -> str:
    share = Fraction(chance) * 100
    if 0 < share < Fraction(1, 10):
        return "<0.1%"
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
def distinct_faces(die: Die) -> list[int]:
    return sorted(set(die.faces))
