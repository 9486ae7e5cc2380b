"""How much a file can hold. Pages list all of it, so parts that multiply each other are limited together."""

from collections.abc import Collection, Iterator

from rules.game_files.format.catalogue import Ware
from rules.game_files.format.document import GameFile
from rules.game_files.format.faults import Path

Problems = Iterator[tuple[Path, str]]

MOST = {
    **dict.fromkeys(("currencies", "totals", "ranking"), 8),
    "stats": 20,
    "counters": 40,
    **dict.fromkeys(("actions", "shops"), 50),
    **dict.fromkeys(("factions", "ranks", "maximums", "limits", "scenarios", "examples"), 200),
    **dict.fromkeys(("types", "rulings"), 500),
    **dict.fromkeys(("charts", "lists", "tables", "formulas"), 2_000),
    **dict.fromkeys(("profiles", "procedures"), 5_000),
}
MOST_NAMES = {"figure": 100, "variable": 500}
MOST_QUESTIONS, MOST_SWITCHES, MOST_LINES = 20, 200, 60
MOST_ROWS = 50_000  # of all charts
MOST_FOR_A_FACTION, MOST_FOR_HIRE = 500, 40_000
MOST_ON_SALE = 100_000
MOST_TEXT = 20_000_000


def of_parts(file: GameFile) -> Problems:
    for part, most in MOST.items():
        if len(getattr(file, part)) > most:
            yield (part,), f"A game can have {most:,} {part} at most."
    for part in ("fighter", "side", "noted"):
        if len(getattr(file.report, part)) > MOST_QUESTIONS:
            yield ("report", part), f"A report can have {MOST_QUESTIONS} of these at most."
    if sum(len(ruling.switches) for ruling in file.rulings) > MOST_SWITCHES:
        yield ("rulings",), f"A game can have {MOST_SWITCHES} switches at most."
    if sum(key.count(",") + 1 for chart in file.charts.values() for key in chart.rows) > MOST_ROWS:
        yield ("charts",), f"A game's charts can have {MOST_ROWS:,} rows in all."
    for index, example in enumerate(file.examples):
        if any(side and len(side.fighters) > MOST_LINES for side in (example.gang, example.rival)):
            yield ("examples", index), f"A roster can have {MOST_LINES} lines at most."


def of_listings(file: GameFile, wares: Collection[Ware]) -> Problems:
    """What is listed again for each faction, each shop, or each thing that it is `of`."""
    for_hire, on_sale, text = 0, 0, sum(len(ware.entry.text) for ware in wares)
    for id, faction in file.factions.items():
        tags = {id, *faction.tags}
        own = [
            each for each in file.profiles.values() if not each.factions or not tags.isdisjoint(each.factions)
        ]
        for_hire += len(own)
        text += sum(len(each.text) + 20 * len(each.has) for each in own)
        if len(own) > MOST_FOR_A_FACTION or for_hire > MOST_FOR_HIRE:
            most = f"{MOST_FOR_A_FACTION} profiles, and all of them together {MOST_FOR_HIRE:,}"
            yield ("factions", id), f"A faction can have {most}."
            return
    priced = [ware for ware in wares if ware.entry.cost or ware.entry.times_its_cost]
    for id, shop in file.shops.items():
        sells = set(shop.sells)
        sold = [len(ware.entry.text) for ware in priced if not ware.marks.isdisjoint(sells)]
        on_sale, text = on_sale + len(sold), text + sum(sold)
        if on_sale > MOST_ON_SALE:
            yield ("shops", id), f"A game's shops can sell {MOST_ON_SALE:,} things between them."
            return
    if text > MOST_TEXT:
        yield (), f"Its texts come to over {MOST_TEXT:,} characters, counted wherever they are listed."
