"""The columns of a roster sheet, and the text that has to be marked to stay text."""

import re

from rules.kit.features.rosters import Column, Layout
from rules.kit.rosters import labels

LINE = (
    Column(
        "name",
        "Name",
        (
            *("Fighter", "Model", "Unit name", "Model name", "Fighter name", "Nombre"),
            *("Member", "Warrior", "Character", "Warband"),
        ),
    ),
    Column("profile", "Profile", ("Type", "Rank", "Unit", "Unit type", "Perfil")),
    Column("count", "Count", ("Qty", "Quantity", "Models", "Number")),
    Column("gear", "Gear", ("Equipment", "Weapons", "Wargear", "Options", "Upgrades", "Equipo")),
    Column(
        "cost",
        "Cost",
        (
            *("Cost each", "Points each", "Pts each", "Price each", "Gold each", "Credits each", "Each"),
            *("Points", "Pts", "Price", "Puntos", "Coste", "Gold", "Credits"),
        ),
    ),
)
NAME, PROFILE, COUNT, GEAR, COST = LINE
ROSTER, FACTION, TERRITORY, LIMIT = (
    Column("roster", "Roster"),
    Column("faction", "Faction"),
    Column("territory", "Territory"),
    Column("limit", "Limit", ("Points limit",)),
)

# A spreadsheet that splits at semicolons or tabs takes no notice of our quotes.
_CELL_START = r"(?:^|(?<=[;\t\r\n]))"
_FORMULA_AHEAD = r"""(?=(?:['"]|[^\S\t\r\n])*[-=+@＝＋－＠])"""


def of_roster(layout: Layout) -> tuple[Column, ...]:
    """Those that are about the whole roster, and so are filled in on one row."""
    return (ROSTER, FACTION, TERRITORY, LIMIT) if layout.territories else (ROSTER, FACTION, LIMIT)


def without_formulas(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running it, or any part that it could split off as a cell."""
    return re.sub(_CELL_START + _FORMULA_AHEAD, "'", text)


def _could_be_misread(text: str) -> bool:
    bare = text.lstrip("'")
    return bare.startswith("#") or bool(labels.summary(bare))


def marked(text: str) -> str:
    """An apostrophe also keeps us from taking it for a total or a comment."""
    return without_formulas(f"'{text}" if _could_be_misread(text) else text)


def unmarked(text: str) -> str:
    text = re.sub(f"{_CELL_START}'{_FORMULA_AHEAD}", "", text)
    return text.removeprefix("'") if _could_be_misread(text) else text
