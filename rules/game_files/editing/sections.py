"""The editor's table of contents."""

from typing import NamedTuple

from rules.game_files.format.document import AFTER_BATTLE
from rules.game_files.format.faults import Path


class Section(NamedTuple):
    path: Path
    title: str
    icon: str
    one: str  # what one of its entries is called
    about: str


STEPS: Path = ("procedures", AFTER_BATTLE)

MAIN = (
    Section((), "Name", "book", "", "What the game is called."),
    Section(("stats",), "Stats", "shield", "stat", "The figures on each fighter's card, in order."),
    Section(("currencies",), "Money", "coin", "currency", "Prices are in the first currency."),
    Section(("factions",), "Factions", "flag", "faction", "The kinds of gang that a player chooses from."),
    Section(("profiles",), "Profiles", "gang", "profile", "Who can be hired, with their stats and cost."),
    Section(("gear",), "Gear", "box", "piece of gear", "Whatever has a price is on sale in the market."),
    Section(("abilities",), "Skills and injuries", "heart", "skill or injury", "What charts can give."),
    Section(("limits",), "Limits", "lock", "limit", "What makes a roster legal."),
    Section(("charts",), "Charts", "dice", "chart", "Injuries, advances and whatever else is rolled for."),
    Section(("counters",), "Experience", "star", "counter", "Its track, and anything else that is counted."),
    Section(
        ("holdings",), "Territories", "map", "territory", "What a gang can hold, and what each brings in."
    ),
    Section(STEPS, "After a battle", "swords", "step", "Each side goes through these steps, in order."),
    Section(
        ("ranking",), "Ranking", "crown", "column", "The first column decides, and the next breaks ties."
    ),
)
MORE = (
    Section(("words",), "Words", "log", "", "What the game calls things, in small letters."),
    Section(
        ("typed",), "Typed-in fighters", "user", "", "Players can make up fighters and gear of their own."
    ),
    Section(("ranks",), "Ranks", "crown", "rank", "Kinds of fighter, such as heroes and henchmen."),
    Section(("types",), "Headings", "log", "heading", "What gear, skills and territories are listed under."),
    Section(("lists",), "Equipment lists", "box", "list", "What some fighters may use."),
    Section(("shops",), "Shops", "town", "shop", "The first that sells a thing sets its price."),
    Section(("totals",), "Totals", "dashboard", "total", "The figures at the top of a gang's page."),
    Section(("scenarios",), "Scenarios", "map", "scenario", "The first is the default."),
    Section(("report", "side"), "Questions for a side", "log", "question", "Asked in each battle report."),
    Section(("report", "fighter"), "Questions for a fighter", "log", "question", "Asked in each report."),
    Section(("actions",), "Actions", "now", "action", "What a player may do between battles."),
    Section(("procedures",), "Procedures", "settings", "procedure", "Steps that other steps can call on."),
    Section(
        ("examples",),
        "Worked examples",
        "check",
        "",
        "Checks that came with the game. Remove any that your changes make wrong.",
    ),
)


def section_of(path: Path) -> Section | None:
    if not path:
        return MAIN[0]
    return next((it for it in (*MAIN[1:], *MORE) if path[: len(it.path)] == it.path), None)
