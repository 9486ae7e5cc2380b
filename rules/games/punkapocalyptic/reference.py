"""The chapter's lists, for the reference pages and the ruleset's JSON."""

from typing import Any

from rules.core.display import Chapter, Table
from rules.games.punkapocalyptic import gangs
from rules.games.punkapocalyptic.book import Book
from rules.kit import reference


def catalogue(book: Book) -> dict[str, Any]:
    tables = {"stats": list(gangs.STATS), "terrain": book.terrain}
    return reference.catalogue(scenarios=book.scenarios, tables=tables)


def chapters(book: Book) -> tuple[Chapter, ...]:
    described = tuple(
        (each.name, each.set_up, f"{each.turns} turns. {each.scoring}")
        for each in book.scenarios
        if each.objectives
    )
    basics = (("Deployment", book.deployment), ("Objectives", book.control))
    return (
        Chapter(
            "scenarios",
            "Scenarios",
            "Rolled for each battle. The chapter describes two, and the rest are scored by hand.",
            (Table("scenarios", "Scored by the app", ("Scenario", "Set-up", "Scoring"), described),),
            (book.table.id,),
        ),
        Chapter(
            "table",
            "The table",
            "Deployment, objectives and terrain.",
            (
                Table("basics", "In every scenario", ("Rule", "In short"), basics),
                Table("terrain", "Terrain", ("Kind", "In short"), tuple(book.terrain.items())),
            ),
        ),
    )
