"""What the steps of most games are built on."""

from typing import Generic, TypeVar, cast

from rules.core.charts import Chart, Row
from rules.core.offers import Option
from rules.core.prompts import RollPrompt
from rules.core.records import Fighter
from rules.engine.game import AnyGame, Game
from rules.engine.inputs import Step
from rules.kit import roster

F = TypeVar("F", bound=Fighter)

DONE = "done"  # the option that ends a run of choices


class FighterStep(Step, Generic[F], frozen=True):
    """A step about one fighter, dropped if the fighter is no longer with the gang."""

    seat: int
    fighter: int

    def subject(self, game: Game) -> F:
        return cast(F, roster.find(game, self.seat, self.fighter, Fighter))

    def moot(self, game: AnyGame) -> bool:
        fighter = game.get(Fighter, self.fighter, self.seat)
        return fighter is None or fighter.status != "active"


def roll_on(chart: Chart[Row], seat: int, who: str) -> RollPrompt:
    title = f"{who}: {chart.name}"
    return RollPrompt(seat=seat, title=title, ruling=chart.ruling, dice=chart.dice, stakes=chart.stakes)


def worth_asking(options: list[Option]) -> bool:
    return any(not option.refusal for option in options)
