"""The wasteland's charts under house rules: the words for their effects, and what no chart may do."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from rules.core.charts import Chart, Row
from rules.core.errors import BadData
from rules.games.wasteland.book import schema
from rules.games.wasteland.book import trade_schema as trade
from rules.games.wasteland.book.contents import Book
from rules.kit.house_rules.base import Hint, Hints, names

EFFECTS = {
    "Dies": "Dies",
    "Removed": "Out of the campaign",
    "Captured": "Taken prisoner",
    "LoseEye": "Loses an eye",
    "LoseGear": "Loses a piece of gear",
    "LowerStat": "A stat falls",
    "LegWound": "Leg wound",
    "GainCondition": "A lasting wound",
    "LoseSkill": "Forgets a skill",
    "RollAgain": "Rolls on another chart",
    "Raise": "A stat improves",
    "Star": "A stat may pass its cap",
    "LearnSkill": "Learns or advances a skill",
    "ImproveSkill": "Advances a known skill",
    "MasterSkill": "Masters a skill",
    "LearnSpell": "Learns a spell",
    "Lose": "The gang loses points",
    "Gain": "The gang gains points",
    "GainStatus": "Jail, a ban, a boon or the like",
    "Cure": "One of those ends",
    "Wound": "Rolls for a wound",
    "GoHome": "The visit is over",
    "GainTerms": "Today's terms change",
    "GainGear": "Gear for the stores",
    "GainCache": "A cache to look for",
    "GainLead": "A lead on a rival",
    "Sale": "Something for sale",
    "Bail": "Bail or jail",
    "OddRow": "An encounter",
}
TERMS = {
    "dear": "Prices are a quarter higher",
    "cheap": "Prices are a quarter lower",
    "shoddy": "Shoddy equipment",
    "rare-find": "A rare find",
    "salvage": "A salvage sale",
    "guarantee": "A guarantee",
    "one-bargain": "One bargain",
    "half-fee": "Half a signing fee",
    "free-room": "A free room",
}
LEADS = {"any-base": "Any base", "shipment": "A shipment", "next-outpost": "The next Outpost built"}
ENCOUNTERS = {
    "jumped": "Jumped by robbers",
    "challenged": "Challenged to a duel",
    "protection": "A protection racket",
    "shell-game": "The shell game",
    "follower": "A follower",
}
ENDS_IT = schema.Dies | schema.Removed | schema.Captured


def hints(book: Book, chart: Chart[Row]) -> Hints:
    alike = (each for each in book.charts().values() if type(each.rows[0]) is type(chart.rows[0]))
    further, wounds = names(each for each in alike if each is not chart), names(book.wound_charts.values())
    gear = names(
        sorted((each for each in book.gear.values() if not each.natural), key=lambda each: each.name)
    )
    lowered = {stat: schema.STAT_NAMES[stat] for stat in schema.CLASS_STATS}
    caches, monsters = names(book.caches.values()), names(book.monsters.values())
    return {
        **{effect: Hint(label) for effect, label in EFFECTS.items()},
        "effects": Hint("Effect"),
        "RollAgain.chart": Hint("Chart", further),
        "gear_lost": Hint("The gear is lost too"),
        "LowerStat.stat": Hint("Stat", lowered),
        "stat": Hint("Stat", schema.STAT_NAMES),
        "condition": Hint("Wound", {key: book.conditions[key].name for key in _PLAIN_WOUNDS}),
        "otherwise": Hint("With no skill, rolls on", further),
        "categories": Hint("Kinds of skill"),
        "category": Hint("Kind of skill"),
        "start": Hint("A new skill needs a roll of", low=3, high=10),
        "best": Hint("It advances as far as", low=3, high=10),
        "ChartKindRow.chart": Hint("Advances on the chart for"),
        "type": Hint("Kind of block", names(book.block_types.values())),
        "income": Hint("Gross income"),
        "site": Hint("Site", names(book.sites.values())),
        "special": Hint("The site is rolled on the special chart"),
        "subway": Hint("It has a subway"),
        "scenario": Hint("Scenario", names(book.scenarios.values())),
        "monsters": Hint("Monster", monsters, high=30),
        "cleared": Hint("The site is cleared"),
        "wound": Hint("One fighter rolls on", wounds),
        "salvage": Hint("Points of salvage"),
        "ScavengeRow.gear": Hint("Find", gear, help="With more than one, the finder chooses.", most=8),
        "ScavengeRow.then": Hint("With no find, rolls on", further),
        "unless_helped": Hint("Instead, if nobody helps", longest=300),
        "venom": Hint("It is venomous"),
        "maps": Hint("The maps that are true", caches, most=len(caches)),
        "instead": Hint("They lead instead to", caches),
        "next_door": Hint("It is in the next building"),
        "times": Hint("The haul is multiplied by", low=1, high=10),
        "fee": Hint("Fee, paid first"),
        "patients": Hint("Only for patients"),
        "amount": Hint("Points", low=1),
        "status": Hint("Which", names(book.statuses.values())),
        "GainStatus.turns": Hint("Turns", help="With none, it lasts until something ends it."),
        "turns": Hint("Turns in jail", low=1, high=20),
        "Wound.chart": Hint("Chart", wounds),
        "spared": Hint("Death and capture are rolled again"),
        "terms": Hint("Terms", TERMS),
        "GainGear.gear": Hint("Gear", gear, high=99, most=4),
        "cache": Hint("Cache", caches),
        "lead": Hint("Lead", LEADS),
        "what": Hint("What is offered"),
        "Sale.then": Hint("If it is bought"),
        "OddRow.name": Hint("Encounter", ENCOUNTERS),
        "TableRow.then": Hint("The result is rolled on", further),
        "drifts": Hint("It drifts 2d6″ toward a random hour"),
        "passing": Hint("As machine damage, it leaves no mark"),
        "destroys": Hint("As machine damage, it destroys the machine"),
    }


_PLAIN_WOUNDS = ("lodged-in-bone", "disfigured", "severed-arm")  # the others have effects of their own


def further_rolls(row: Row) -> Iterator[str]:
    if isinstance(row, schema.ScavengeRow | schema.TableRow) and row.then:
        yield row.then
    for effect in [row.effect] if isinstance(row, schema.AdvanceRow) else getattr(row, "effects", ()):
        match effect.then if isinstance(effect, trade.Sale) else effect:
            case schema.RollAgain(chart) | schema.LoseSkill(chart):
                yield chart


def check(book: Book) -> None:
    """Every procedure has to come to an end, and no effect may fall on a fighter who is gone."""
    charts = book.charts()
    leads = {
        key: [each for row in chart.rows for each in further_rolls(row)] for key, chart in charts.items()
    }
    try:
        TopologicalSorter(leads).prepare()
    except CycleError as error:
        circle = " → ".join(charts[key].name for key in reversed(error.args[1]))
        raise BadData(f"Charts cannot lead round in a circle: {circle}.") from None
    for chart in charts.values():
        if any(len(list(further_rolls(row))) > 1 for row in chart.rows):
            raise BadData(f"{chart.name}: a row can lead to one further roll at most.")
    for wounds in book.wound_charts.values():
        _check_wounds(wounds)
    for rolled in book.table_charts.values():
        if any(row.then and (row.drifts or row.passing or row.destroys) for row in rolled.rows):
            raise BadData(f"{rolled.name}: a row that leads to another chart has no effect of its own.")
    if all(row.scenario == "assault" for row in book.scenario_chart.rows):
        raise BadData("An Assault may be rolled again, so the scenario chart needs something else too.")
    if all(row.chart == "missile" for row in book.advance_area.rows):
        raise BadData("Some fighters have no missile chart, so another has to be possible.")
    if any(len(row.monsters) != 1 for row in book.apocalypse_race.rows):
        raise BadData("An Apocalypse Site breeds exactly one kind of monster.")


def _check_wounds(chart: Chart[schema.WoundRow]) -> None:
    for effects in (row.effects for row in chart.rows):
        if effects[1:] and any(isinstance(each, ENDS_IT) for each in effects):
            raise BadData(f"{chart.name}: death, capture or leaving the campaign is a row's only effect.")
        if any(isinstance(each, schema.LoseEye | schema.LegWound) for each in effects[:-1]):
            raise BadData(f"{chart.name}: an eye or a leg can end a career, so it is a row's last effect.")
    if all(
        any(isinstance(each, schema.Dies | schema.Captured) for each in row.effects) for row in chart.rows
    ):
        raise BadData(f"{chart.name}: a brawl rolls death and capture again, so one row has to be neither.")
