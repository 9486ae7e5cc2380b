"""Rolling a battle's scenario, and its briefing."""

from collections.abc import Iterator

from rules.core import words
from rules.core.dice import D10
from rules.core.display import Note
from rules.core.offers import Option
from rules.core.prompts import ChoosePrompt, Reply
from rules.core.records import Side, Teams
from rules.core.values import replace
from rules.engine.inputs import Step, Steps
from rules.games.punkapocalyptic.book import Scenario
from rules.games.punkapocalyptic.game import Game
from rules.games.punkapocalyptic.records import Battle
from rules.kit import battles
from rules.kit.league.game import points_limit


def briefing(game: Game, scenario: Scenario) -> Iterator[Note]:
    yield Note(scenario.name, scenario.text)
    yield Note("Gangs", f"Up to {points_limit(game):,} points each.")
    if scenario.objectives:
        yield Note("Set-up", scenario.set_up)
        yield Note("Deployment", game.book.deployment)
        yield Note("Scoring", f"{scenario.scoring} {game.book.control}")
        yield Note("Victory", f"The higher score after {scenario.turns} turns wins. Equal scores draw.")
    yield Note("Wiped out", "A gang with no models left on the table loses at once.")


def _rolled(game: Game) -> Scenario | None:
    if game.setting("described-only"):
        return game.pick([scenario for scenario in game.book.scenarios if scenario.objectives])
    row = game.look_up(game.book.table)
    return game.book.scenario(row.scenario) if row.scenario else None


def _declined(game: Game, seats: list[int]) -> Battle | None:
    """What was rolled for it stands for their next battle, so that declining is no way to roll again."""
    for key in (key for seat in seats if (key := game.seat(seat).last_battle)):
        last = battles.find(game, key, Battle)
        if last.declinable and last.status == "called-off":
            return last
    return None


def _scenario(game: Game, declined: Battle | None) -> Scenario | None:
    if declined is None:
        return _rolled(game)
    return game.book.scenario(declined.scenario) if declined.scenario else None


def _roll_off(game: Game, first: int, second: int) -> int:
    while (rolls := (game.roll(D10), game.roll(D10)))[0] == rolls[1]:
        pass
    return first if rolls[0] > rolls[1] else second


def set_battle(game: Game, teams: Teams) -> Battle:
    seats = [seat for team in teams for seat in team]
    declined = _declined(game, seats)
    scenario = _scenario(game, declined)
    battle = battles.arrange(
        game,
        Battle,
        map(Side, seats),
        teams=teams,
        lists=tuple(game.gang(seat).key for seat in seats),
        scenario=scenario.id if scenario else "",
        name=scenario.name if scenario else "Winner's choice",
        briefing=tuple(briefing(game, scenario)) if scenario else (),
    )
    if scenario is None:
        chooser = (
            declined.chooser if declined and declined.chooser in seats else _roll_off(game, *battle.captains)
        )
        news = f"{game.name(chooser)} wins the roll-off, and chooses the scenario."
        game.say(news, chooser)
        game.put(replace(battle, chooser=chooser, briefing=(Note("No scenario yet", news),)))
        game.enqueue(battle.scope, ChooseScenario(battle.key, chooser))
    return battle


class ChooseScenario(Step, frozen=True):
    battle: int
    seat: int

    def moot(self, game: Game) -> bool:
        return battles.find(game, self.battle, Battle).over

    def ask(self, game: Game) -> ChoosePrompt:
        rival = words.listing(map(game.name, battles.find(game, self.battle, Battle).rivals(self.seat)))
        options = tuple(Option(scenario.id, scenario.name, scenario.text) for scenario in game.book.scenarios)
        return ChoosePrompt(
            seat=self.seat,
            title="Choose the scenario",
            detail=f"You won the roll-off against {rival}.",
            ruling="scenario-table",
            options=options,
            default=options[0].value,
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        battle, scenario = battles.find(game, self.battle, Battle), game.book.scenario(reply.text)
        notes = tuple(briefing(game, scenario))
        game.put(replace(battle, scenario=scenario.id, name=scenario.name, briefing=notes))
        game.say(f"{game.name(self.seat)} chooses the scenario: {scenario.name}", self.seat)
        return None
