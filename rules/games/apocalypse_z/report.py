"""The battle report: how the scenario ended, or for Resource Patrol what became of each human unit."""

from typing import cast

from rules.core import records
from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option
from rules.core.values import replace
from rules.games.apocalypse_z import patrol, scenarios
from rules.games.apocalypse_z.game import Game
from rules.games.apocalypse_z.records import Account, Battle, Showing, Token, Unit
from rules.kit import battles
from rules.kit.league.game import lines
from rules.kit.league.reports import Report


def human_units(game: Game, battle: Battle) -> list[Unit]:
    """Each has the number that a report calls it by as its key."""
    team = battle.team_of(battle.playing("humans"))
    units = (unit for seat in team for unit in lines(game, seat, battle.list_of(seat), Unit))
    return [replace(unit, key=battle.unit_number(unit)) for unit in units]


class ReportBattle(Report, frozen=True):
    label = "Send the report"

    ending: str = ""
    units: dict[str, Showing] = {}
    tokens: dict[str, Token] = {}

    @classmethod
    def offer_for(cls, game: Game, battle: records.Battle) -> Offer:
        battle = cast(Battle, battle)
        account = battle.report or Account()
        if not (endings := game.book.scenarios[battle.scenario].endings):
            return cls.offer(groups=tuple(patrol.groups(human_units(game, battle), account)))
        options = tuple(Option(ending.id, ending.text, scenarios.verdict(ending)) for ending in endings)
        return cls.offer(
            fields=(Field("ending", "How did it end?", "choice", options, account.ending or None),)
        )

    def scored(self, game: Game) -> Battle:
        battle = battles.find(game, self.battle, Battle)
        if endings := game.book.scenarios[battle.scenario].endings:
            if (ending := next((each for each in endings if each.id == self.ending), None)) is None:
                raise Refused("Say how the battle ended.", field="ending")
            won = battle.team_of(battle.playing(ending.winner)) if ending.winner else ()
            grade = f" a {ending.grade} victory" if ending.grade else ""
            return replace(
                battle,
                report=Account(ending.id),
                winners=won,
                minor=ending.grade == "minor",
                outcome=f"{battles.wins(game, won)}{grade}." if won else "A draw.",
                account=(Note("How it ended", f"{ending.text}."),),
            )
        if self.ending:
            raise Refused(f"{battle.name} is decided by victory points.", field="ending")
        return self._by_victory_points(game, battle)

    def _by_victory_points(self, game: Game, battle: Battle) -> Battle:
        account = Account("", self.units, self.tokens)
        scores = patrol.scores(game.book, human_units(game, battle), account)
        humans, zombies = sum(each.humans for each in scores), sum(each.zombies for each in scores)
        won = (
            ()
            if humans == zombies
            else battle.team_of(battle.playing("humans" if humans > zombies else "zombies"))
        )
        figures = " to ".join(map(patrol.VICTORY_POINTS.figure, sorted((humans, zombies), reverse=True)))
        return replace(
            battle,
            report=account,
            winners=won,
            outcome=f"{battles.wins(game, won) if won else 'A draw'}, {figures} victory points.",
            account=tuple(each.note for each in scores),
        )
