"""The words that ask a player to decide."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from rules.core.offers import Option, refusal
from rules.core.prompts import AllocatePrompt, ChoosePrompt, EnterPrompt, Prompt, Reply
from rules.game_files.format import effects
from rules.game_files.procedures import sources
from rules.game_files.procedures.cursor import Frame, Handler, Handlers
from rules.game_files.procedures.sources import Candidate
from rules.kit import money
from rules.kit.steps import DONE

MOST_LISTED = 21  # numbers; a longer range is typed
ACCEPT, DECLINE = "accept", "decline"


class Choose(Handler[effects.Choose]):
    @cached_property
    def options(self) -> list[Option]:
        game, scope, found = self.game, self.scope, []
        for index, choice in enumerate(self.effect.choose):
            if scope.holds(choice.when):
                name, cost = scope.text(choice.name) or "Go on", self.cost_of(choice)
                why = "" if choice.on_credit else refusal(money.afford, game, self.seat, cost, "That")
                found.append(
                    Option(
                        str(index), name, scope.text(choice.text), money.show(game, cost) * bool(cost), why
                    )
                )
        return found

    def cost_of(self, choice: effects.Choice) -> int:
        return max(self.scope.number(choice.cost), 0)

    @cached_property
    def open(self) -> list[Option]:
        return [option for option in self.options if not option.refusal]

    def ask(self) -> Prompt | None:
        if len(self.open) < 2:
            return None
        asking = self.asking(self.frame.cause or "Choose")
        return ChoosePrompt(**asking, options=tuple(self.options), default=self.open[0].value)

    def do(self, reply: Reply) -> Iterable[Frame]:
        if not self.open:
            return [self.inner("otherwise")]
        option = next((each for each in self.open if each.value == reply.text), self.open[0])
        choice = self.effect.choose[int(option.value)]
        if self.options[1:] or option.price:
            told = f"{self.title(self.frame.cause or self.game.name(self.seat)).rstrip('?')}: {option.label}."
            money.pay(self.game, self.seat, self.cost_of(choice), told, on_credit=choice.on_credit)
        return [self.inner(f"choose/{option.value}/do")]


class Pick(Handler[effects.Pick]):
    @cached_property
    def lots(self) -> list[Candidate]:
        """From `models`, a group has one for each."""
        return sources.candidates(self.scope, self.effect.source, self.effect.pick)

    @cached_property
    def found(self) -> dict[str, Candidate]:
        return {each.value: each for each in self.lots}

    def option(self, each: Candidate) -> Option:
        shown, thing = each.scope.text(self.effect.shows), each.scope.focus.thing
        if member := each.member:
            return Option(each.value, member.fighter.name, shown or member.fighter.title)
        assert thing
        return Option(each.value, thing.ware.name, shown or thing.ware.entry.text, heading=thing.ware.heading)

    def ask(self) -> Prompt | None:
        skip = [Option(DONE, self.effect.skip)] * bool(self.effect.skip and self.found)
        if self.effect.random or len(self.found) + len(skip) < 2:
            return None
        options = (*skip, *map(self.option, self.found.values()))
        return ChoosePrompt(
            **self.asking(self.frame.cause or "Pick one"), options=options, default=options[0].value
        )

    def do(self, reply: Reply) -> Iterable[Frame]:
        if not self.found or reply.text == DONE:
            self.set(self.effect.into, 0)
            return [self.inner("otherwise")]
        lots = self.lots if len(self.found) > 1 else self.lots[:1]
        picked = self.found[reply.text] if reply.text else self.game.pick(lots)
        if self.game.unsaid_rolls and not reply.text:
            self.say(f"{self.title(self.frame.cause or 'By lot')}: {self.scope.in_words(picked.value)}.")
        self.set(self.effect.into, picked.value)
        if picked.member:
            return [self.inner("do", fighter=picked.value)]
        return [self.inner("do", bound=self.binding(it=picked.value))]


class Enter(Handler[effects.Enter]):
    @cached_property
    def span(self) -> range:
        least = self.scope.number(self.effect.least)
        return range(least, max(least, self.scope.number(self.effect.most)) + 1)

    def ask(self) -> Prompt | None:
        effect, (low, high) = self.effect, (self.span[0], self.span[-1])
        default = max(low, min(self.scope.number(effect.default), high)) if effect.default else low
        if low == high:
            return None
        asking = self.asking(self.frame.cause or "How many?")
        if not effect.shows.parts or len(self.span) > MOST_LISTED:
            return EnterPrompt(**asking, default=default, low=low, high=high)
        shown = ((n, self.scope.given({effect.enter: n}).text(effect.shows)) for n in reversed(self.span))
        options = tuple(Option(str(n), text or str(n)) for n, text in shown)
        return ChoosePrompt(**asking, options=options, default=str(default))

    def do(self, reply: Reply) -> None:
        given = int(reply.text) if reply.text else reply.number
        self.set(self.effect.enter, given if len(self.span) > 1 else self.span[0])


class Share(Handler[effects.Share]):
    """Whatever the player leaves over goes to the first of them."""

    @cached_property
    def among(self) -> dict[str, Candidate]:
        found = sources.candidates(self.scope, "fighters", self.effect.among)
        return {each.value[1:]: each for each in found}

    @cached_property
    def total(self) -> int:
        return max(0, min(self.scope.number(self.effect.share), 1_000))

    def ask(self) -> Prompt | None:
        if len(self.among) < 2 or not self.total:
            return None
        options = tuple(Option(key, self.scope.in_words(each.value)) for key, each in self.among.items())
        asking = self.asking(self.frame.cause or "Share it out")
        return AllocatePrompt(
            **asking, options=options, total=self.total, default={options[0].value: self.total}
        )

    def do(self, reply: Reply) -> Iterator[Frame]:
        over = self.total - sum(reply.shares.values())
        for key, each in self.among.items():
            share, over = reply.shares.get(key, 0) + over, 0
            if share:
                yield self.inner(
                    "do", fighter=each.value, bound=self.binding(share=share), for_the_living=True
                )


class Offer(Handler[effects.Offer]):
    @cached_property
    def rival(self) -> int:
        seat = self.scope.rival
        return seat if seat and self.game.gang(seat).status == "active" else 0

    @cached_property
    def cost(self) -> int:
        return max(self.scope.number(self.effect.cost), 0)

    def ask(self) -> Prompt | None:
        if not self.rival:
            return None
        price = money.show(self.game, self.cost) * bool(self.cost)
        why = refusal(money.afford, self.game, self.rival, self.cost, "That")
        title = self.scope.text(self.effect.title) or f"An offer from {self.game.name(self.seat)}"
        return ChoosePrompt(
            seat=self.rival,
            title=title,
            detail=self.scope.text(self.effect.offer),
            ruling=self.effect.ruling,
            options=(Option(ACCEPT, "Accept", price=price, refusal=why), Option(DECLINE, "Decline")),
            default=DECLINE,
        )

    def do(self, reply: Reply) -> Iterable[Frame]:
        game, offer = self.game, self.scope.text(self.effect.offer)
        if reply.text != ACCEPT:
            if self.rival:
                self.say(f"{game.name(self.rival)} declines: {offer}")
            return [self.inner("otherwise")]
        game.binding = True
        money.pay(game, self.rival, self.cost, f"{game.name(self.rival)} accepts: {offer}")
        if self.cost:
            money.earn(
                game, self.seat, self.cost, f"{game.name(self.seat)} is paid {money.show(game, self.cost)}."
            )
        return [self.inner("theirs", seat=self.rival), self.inner("do")]


WORDS: Handlers = {
    effects.Choose: Choose,
    effects.Pick: Pick,
    effects.Enter: Enter,
    effects.Share: Share,
    effects.Offer: Offer,
}
