"""Arranging a battle, settling its scenario, and what each side does before it."""

from collections.abc import Iterator

from rules.core import words
from rules.core.dice import parse
from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option
from rules.core.records import Battle as CommonBattle
from rules.core.records import Item, Side, Teams
from rules.core.values import replace
from rules.game_files.band import Band, band_of
from rules.game_files.book import Game
from rules.game_files.format.document import BEFORE_BATTLE, SCENARIO, named
from rules.game_files.format.spans import covers
from rules.game_files.procedures import running
from rules.game_files.records import PLAYING, Battle, Fighter
from rules.game_files.roster import limits
from rules.game_files.scope import Focus, Scope
from rules.kit import battles


def require_started(game: Game) -> None:
    if game.state.phase != PLAYING:
        raise Refused("Start the campaign first.")


def require_fit(game: Game, seat: int) -> None:
    if game.gang(seat).status != "active":
        raise Refused(f"{game.name(seat)} is not in the campaign yet.")
    if game.gang(seat).unwritten:
        raise Refused(f"{game.name(seat)} has its last {game.ruleset.words['battle']} to write up first.")
    game.fetch(Fighter)  # it is mostly asked of every gang
    game.fetch(Item)
    band = band_of(game, seat)
    if not any(member.fit for member in band.living):
        raise Refused(f"{game.name(seat)} has nobody fit to fight.")
    for why in limits.problems(game, band, limits.FOR_A_BATTLE):
        raise Refused(f"{game.name(seat)} has its roster to put right. {why}")


def scenario_name(game: Game, id: str) -> str:
    scenario = game.book.file.scenarios.get(id)
    return named(id, scenario) if scenario else game.ruleset.words["battle"].capitalize()


def arrange(game: Game, teams: Teams) -> Battle:
    first, sides = next(iter(game.book.file.scenarios), ""), (Side(seat) for team in teams for seat in team)
    return battles.arrange(game, Battle, sides, teams, scenario=first, name=scenario_name(game, first))


def facing(game: Game, battle: CommonBattle, seat: int) -> Scope:
    """In which the rivals and the scenario are this battle's, and not the last one's."""
    band = band_of(game, seat)
    gang = replace(band.gang, rivals=battle.rivals(seat), last={SCENARIO: battle.scenario})
    return Scope(game, Focus(Band(band.book, gang, band.members, band.stores)))


def begin(game: Game, battle: Battle) -> None:
    for seat in battle.seats:
        if not (gang := game.gang(seat)).prepared:
            game.put(
                replace(gang, prepared=True, rivals=battle.rivals(seat), last=gang.last | {"recorded": 0})
            )
            running.start(game, seat, BEFORE_BATTLE)


def scenario_field(game: Game, battle: CommonBattle) -> Field:
    options = tuple(Option(id, named(id, each)) for id, each in game.book.file.scenarios.items())
    return Field(SCENARIO, "Scenario", "choice", options, battle.scenario)


def with_scenario(game: Game, battle: Battle, id: str) -> Battle:
    if id not in game.book.file.scenarios:
        raise Refused("Pick one of the scenarios that are listed.", field=SCENARIO)
    return replace(battle, scenario=id, name=scenario_name(game, id))


class RollForScenario(battles.BattleCommand, frozen=True):
    label = "Roll for the scenario"
    at_the_table = True

    @classmethod
    def suits(cls, game: Game, battle: CommonBattle, seat: int) -> None:
        super().suits(game, battle, seat)
        if not game.book.file.scenario_dice or battles.find(game, battle.key, Battle).scenario_rolled:
            raise Refused("There is no scenario to roll for.", code="stale")

    def apply(self, game: Game, seat: int) -> None:
        file, battle = game.book.file, battles.find(game, self.battle, Battle)
        total = game.roll(parse(file.scenario_dice))
        rolled = next((id for id, each in file.scenarios.items() if covers(each.roll, total)), None)
        battle = with_scenario(game, battle, rolled) if rolled else battle
        told = battle.name if rolled else f"{game.name(seat)} may pick any"
        game.put(
            replace(
                battle,
                scenario_rolled=True,
                committed=True,
                briefing=(Note("Rolled", f"{told}."), *battle.briefing),
            )
        )
        game.say(f"The scenario: {told}.", seat)


class SetScenario(battles.BattleCommand, frozen=True, kw_only=True):
    """It binds nobody: the report names the scenario too, and every side has to agree to that."""

    label = "Pick the scenario"

    scenario: str

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        return super().offers(game, seat) if len(game.book.file.scenarios) > 1 else iter(())

    @classmethod
    def offer_for(cls, game: Game, battle: CommonBattle) -> Offer:
        return cls.offer(fields=(scenario_field(game, battle),))

    def apply(self, game: Game, seat: int) -> None:
        battle = game.put(with_scenario(game, battles.find(game, self.battle, Battle), self.scenario))
        game.say(f"{words.listing(map(game.name, battle.seats))} will play {battle.name}.", seat)
