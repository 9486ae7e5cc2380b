"""The columns of a roster sheet, and the text that has to be marked to stay text."""

import re

from rules.features.rosters import Column, Layout

LINE = (
    Column("name", "Name", ("Fighter", "Model", "Unit name", "Model name", "Fighter name", "Nombre")),
    Column("profile", "Profile", ("Type", "Rank", "Unit", "Unit type", "Perfil")),
    Column("count", "Count", ("Qty", "Quantity", "Models")),
    Column("gear", "Gear", ("Equipment", "Weapons", "Wargear", "Options", "Upgrades", "Equipo")),
    Column("cost", "Cost", ("Points", "Pts", "Price", "Puntos", "Coste")),
)
ROSTER, FACTION, TERRITORY = (
    Column("roster", "Roster"),
    Column("faction", "Faction"),
    Column("territory", "Territory"),
)

TOTAL = re.compile(
    r"(?:(?:grand|sub|army|gang|points?)[ -]?)?(?:totals?|sum)(?: (?:points|pts|cost))?"
    r"(?: ?\(.*\))?[ :=]*(\d[\d ,.½¼¾]*(?:pts|points)?)?",
    re.IGNORECASE,
)


def of_roster(layout: Layout) -> tuple[Column, ...]:
    """Those that are about the whole roster, and so are filled in on one row."""
    return (ROSTER, FACTION, TERRITORY) if layout.territories else (ROSTER, FACTION)


def _needs_a_mark(text: str) -> bool:
    bare = text.lstrip("'")
    return bare.startswith(("=", "+", "-", "@", "#")) or bool(TOTAL.fullmatch(bare))


def marked(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running it, and us from taking it for a total or a comment."""
    return f"'{text}" if _needs_a_mark(text) else text


def unmarked(text: str) -> str:
    return text.removeprefix("'") if _needs_a_mark(text) else text
