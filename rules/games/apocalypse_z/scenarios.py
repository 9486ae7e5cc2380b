"""The round's scenario, who takes which part in it, and the briefing."""

from collections.abc import Iterator
from statistics import fmean

from rules.core import words
from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option
from rules.core.records import Side, Teams
from rules.core.values import replace
from rules.engine.inputs import Command
from rules.games.apocalypse_z.army_lists import army_of, scenario_for
from rules.games.apocalypse_z.game import Game
from rules.games.apocalypse_z.records import Battle
from rules.games.apocalypse_z.schema import Camp, Ending, NumberRow, Scenario
from rules.kit import battles
from rules.kit.house_rules import marks
from rules.kit.league import lists
from rules.kit.league.game import coming_round, points_limit

Parts = list[tuple[Camp, tuple[int, ...]]]


def terms(game: Game, number: int) -> str:
    scenario = scenario_for(game, number)
    if scenario.fixed:
        return f"{scenario.name}: its forces are fixed, so any list will do."
    ban = ", and no vehicles" if scenario.no_vehicles else ""
    return f"{scenario.name}: up to {points_limit(game):,} points{ban}."


def verdict(ending: Ending) -> str:
    if ending.winner is None:
        return "A draw"
    return f"{ending.grade} victory for the {ending.winner}".strip().capitalize()


def victory(scenario: Scenario) -> str:
    return scenario.victory or " ".join(f"{each.text}: {verdict(each).lower()}." for each in scenario.endings)


def camp_of(game: Game, seat: int) -> Camp:
    return game.book.factions[game.gang(seat).faction].camp


def _parts(game: Game, teams: Teams) -> Parts:
    """The side with more zombie armies plays the zombies. Between equals, the parts go round."""
    first, second = teams

    def zombies(team: tuple[int, ...]) -> float:
        return fmean(camp_of(game, seat) == "zombies" for seat in team)

    own: Camp = "zombies" if zombies(first) > zombies(second) or zombies(first) == 1 else "humans"
    other: Camp = "humans" if own == "zombies" else "zombies"
    if zombies(first) == zombies(second):
        had = [battle.playing(other) for battle in game.everything(Battle) if battle.status != "called-off"]
        if had.count(first[0]) < had.count(second[0]):
            first, second = second, first
    return sorted([(own, first), (other, second)])


def _side_note(game: Game, scenario: Scenario, camp: Camp, seat: int) -> Note:
    title, army = f"The {camp}: {game.name(seat)}", army_of(game, seat)
    if scenario.fixed:
        return Note(title, scenario.fixed[camp])
    units, models = len(army.units), sum(unit.models for unit in army.units)
    reserves = (
        (units * scenario.zombie_reserves // 100, "unit")
        if camp == "zombies"
        else (models * scenario.human_reserves // 100, "model")
    )
    sentences = [
        f"{army.faction.name}, {army.cost:,} pts in {words.count(units, 'unit')}.",
        f"It takes the {camp}' part, with its own army." if army.faction.camp != camp else "",
        f"Up to {words.count(*reserves)} may start in reserve." if reserves[0] else "",
    ]
    return Note(title, " ".join(filter(None, sentences)))


def briefing(game: Game, scenario: Scenario, parts: Parts) -> Iterator[Note]:
    yield Note(
        scenario.name, f"{scenario.text} It lasts {scenario.turns} turns, or until a side is wiped out."
    )
    for camp, team in parts:
        yield from (_side_note(game, scenario, camp, seat) for seat in team)
    yield Note("Set-up", scenario.set_up)
    yield Note("Special rules", scenario.special)
    yield Note("Victory", victory(scenario))
    yield from chart_notes(game, scenario)


def chart_notes(game: Game, scenario: Scenario) -> Iterator[Note]:
    if scenario.chart:
        chart = getattr(game.book.charts, scenario.chart)
        rows = "; ".join(f"{row.span}: {result(scenario.chart, row)}" for row in chart.rows)
        texts = dict.fromkeys(row.text for row in chart.rows if row.text)
        yield Note(f"{chart.name} chart", " ".join([f"{rows}.", *texts]))


def result(chart: str, row: NumberRow) -> str:
    """By its number, since a house rule may give a row a name that does not say it."""
    zombies = words.count(row.number, "zombie") if row.number else "no zombies"
    figure = zombies if chart == "outbreak" else f"×{row.number}"
    name = row.name.removesuffix(marks.MARK)
    named = "" if name.lower() == figure else f" ({name})"
    return figure + named + row.name.removeprefix(name)


def set_battle(game: Game, teams: Teams) -> Battle:
    scenario, parts = scenario_for(game, game.turn), _parts(game, teams)
    sides = [Side(seat, camp) for camp, team in parts for seat in team]
    return battles.arrange(
        game,
        Battle,
        sides,
        teams=tuple(team for _, team in parts),
        lists=tuple(game.gang(side.seat).key for side in sides),
        scenario=scenario.id,
        name=scenario.name,
        briefing=tuple(briefing(game, scenario, parts)),
    )


class PickScenario(Command, frozen=True):
    """For the round whose lists are not yet locked."""

    label = "Pick the scenario"
    place = "campaign"
    who = "organizer"

    scenario: str
    round: int | None = None

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        number = coming_round(game)
        options = tuple(Option(each.id, each.name, each.text) for each in game.book.scenarios.values())
        yield cls.offer(
            label=f"Pick the scenario for round {number}",
            detail="Any list that it makes illegal goes back to its player.",
            fixed={"round": number},
            fields=(Field("scenario", "Scenario", "choice", options, scenario_for(game, number).id),),
        )

    def check(self, game: Game, seat: int) -> None:
        number = coming_round(game)
        if self.round not in (None, number):
            raise Refused(f"Only the scenario for round {number} can be picked now.", code="stale")
        if self.scenario not in game.book.scenarios:
            raise Refused("Pick one of the scenarios that are listed.", field="scenario")
        if self.scenario == scenario_for(game, number).id:
            raise Refused(f"That is the scenario for round {number} already.", field="scenario")

    def apply(self, game: Game, seat: int) -> None:
        state, number = game.state, coming_round(game)
        game.put(replace(state, scenarios={**state.scenarios, str(number): self.scenario}))
        game.say(f"Round {number} will be {terms(game, number)}")
        lists.return_illegal(game)
