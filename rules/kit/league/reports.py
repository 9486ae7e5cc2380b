"""What every league's battle report shares: a game says how it is scored, and this files it."""

from collections.abc import Iterator
from typing import ClassVar

from rules.core import words
from rules.core.display import Note
from rules.core.offers import refusal
from rules.engine.game import AnyGame
from rules.kit import battles, ratings
from rules.kit.league import table
from rules.kit.league.game import Game
from rules.kit.league.records import Battle


class Report(battles.BattleCommand, frozen=True):
    place = "report"
    statuses: ClassVar[tuple[str, ...]] = ("open", "reported", "disputed")

    def scored(self, game: AnyGame) -> Battle:
        """The battle with this report and its result written on it, or a refusal. It changes nothing."""
        raise NotImplementedError

    def check(self, game: Game, seat: int) -> None:
        super().check(game, seat)
        self.scored(game)

    def preview(self, game: Game, seat: int) -> str:
        if reason := refusal(self.check, game, seat):
            return reason
        battle = self.scored(game)
        return " ".join([battle.outcome, *(f"{note.name}: {note.text}" for note in awards(game, battle))])

    def apply(self, game: Game, seat: int) -> None:
        battles.submit(game, self.scored(game), seat)


def awards(game: Game, battle: Battle) -> Iterator[Note]:
    if ratings.is_past_the_cap(game, battle):
        yield Note("League points", ratings.PAST_THE_CAP)
        return
    shares = (f"{table.worth(game, battle, seat)} for {game.name(seat)}" for seat in battle.seats)
    yield Note("League points", f"{words.listing(shares)}.")
