"""What an organizer decides about a league's table: corrections, and the bye of an unfinished round."""

from collections.abc import Iterator
from typing import Literal, cast

from rules.core import records, words
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option
from rules.core.values import replace
from rules.kit import battles, corrections, ending, results
from rules.kit.league import matches, reports
from rules.kit.league.game import Game
from rules.kit.league.records import Battle, Seat

MOST_POINTS = 1_000


class CorrectResult(results.CorrectResult, frozen=True, kw_only=True):
    @classmethod
    def result_of(cls, battle: records.Battle) -> str:
        result = super().result_of(battle)
        return "minor-win" if result == "win" and isinstance(battle, Battle) and battle.minor else result

    @classmethod
    def results(cls, game: Game, battle: records.Battle) -> tuple[Option, ...]:
        win, *others = super().results(game, battle)
        minor = [Option("minor-win", "A minor win")] if "minor-win-points" in game.ruleset.switches else []
        return win, *minor, *others

    def corrected(self, game: Game, battle: records.Battle) -> records.Battle:
        after = cast(Battle, super().corrected(game, battle))
        if self.result != "minor-win":
            return replace(after, minor=False)
        return replace(after, minor=True, outcome=f"{after.outcome} A minor victory.")

    def left_as_it_was(self, game: Game, before: records.Battle, after: records.Battle) -> Iterator[str]:
        if after.status == "settled":
            yield from (f"{note.name}: {note.text}" for note in reports.awards(game, cast(Battle, after)))
        if after.turn < game.turn:
            yield "The rounds since keep their pairings."


class CorrectPoints(corrections.Correction, frozen=True):
    label = "Add or take league points"
    after_the_end = True

    points: int

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        help_text = "A minus sign takes them away."
        yield cls.offer(
            detail="For a penalty or a bonus. A wrong result is corrected on its battle's page.",
            fields=(Field("points", "Points", "number", low=-MOST_POINTS, high=MOST_POINTS, help=help_text),),
        )

    def check(self, game: Game, seat: int) -> None:
        if not 0 < abs(self.points) <= MOST_POINTS:
            raise Refused(f"Add or take from 1 to {MOST_POINTS:,} points.", field="points")

    def correct(self, game: Game, seat: int) -> None:
        place = game.seat(seat)
        game.put(replace(place, extra_points=place.extra_points + self.points))
        change = "gains" if self.points > 0 else "loses"
        game.say(f"{game.name(seat)} {change} {words.count(abs(self.points), 'league point')}.", seat)


class EndCampaign(ending.EndCampaign, frozen=True):
    """Without `byes`, the bye of an unfinished round counts only if one of that round's battles does."""

    byes: Literal["", "keep", "strike"] = ""

    @staticmethod
    def in_doubt(game: Game) -> list[Seat]:
        resting = [seat for seat in game.scan(Seat) if game.turn in seat.byes]
        return resting if resting and battles.unsettled(game) else []

    @classmethod
    def decisions(cls, game: Game) -> list[Field]:
        if not (resting := cls.in_doubt(game)):
            return super().decisions(game)
        ways = (
            Option("keep", "Keep it", "It is worth a win."),
            Option("strike", "Strike it", "For a round that was not played."),
        )
        label = f"The bye of {words.listing(game.name(seat.key) for seat in resting)} in round {game.turn}"
        return [*super().decisions(game), Field("byes", label, "choice", ways)]

    def keeps_the_bye(self, game: Game) -> bool:
        counted = (
            battle.status == "settled"
            or self.battles.get(str(battle.key), ending.CALL_OFF) != ending.CALL_OFF
            for battle in game.everything(Battle)
            if battle.turn == game.turn
        )
        return self.byes == "keep" if self.byes else any(counted)

    def apply(self, game: Game, seat: int) -> None:
        for place in () if self.keeps_the_bye(game) else self.in_doubt(game):
            matches.strike_bye(game, place.key)
        super().apply(game, seat)
