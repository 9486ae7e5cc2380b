"""A league that was begun on paper: who is in it, and the results so far. Lists are written afresh."""

from collections.abc import Iterator
from typing import Any, Literal

from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option
from rules.core.records import Side
from rules.core.values import replace
from rules.engine.game import AnyGame
from rules.kit import battles, takeover
from rules.kit.league import rounds
from rules.kit.league.game import Game, league_of
from rules.kit.league.records import Battle, Seat

BYE = 0


def rounds_had(game: Game) -> set[tuple[int, int]]:
    """Each seat with each round in which it has had a battle or the bye."""
    fought = {(seat, battle.turn) for battle in game.everything(Battle) for seat in battle.seats}
    return fought | {(seat.key, number) for seat in game.scan(Seat) for number in seat.byes}


class EnterGang(takeover.EnterGang, frozen=True):
    keeps_record = False

    @classmethod
    def purses(cls, game: Game) -> tuple[()]:
        return ()

    @classmethod
    def own_fields(cls, game: Game) -> tuple[Field, ...]:
        return (league_of(game).faction_field(game),)

    def founding(self, game: Game) -> dict[str, Any]:
        league = league_of(game)
        return {"status": "draft", "faction": league.faction(game, self.faction), **league.new_gang}


class EnterResult(takeover.PaperCommand, frozen=True):
    """With no `second`, `first` had the bye."""

    label = "Enter a result"

    round: int
    first: int
    second: int = BYE
    result: Literal["win", "minor-win", "draw"] = "win"

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        latest = max((number for _, number in rounds_had(game)), default=1)
        minor = (Option("minor-win", "Minor win"),) * ("minor-win-points" in game.ruleset.switches)
        if gangs := takeover.gang_options(game):
            yield cls.offer(
                fields=(
                    Field("round", "Round", "number", value=latest, low=1, high=takeover.LAST_TURN - 1),
                    Field("first", "Winner, or either side of a draw", "choice", gangs),
                    Field(
                        "second", "Against", "choice", (*gangs, Option(str(BYE), "Nobody: it had the bye"))
                    ),
                    Field(
                        "result",
                        "Result",
                        "choice",
                        (Option("win", "Win"), *minor, Option("draw", "Draw")),
                        "win",
                    ),
                )
            )

    def check(self, game: Game, seat: int) -> None:
        takeover.within(self.round, 1, takeover.LAST_TURN - 1, "The round", "round")
        playing, had = {gang.seat for gang in takeover.gangs(game)}, rounds_had(game)
        if self.first not in playing or self.second not in (BYE, *playing - {self.first}):
            raise Refused("Pick two different players who have been entered.", field="second")
        if self.result == "minor-win" and "minor-win-points" not in game.ruleset.switches:
            raise Refused(f"{game.ruleset.name} has no minor wins.", field="result")
        for field, side in (("first", self.first), ("second", self.second)):
            if (side, self.round) in had:
                raise Refused(f"{game.name(side)} has a result for round {self.round} already.", field=field)

    def setting(self, game: AnyGame) -> tuple[str, tuple[Side, ...]]:
        """The battle's scenario and sides."""
        return "", (Side(self.first, agreed=True), Side(self.second, agreed=True))

    def apply(self, game: Game, seat: int) -> None:
        first, second = game.name(self.first), game.name(self.second)
        if self.second == BYE:
            place = game.seat(self.first)
            game.put(replace(place, byes=(*place.byes, self.round)))
            game.say(f"Round {self.round}: {first} had the bye.", self.first)
            return
        scenario, sides = self.setting(game)
        fielded = [
            game.put(
                replace(
                    game.gang(side.seat), key=game.next_key(side.seat), status="retired", round=self.round
                )
            )
            for side in sides
        ]
        state = game.put(replace(game.state, last_battle=battles.last_key(game) + 1))
        verb = {"win": "beat", "minor-win": "had a minor win over", "draw": "drew with"}[self.result]
        battle = game.new(
            Battle,
            key=state.last_battle,
            turn=self.round,
            scenario=scenario,
            name="Played on paper",
            sides=sides,
            lists=tuple(gang.key for gang in fielded),
            status="settled",
            winners=() if self.result == "draw" else (self.first,),
            minor=self.result == "minor-win",
            outcome=f"{first} {verb} {second}.",
        )
        game.say(f"Round {self.round}: {game.put(battle).outcome}")


class EnterBattle(takeover.BattleEntry, frozen=True):
    """A pairing of the round in which play is taken up."""

    label = "Enter an unplayed battle"

    first: int
    second: int

    @property
    def sides(self) -> tuple[int, ...]:
        return self.first, self.second

    @classmethod
    def entered(cls, game: Game) -> list[tuple[int, ...]]:
        return list(game.state.from_paper)

    @classmethod
    def own_fields(cls, game: Game) -> tuple[Field, ...]:
        gangs = takeover.gang_options(game)
        return Field("first", "Who plays?", "choice", gangs), Field("second", "Whom?", "choice", gangs)

    def apply(self, game: Game, seat: int) -> None:
        state = game.state
        game.put(replace(state, from_paper=(*state.from_paper, (self.first, self.second))))
        self.announce(game)


class TakeUpPlay(takeover.TakeUpPlay, frozen=True):
    @classmethod
    def span(cls, game: Game) -> tuple[int, int]:
        return 1 + max((number for _, number in rounds_had(game)), default=0), takeover.LAST_TURN

    def open_next(self, game: Game) -> None:
        rounds.open_round(game)
