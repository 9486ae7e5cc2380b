"""An organizer's correction of a result that is settled, which disturbs nothing played since."""

from collections.abc import Iterator
from typing import Literal

from msgspec import UNSET

from rules.core import words
from rules.core.basis import based
from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option
from rules.core.records import Battle, Debrief
from rules.core.values import replace
from rules.engine.game import AnyGame, Game
from rules.engine.inputs import Command
from rules.kit import battles
from rules.kit.corrections import REASON

TURNS_OFFERED = 2  # an older result is corrected from its own page, or by its key


def _rewarded(battle: Battle) -> tuple[int, ...]:
    """The winners as it was first settled, since no correction hands anything out."""
    return battle.winners if battle.rewarded is UNSET else battle.rewarded


class CorrectResult(Command, frozen=True, kw_only=True):
    """`winners` are seats, and are needed for a win unless the sides fought together."""

    label = "Correct the result"
    place = "result"
    who = "organizer"
    after_the_end = True

    battle: int
    result: Literal["win", "minor-win", "draw", "loss", "void"] = "win"
    winners: tuple[int, ...] = ()
    reason: str

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for battle in game.everything(Battle):
            if battle.over and battle.turn > game.turn - TURNS_OFFERED:
                yield cls.offer_for(game, battle)

    @classmethod
    def offer_for(cls, game: Game, battle: Battle) -> Offer:
        sides = tuple(Option(str(seat), battles.name_in(game, battle, seat)) for seat in battle.seats)
        won = tuple(map(str, battle.winners))
        winners = () if battle.allied else (Field("winners", "Won by", "many", sides, won, optional=True),)
        result = Field("result", "It was", "choice", cls.results(game, battle), cls.result_of(battle))
        offer = cls.offer(
            detail="The standings follow. Later pairings and battles stay as they are.",
            fixed={"battle": battle.key},
            fields=(result, *winners, REASON),
            rests_on=battles.as_they_stand(game, [battle]),
        )
        return based(offer)

    def unlisted_offers(self, game: Game) -> Iterator[Offer]:
        yield self.offer_for(game, battles.find(game, self.battle, Battle))

    @classmethod
    def result_of(cls, battle: Battle) -> str:
        if battle.status != "settled":
            return "void"
        return "win" if battle.winners else "loss" if battle.allied else "draw"

    @classmethod
    def results(cls, game: AnyGame, battle: Battle) -> tuple[Option, ...]:
        otherwise = Option("loss", "A loss") if battle.allied else Option("draw", "A draw")
        return Option("win", "A win"), otherwise, Option("void", "Void")

    def corrected(self, game: AnyGame, battle: Battle) -> Battle:
        winners: tuple[int, ...] = ()
        outcome = {"draw": "A draw.", "loss": "A loss for all.", "void": "Void."}.get(self.result)
        if outcome is None:
            winners = battle.seats if battle.allied else battle.with_teams(self.winners)
            outcome = f"Won by {words.listing(battles.name_in(game, battle, seat) for seat in winners)}."
        status = "called-off" if self.result == "void" else "settled"
        return replace(battle, status=status, winners=winners, outcome=outcome, forfeited=False)

    def check(self, game: Game, seat: int) -> None:
        battle = battles.find(game, self.battle, Battle)
        if not battle.over:
            raise Refused("This result is not settled yet. Change its report instead.", code="stale")
        if self.result not in [option.value for option in self.results(game, battle)]:
            raise Refused("Pick one of the results that are listed.", field="result")
        needs_winners = self.result.endswith("win") and not battle.allied
        if needs_winners and not set() < {*self.winners, *battle.with_teams(self.winners)} < set(
            battle.seats
        ):
            raise Refused("Pick the side that won, from those that fought.", field="winners")
        after = self.corrected(game, battle)
        if replace(after, outcome=battle.outcome, forfeited=battle.forfeited) == battle:
            raise Refused("That is the result already.", field="result")

    def apply(self, game: Game, seat: int) -> None:
        reason = words.typed(self.reason, "reason", "A reason", longest=300)
        before = battles.find(game, self.battle, Battle)
        after = self.corrected(game, before)
        for battle, times in ((before, -1), (after, 1)):
            if battle.status == "settled":
                battles.count_result(game, battle, times)
        note = Note("Corrected by an organizer", f"{reason} (It stood as: {before.outcome})")
        game.put(replace(after, account=(note, *before.account), rewarded=_rewarded(before)))
        for side in after.seats:
            if (debrief := game.peek(Debrief, 0, side)) and debrief.battle == after.key:
                game.put(replace(debrief, outcome=after.outcome))
        game.say(f"Correction: {reason}")
        game.say(f"{battles.title(game, after)}. {after.outcome}", event="result")
        for left in self.left_as_it_was(game, before, after):
            game.say(left)

    def left_as_it_was(self, game: AnyGame, before: Battle, after: Battle) -> Iterator[str]:
        """Gangs have played on with what they got, so an organizer mends each by a correction of its own."""
        given, owed = ([*game.ruleset.spoils(game, after, won)] for won in (_rewarded(before), after.winners))
        if kept := [spoil for spoil in given if spoil not in owed]:
            yield f"Not taken back: {' '.join(kept)}"
        if missing := [spoil for spoil in owed if spoil not in given]:
            yield f"Not handed out: {' '.join(missing)}"
        yield "Wounds, advances and money stay as they are, and take corrections of their own."
