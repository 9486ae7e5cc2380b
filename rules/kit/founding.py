"""Building a gang before it plays. Each game subclasses these commands to say what its own book adds."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Offer
from rules.core.records import MUSTER, Fighter, Item
from rules.engine.game import AnyGame, Game
from rules.engine.inputs import Command
from rules.kit import gear, money, roster, takeover


def drafting(game: Game, seat: int) -> bool:
    return game.gang(seat).status == "draft"


def require_draft(game: Game, seat: int) -> None:
    if not drafting(game, seat):
        raise Refused(f"The {game.ruleset.words['gang']} is ready, so its starting roster is fixed.")


class FoundGang(Command, frozen=True):
    label = "Found the gang"
    place = "founding"

    name: str

    @classmethod
    def ready(cls, game: AnyGame, seat: int) -> None:
        takeover.require_not_entering(game)
        if game.seat(seat).presence == "left":
            raise Refused("This player has dropped out. Come back first.")
        if game.seat(seat).gang and game.gang(seat).status != "retired":
            raise Refused(f"This player has {words.a(game.ruleset.words['gang'])} already.")

    def check(self, game: AnyGame, seat: int) -> None:
        roster.gang_name(game, seat, self.name)


class Dismiss(Command, frozen=True):
    """Before mustering, a fighter goes back for what was paid, with the gear that came with it."""

    label = "Remove and refund"
    place = "fighter"
    purse: ClassVar[str] = ""  # the currency of the refund, if it is not the ruleset's first

    fighter: int

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        require_draft(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for fighter in roster.active(game, seat, Fighter):
            refund = game.ruleset.currency(cls.purse).show(cls.refund(game, fighter))
            yield cls.offer(fixed={"fighter": fighter.key}, price=f"+{refund}")

    @staticmethod
    def refund(game: AnyGame, fighter: Any) -> int:
        raise NotImplementedError

    @staticmethod
    def returned(game: AnyGame, fighter: Any) -> Sequence[Item]:
        """The gear that the refund covers."""
        raise NotImplementedError

    @classmethod
    def send_back(cls, game: Game, fighter: Fighter) -> int:
        """As if it had never been hired, but for the refund, which is given."""
        refund = cls.refund(game, fighter)
        for item in cls.returned(game, fighter):
            game.delete(item)
        for item in gear.carried(game, fighter):
            gear.move(game, item, None)
        if game.gang(fighter.seat).leader == fighter.key:
            game.change_gang(fighter.seat, leader=None)
        game.delete(fighter)
        return refund

    def check(self, game: Game, seat: int) -> None:
        roster.find_active(game, seat, self.fighter, Fighter)

    def apply(self, game: Game, seat: int) -> None:
        fighter = roster.find(game, seat, self.fighter, Fighter)
        why = f"{game.name(seat)} takes {fighter.name} off the roster."
        money.earn(game, seat, self.send_back(game, fighter), why, self.purse)


class Muster(Command, frozen=True):
    label = "The gang is ready"
    place = "muster"

    @staticmethod
    def problems(game: AnyGame, seat: int) -> list[str]:
        """The rules that the roster breaks."""
        raise NotImplementedError

    @staticmethod
    def require_open(game: AnyGame, seat: int) -> None:
        require_draft(game, seat)

    @classmethod
    def ready(cls, game: AnyGame, seat: int) -> None:
        cls.require_open(game, seat)
        if broken := cls.problems(game, seat):
            raise Refused(" ".join(broken))

    @staticmethod
    def join(game: Game, seat: int) -> None:
        """A gang that is late goes straight into play."""
        game.change_gang(seat, status="ready" if game.state.phase == MUSTER else "active")


class Unmuster(Command, frozen=True):
    label = "Change the roster"
    place = "gang"

    @classmethod
    def ready(cls, game: AnyGame, seat: int) -> None:
        if game.gang(seat).status != "ready" or game.state.phase != MUSTER:
            raise Refused("A roster can be reopened only before the campaign starts.")

    def apply(self, game: AnyGame, seat: int) -> None:
        game.change_gang(seat, status="draft")
        game.say(f"{game.name(seat)} reopens its roster.", seat)
