"""The words that roll dice, or look a total up."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from rules.core.charts import Chart
from rules.core.dice import Throw, odds
from rules.core.prompts import Prompt, Reply, RollPrompt
from rules.game_files.book import Result, row_at
from rules.game_files.format import effects
from rules.game_files.format.language import Amount
from rules.game_files.procedures.amounts import Amounted, stakes_of
from rules.game_files.procedures.cursor import Frame, Handler, Handlers, W
from rules.game_files.roster import belongings
from rules.kit import money

AGAIN = "Roll again"


class _OnAChart(Handler[W]):
    def allows(self, chart: Chart[Result], row: Result) -> bool:
        printed = self.game.book.printed_row(chart.id, row)
        return not printed or self.scope.holds(printed.needs)

    def reach(self, chart: Chart[Result], row: Result) -> Iterator[Frame]:
        self.game.look_up(chart, row.low)
        self.say(f"{self.title(chart.name)}: {row.name}. {row.text}".strip())
        self._house_rules(row)
        if row.like:
            yield self.elsewhere(f"charts/{chart.id}/rows/{row.like}/do", cause=row.name)

    def _house_rules(self, row: Result) -> None:
        game = self.game
        if row.gain and not self.frame.browsing:
            money.earn(game, self.seat, row.gain, f"{row.name}: {money.show(game, row.gain)}.")
        changes = {id: row.raises.get(id, 0) - row.lowers.get(id, 0) for id in row.raises | row.lowers}
        if changes and self.living:
            belongings.modify(game, self.living, row.name, changes)
        for id, more in row.counts.items():
            scope = self.fresh_scope()
            belongings.set_counter(scope, id, (belongings.counters_of(scope, id) or {}).get(id, 0) + more)
        for id, times in row.gives.items():
            scope, ware = self.fresh_scope(), game.book.wares[id]
            if belongings.can_have(scope, ware) and (self.living or ware.shelf != "abilities"):
                belongings.give(
                    game, self.seat, scope.focus.member if ware.shelf != "gear" else None, ware, times
                )


class Roll(_OnAChart[effects.Roll]):
    @cached_property
    def chart(self) -> Chart[Result] | None:
        return self.game.book.charts.get(self.effect.roll)

    @cached_property
    def throw(self) -> Throw:
        written = Throw(self.chart.dice) if self.chart else Throw.read(self.effect.roll)
        assert written
        return Throw(written.dice, written.times, written.plus + self.scope.number(self.effect.plus))

    @cached_property
    def allowed(self) -> list[Result]:
        """The rows that can be hit, and would stand."""
        assert self.chart
        hit = {
            row.low: row
            for total in odds(self.throw.dice)
            for row in [row_at(self.chart, self.throw.amount(total))]
        }
        return [row for row in hit.values() if self.allows(self.chart, row)]

    @cached_property
    def bounds(self) -> tuple[int | None, int | None]:
        least, most = self.effect.needs, self.effect.at_most
        return self.scope.number(least) if least else None, self.scope.number(most) if most else None

    def passes(self, amount: int) -> bool:
        least, most = self.bounds
        return (least is None or amount >= least) and (most is None or amount <= most)

    def outcome(self, total: int) -> str:
        amount = self.throw.amount(total)
        if self.chart:
            return row.name if (row := row_at(self.chart, amount)) in self.allowed else AGAIN
        if self.bounds != (None, None):
            return "Success" if self.passes(amount) else "Failure"
        shown = self.game.book.charts.get(self.effect.shows)
        return row_at(shown, amount).name if shown else f"{amount:,}"

    def asks(self) -> bool:
        return self.chart is None or bool(self.allowed)

    def ask(self) -> Prompt | None:
        if not self.asks():
            return None
        entry = self.game.book.file.charts.get(self.effect.roll)
        plus = self.scope.number(self.effect.plus)
        notes = [entry.text if entry else "", f"The roll has {plus:+}.".replace("-", "−") * bool(plus)]
        usual = self.chart.name if self.chart else self.frame.cause or self.effect.roll
        return RollPrompt(
            **self.asking(usual, " ".join(filter(None, notes)), entry.ruling if entry else ""),
            dice=self.throw.dice,
            stakes=stakes_of(self.throw.dice, self.outcome),
        )

    def do(self, reply: Reply) -> Iterable[Frame] | None:
        amount = self.throw.amount(reply.number)
        self.set(self.effect.into, amount)
        if self.chart is None:
            told = self.outcome(reply.number)
            told = told.lower() if self.bounds != (None, None) else f"{amount:,}"
            self.say(f"{self.title(self.frame.cause or self.effect.roll)}: {told}.")
            return [self.inner("passed" if self.passes(amount) else "failed")]
        if not self.allowed:
            self.say(f"{self.title(self.chart.name)}: no result can apply.")
        elif (row := row_at(self.chart, amount)) in self.allowed:
            return self.reach(self.chart, row)
        else:
            self.say(f"{self.title(self.chart.name)}: {row.name} cannot apply, so it is rolled again.")
            self.again()
        return None


class LookUp(_OnAChart[effects.LookUp]):
    def do(self, reply: Reply) -> Iterable[Frame]:
        chart = self.game.book.charts[self.effect.look_up]
        return self.reach(chart, row_at(chart, self.scope.number(self.effect.total)))


class Price(Amounted[effects.Price]):
    @cached_property
    def amount(self) -> Amount:
        thing = self.scope.thing(self.scope.focus.values.get(self.effect.price, self.effect.price))
        self.name = thing.ware.name if thing else ""
        cost = thing and thing.ware.entry.cost
        return cost if cost and cost.throw else Amount(str(thing.ware.price if thing else 0))

    @property
    def subject(self) -> str:
        return f"for {self.name}"

    def worded(self, number: int) -> str:
        return money.show(self.game, number)

    def use(self, number: int) -> None:
        self.set(self.effect.into, number)
        if self.amount.throw:
            self.say(f"The price of {self.name} is {self.worded(number)}.")


WORDS: Handlers = {effects.Roll: Roll, effects.LookUp: LookUp, effects.Price: Price}
