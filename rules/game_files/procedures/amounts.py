"""The odds of dice that give an amount, and the words whose amount may have to be rolled."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import reduce
from itertools import groupby
from operator import add

from rules.core.charts import Row
from rules.core.dice import Dice, odds
from rules.core.prompts import Prompt, Reply, RollPrompt, Stake, stakes
from rules.game_files.format.language import Amount
from rules.game_files.procedures.cursor import Frame, Handler, W

MOST_STAKES = 24


def stakes_of(dice: Dice, outcome: Callable[[int], str]) -> tuple[Stake, ...]:
    return stakes_by_total(odds(dice), outcome)


def stakes_by_total(chance_of: Mapping[int, Fraction], outcome: Callable[[int], str]) -> tuple[Stake, ...]:
    """Totals next to each other that come to the same are one row. With too many rows there are none."""
    rows = []
    for name, run in groupby(chance_of.items(), lambda pair: outcome(pair[0])):
        totals, chances = zip(*run, strict=True)
        rows.append((Row(totals[0], totals[-1], name).span, name, reduce(add, chances)))
    return stakes(rows) if len(rows) <= MOST_STAKES else ()


class Amounted(Handler[W]):
    """A word that asks only if its amount is dice."""

    @property
    def amount(self) -> Amount:
        raise NotImplementedError

    @property
    def subject(self) -> str:
        """What there is an amount of."""
        raise NotImplementedError

    def worded(self, number: int) -> str:
        return f"{number:,}"

    def ask(self) -> Prompt | None:
        if (throw := self.amount.throw) is None:
            return None
        usual = ": ".join(filter(None, [self.frame.cause, f"{self.amount.source} {self.subject}"]))
        odds = stakes_of(throw.dice, lambda total: self.worded(throw.amount(total)))
        return RollPrompt(**self.asking(usual), dice=throw.dice, stakes=odds)

    def do(self, reply: Reply) -> Iterable[Frame] | None:
        throw = self.amount.throw
        return self.use(throw.amount(reply.number) if throw else self.scope.number(self.amount))

    def use(self, number: int) -> Iterable[Frame] | None:
        raise NotImplementedError
