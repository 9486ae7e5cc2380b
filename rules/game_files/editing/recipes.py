"""The common steps and limits, each one pick. Its fields are its form, and it writes the expressions."""

import re
from typing import ClassVar

from rules.core import words
from rules.core.errors import Refused
from rules.game_files.editing import territories
from rules.game_files.editing.places import Data
from rules.game_files.format import kinds
from rules.game_files.format.document import MISSES, GameFile, named
from rules.game_files.format.effects import ONE
from rules.game_files.format.kinds import Few, Figure, Part
from rules.game_files.format.language import Amount, spelt

SOME_MONEY = Amount("d6x10")


class Recipe(Part, frozen=True, kw_only=True):
    label: ClassVar[str]
    icon: ClassVar[str]
    likely_chart: ClassVar[str] = ""  # a pattern for the name of the chart to offer first

    def made(self, file: GameFile, data: Data) -> Data:
        """It may also add to `data` whatever it relies on."""
        raise NotImplementedError


# For the gang


class Injuries(Recipe, frozen=True, kw_only=True):
    label, icon = "Roll on a chart for each fighter who fell", "skull"
    likely_chart = "injur|wound|casualt|surviv"
    chart: kinds.ChartId

    def made(self, file: GameFile, data: Data) -> Data:
        return {"each": "down", "do": [{"repeat": "down", "do": [{"roll": self.chart}]}]}


class Experience(Recipe, frozen=True, kw_only=True):
    label, icon = "Gain experience for playing and for each kill", "star"
    counter: kinds.CounterId
    playing: Figure = 1
    kill: Figure = 1
    surviving: Figure = 0
    winning: Figure = 0

    def made(self, file: GameFile, data: Data) -> Data:
        kills = "kills" if self.kill == 1 else f"{self.kill} * kills"
        gains: list[tuple[int, Data]] = [
            (self.playing, {"by": self.playing}),
            (self.kill, {"by": kills}),
            (self.surviving, {"by": self.surviving, "if": "not down"}),
            (self.winning, {"by": self.winning, "if": "won"}),
        ]
        return {"each": "fought", "do": [{"count": self.counter, **gain} for much, gain in gains if much]}


class Advances(Recipe, frozen=True, kw_only=True):
    label, icon = "Roll an advance at each mark on the track", "crown"
    likely_chart = "advance|level|improve|experience"
    chart: kinds.ChartId

    def made(self, file: GameFile, data: Data) -> Data:
        earned = next((each.earns for each in file.counters.values() if each.tracks and each.earns), None)
        if not earned:
            raise Refused("There is no track yet. Give its marks under Experience first.")
        spend = [{"count": earned, "by": -1}, {"roll": self.chart}]
        return {"each": 1, "do": [{"while": spelt(earned), "do": spend}]}


class Income(Recipe, frozen=True, kw_only=True):
    label, icon = "Income for each territory held", "coin"

    def made(self, file: GameFile, data: Data) -> Data:
        data.setdefault("procedures", {}).setdefault(territories.INCOME, [])
        return {"run": territories.INCOME}


class Conquest(Recipe, frozen=True, kw_only=True):
    label, icon = "The winner takes a territory", "flag"

    def made(self, file: GameFile, data: Data) -> Data:
        return {"if": "won", **territories.picked(data), "title": "Take a territory", "do": [{"give": "it"}]}


class Retreat(Recipe, frozen=True, kw_only=True):
    label, icon = "The loser gives up a territory", "map"

    def made(self, file: GameFile, data: Data) -> Data:
        pick, lose = territories.picked(data), {"take": "it", "from": "gang", "times": 1}
        pick |= {"pick": f"{pick['pick']} and it.held", "title": "Give up a territory"}
        return {"if": "not won and not drew", **pick, "do": [lose]}


class Foothold(Recipe, frozen=True, kw_only=True):
    label, icon = "A gang with no territory is dealt one", "home"

    def made(self, file: GameFile, data: Data) -> Data:
        test = f"not owns('{territories.TYPE}')"
        return {"if": test, **territories.picked(data), "random": True, "do": [{"give": "it"}]}


