"""Moving gear between a gang's fighters and its stores. A game says what can move, and to whom."""

from collections.abc import Iterable

from rules.core.errors import Refused
from rules.core.offers import Field, Option
from rules.core.records import Fighter, Item
from rules.engine.game import AnyGame, Game
from rules.engine.inputs import Command
from rules.kit import gear, roster


def _stores(game: Game) -> str:
    return f"the {game.ruleset.words.get('stores', 'stores')}"


class MoveGear(Command, frozen=True):
    place = "item"

    item: int
    to: int | None = None

    @staticmethod
    def places(game: Game, item: Item, fighters: Iterable[Fighter]) -> tuple[Field, ...]:
        """The field that asks where to, if it can go anywhere."""
        places = [Option("", _stores(game).capitalize())] if item.holder else []
        places += [Option(str(each.key), each.name) for each in fighters if each.key != item.holder]
        return (Field("to", "To", "choice", tuple(places), places[0].value, optional=True),) if places else ()

    def check(self, game: AnyGame, seat: int) -> None:
        if self.to == gear.find(game, seat, self.item).holder:
            raise Refused("It is there already.", field="to")
        if self.to is not None:
            roster.find_active(game, seat, self.to, Fighter, field="to")

    def destination(self, game: Game, seat: int) -> str:
        return _stores(game) if self.to is None else roster.find(game, seat, self.to, Fighter).name
