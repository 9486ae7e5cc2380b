"""The words that say what comes next."""

from collections.abc import Iterable

from rules.core.prompts import Reply
from rules.game_files.format import effects
from rules.game_files.format.document import SCENARIO
from rules.game_files.format.language import Amount
from rules.game_files.procedures import sources
from rules.game_files.procedures.amounts import Amounted
from rules.game_files.procedures.cursor import Frame, Handler, Handlers

MOST_REPEATS = 100


class Then(Handler[effects.Then]):
    def applies(self) -> bool:
        return True

    def do(self, reply: Reply) -> Iterable[Frame]:
        return [self.inner("then" if self.scope.holds(self.effect.when) else "otherwise")]


class Each(Handler[effects.Each]):
    def do(self, reply: Reply) -> Iterable[Frame]:
        for found in sources.candidates(self.scope, self.effect.source, self.effect.each):
            if found.member:
                yield self.inner("do", fighter=found.value, for_the_living=True)
            else:
                yield self.inner("do", bound=self.binding(it=found.value))


class Repeat(Amounted[effects.Repeat]):
    subject = "times"

    @property
    def amount(self) -> Amount:
        return self.effect.repeat

    def use(self, number: int) -> Iterable[Frame]:
        if self.amount.throw:
            self.say(f"{self.title(self.frame.cause or 'How many times')}: {number}.")
        return [self.inner("do", for_the_living=True)] * min(number, MOST_REPEATS)


class While(Handler[effects.While]):
    def do(self, reply: Reply) -> Iterable[Frame]:
        if self.scope.holds(self.effect.test) and (self.living or not self.member):
            self.again()
            yield self.inner("do")


class Call(Handler[effects.Call]):
    def do(self, reply: Reply) -> Iterable[Frame]:
        effect, block = self.effect, f"procedures/{self.effect.run}"
        if effect.run == SCENARIO:
            if (played := self.scope.band.gang.last.get(SCENARIO)) not in self.game.book.file.scenarios:
                return
            block = f"scenarios/{played}/do"
        fighter = self.scope.value(effect.subject) if effect.subject else self.frame.fighter
        if isinstance(fighter, str):
            given = {name: self.scope.value(value) for name, value in effect.given.items()}
            yield self.elsewhere(block, fighter=fighter, bound={**self.frame.bound, **given})


class Let(Handler[effects.Let]):
    def do(self, reply: Reply) -> None:
        for name, value in self.effect.let.items():
            self.set(name, self.fresh_scope().value(value))


class Say(Handler[effects.Say]):
    def do(self, reply: Reply) -> None:
        if text := self.scope.text(self.effect.say):
            self.say(text)


class Browse(Handler[effects.Browse]):
    def do(self, reply: Reply) -> Iterable[Frame]:
        self.game.change_gang(self.seat, stock={})
        return [self.inner("browse", browsing=True)]


WORDS: Handlers = {
    effects.Then: Then,
    effects.Each: Each,
    effects.Repeat: Repeat,
    effects.While: While,
    effects.Call: Call,
    effects.Let: Let,
    effects.Say: Say,
    effects.Browse: Browse,
}