class Prize(Recipe, frozen=True, kw_only=True):
    label, icon = "The winner gains money", "coin"
    amount: Amount = SOME_MONEY

    def made(self, file: GameFile, data: Data) -> Data:
        return {"if": "won", "gain": self.amount.source, "title": "Winnings"}


# For one fighter


class Dies(Recipe, frozen=True, kw_only=True):
    label, icon = "The fighter dies", "skull"

    def made(self, file: GameFile, data: Data) -> Data:
        return {"remove": "killed in action"}


class Misses(Recipe, frozen=True, kw_only=True):
    label, icon = "Misses the next battle", "clock"

    def made(self, file: GameFile, data: Data) -> Data:
        return {"count": MISSES}


class MissesSeveral(Recipe, frozen=True, kw_only=True):
    label, icon = "Misses several battles", "clock"
    battles: Amount = ONE

    def made(self, file: GameFile, data: Data) -> Data:
        return {"count": MISSES, "by": self.battles.source}


class Worsens(Recipe, frozen=True, kw_only=True):
    label, icon = "A stat gets worse", "minus"
    way: ClassVar[int] = -1
    stat: kinds.StatId
    steps: Few = 1

    def made(self, file: GameFile, data: Data) -> Data:
        is_target = self.stat in file.stats and file.stats[self.stat].better == "lower"
        effect: Data = {"modify": {self.stat: self.steps * self.way * (-1 if is_target else 1)}}
        return effect | ({"type": file.typed.injuries} if file.typed and self.way < 0 else {})


class Improves(Worsens, frozen=True, kw_only=True):
    label, icon, way = "A stat gets better", "plus", 1


class Learns(Recipe, frozen=True, kw_only=True):
    label, icon = "The player picks a skill", "star"
    kind: kinds.TypeId

    def made(self, file: GameFile, data: Data) -> Data:
        pick = {"pick": f"it.has('{self.kind}')", "from": "things", "title": "{fighter} learns something"}
        return {**pick, "do": [{"give": "it"}]}


# Limits


class MostModels(Recipe, frozen=True, kw_only=True):
    label, icon = "A gang has so many models at most", "gang"
    number: Few = 12

    def made(self, file: GameFile, data: Data) -> Data:
        says = f"{{gang}} can have {words.count(self.number, 'model')} at most."
        return {"needs": f"count(true) <= {self.number}", "says": says}


class FewestModels(Recipe, frozen=True, kw_only=True):
    label, icon = "A gang starts with at least so many models", "gang"
    number: Few = 3

    def made(self, file: GameFile, data: Data) -> Data:
        says = f"{{gang}} needs {words.count(self.number, 'model')} to start."
        return {"needs": f"count(true) >= {self.number}", "says": says, "holds": "founding"}


class NeedsLeader(Recipe, frozen=True, kw_only=True):
    label, icon = "A gang starts with a leader", "crown"

    def made(self, file: GameFile, data: Data) -> Data:
        return {"needs": "count(is_leader) >= 1", "says": "{gang} needs a leader.", "holds": "founding"}


class MostGear(Recipe, frozen=True, kw_only=True):
    label, icon = "A fighter carries so much gear at most", "box"
    number: Few = 3

    def made(self, file: GameFile, data: Data) -> Data:
        says = f"{{fighter}} can carry {words.count(self.number, 'piece')} of gear at most."
        return {"of": "fighter", "needs": f"number('gear') <= {self.number}", "says": says}


def start(recipe: type[Recipe], file: GameFile) -> Data:
    """What its form begins with."""
    likely = (id for id, each in file.charts.items() if re.search(recipe.likely_chart, named(id, each), re.I))
    return {"chart": chart} if recipe.likely_chart and (chart := next(likely, None)) else {}


def _by_id(*recipes: type[Recipe]) -> dict[str, type[Recipe]]:
    return {recipe.__name__: recipe for recipe in recipes}


FOR_THE_GANG = _by_id(Injuries, Experience, Advances, Income, Conquest, Retreat, Foothold, Prize)
FOR_A_FIGHTER = _by_id(Dies, Misses, MissesSeveral, Worsens, Improves, Learns)
LIMITS = _by_id(MostModels, FewestModels, NeedsLeader, MostGear)
