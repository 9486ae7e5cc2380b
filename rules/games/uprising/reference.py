"""The arc's games and mutants, for the reference pages and the ruleset's JSON."""

from typing import Any

from rules.core.display import Chapter, Table
from rules.games.uprising.book import Arc, Scenario


def catalogue(arc: Arc) -> dict[str, Any]:
    return {"mutants": list(arc.mutants.values()), "scenarios": list(arc.games.values())}


def _chapter(arc: Arc, number: int, scenario: Scenario) -> Chapter:
    markers = tuple(
        (f"{entry.name.capitalize()}s", str(entry.each), entry.text.capitalize()) for entry in scenario.set_up
    )
    [rate] = arc.rulings["kill-totals"].switches
    rules = (
        *((rule.name, rule.text) for rule in scenario.rules),
        ("It ends when", scenario.ends),
        ("Rewards", scenario.pays.format(cap="CAP", loy="LOY", exp="EXP", rate=rate.default)),
    )
    mutants = tuple(
        (
            each.name,
            *(str(each.stats[stat]) for stat in "mah"),
            each.weapon,
            each.melee,
            str(each.points),
            each.text,
        )
        for each in (arc.mutants[key] for key in scenario.mutants)
    )
    return Chapter(
        scenario.id,
        f"Game {number}: {scenario.name}",
        scenario.text,
        (
            Table("set-up", "Set-up", ("Place", "For each player", "Where"), markers),
            Table("rules", "Rules", ("Rule", "In short"), rules),
            Table(
                "mutants", "Mutants", ("Mutant", "M", "A", "H", "Weapon", "Melee", "Points", "Notes"), mutants
            ),
        ),
        part="The uprising",
    )


def chapters(arc: Arc) -> tuple[Chapter, ...]:
    return tuple(_chapter(arc, number, scenario) for number, scenario in enumerate(arc.games.values(), 1))
