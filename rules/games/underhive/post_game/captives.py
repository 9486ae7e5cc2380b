"""Those who were carried off: ransom, the slavers, or the pot."""

from rules.core.errors import Refused
from rules.core.offers import Option, refusal
from rules.core.prompts import ChoosePrompt, EnterPrompt, Prompt, Reply
from rules.core.records import Queue, gang_scope
from rules.engine.inputs import Step, Steps
from rules.games.underhive.book.currencies import CREDITS, FAME
from rules.games.underhive.book.schema import LEADER
from rules.games.underhive.game import Game
from rules.games.underhive.post_game.promotion import ReplaceLeader
from rules.games.underhive.records import Fighter
from rules.games.underhive.roster import arms
from rules.games.underhive.roster.holdings import carried, type_of
from rules.games.underhive.turn import territories
from rules.kit import debrief, departures, money, roster


def disarm(game: Game, fighter: Fighter, captor: int) -> None:
    for item in carried(game, fighter):
        arms.seize(game, item, captor)
        departures.note_gear(game, fighter, item, taken_by=captor)
        game.say(f"{game.name(captor)} keeps {fighter.name}'s {item.name}.", captor)


def release(game: Game, prisoner: Fighter, how: str) -> None:
    departures.come_home(game, prisoner)
    game.say(
        f"{prisoner.name} {how}, and is back with {game.name(prisoner.seat)}.", prisoner.seat, tone="good"
    )


class Feast(Step, frozen=True):
    """A Primitive gang eats the dead that it carried off."""

    seat: int
    name: str
    fame: int
    owner: int = 0
    fighter: int = 0

    def body(self, game: Game) -> Fighter | None:
        return game.get(Fighter, self.fighter, self.owner) if self.owner else None

    def moot(self, game: Game) -> bool:
        body = self.body(game)
        return body is not None and body.alive

    def resolve(self, game: Game, reply: Reply) -> Steps:
        if body := self.body(game):
            departures.note_payment(game, body, self.seat, self.fame // 2, self.name, FAME.id)
        money.earn(
            game, self.seat, self.fame // 2, f"Captives: {game.name(self.seat)} eats {self.name}.", FAME.id
        )
        return None


class PrisonerStep(Step, frozen=True):
    """In the captor's queue, whoever answers."""

    captor: int
    seat: int
    fighter: int

    def prisoner(self, game: Game) -> Fighter:
        prisoner = game.get(Fighter, self.fighter, self.seat)
        assert prisoner
        return prisoner

    def moot(self, game: Game) -> bool:
        return self.prisoner(game).held_by != self.captor

    def resolve(self, game: Game, reply: Reply) -> Steps:
        with debrief.following(game, self.prisoner(game)):
            return self.deal(game, reply)

    def deal(self, game: Game, reply: Reply) -> Steps:
        raise NotImplementedError


class DecideFate(PrisonerStep, frozen=True):
    def ask(self, game: Game) -> Prompt | None:
        prisoner, captors = self.prisoner(game), type_of(game, self.captor)
        half, options = prisoner.cost // 2, []
        if not captors.outsider and not type_of(game, self.seat).outsider:
            options.append(Option("ransom", "Ask a ransom", "You keep any weapons."))
            if carried(game, prisoner):
                options.append(Option("ransom-armed", "Ask a ransom, weapons included"))
        options.append(
            Option("sell", "Sell to the slavers", "You keep any weapons.", f"+{CREDITS.show(half)}")
        )
        if captors.primitive:
            options.append(Option("eat", "Eat", "You keep any weapons.", f"+{FAME.show(half)}"))
        if len(options) == 1 or game.seat(self.captor).presence == "left":
            return None
        return ChoosePrompt(
            seat=self.captor,
            title=f"Captives: what becomes of {prisoner.name}?",
            detail=f"A {prisoner.title} of {game.name(self.seat)}.",
            ruling="slavers",
            options=tuple(options),
            default="sell",
        )

    def deal(self, game: Game, reply: Reply) -> Steps:
        if reply.text.startswith("ransom"):
            return [NameRansom(self.captor, self.seat, self.fighter, armed=reply.text == "ransom-armed")]
        prisoner, captor = self.prisoner(game), game.name(self.captor)
        if game.seat(self.captor).presence == "left":
            release(game, prisoner, "is let go")
            return None
        disarm(game, prisoner, self.captor)
        if reply.text == "eat":
            roster.remove(game, prisoner, "dead", f"eaten by {captor}")
            money.earn(
                game, self.captor, prisoner.cost // 2, f"Captives: {captor} eats {prisoner.name}.", FAME.id
            )
        else:
            roster.remove(game, prisoner, "retired", f"sold to the slavers by {captor}")
            money.earn(
                game,
                self.captor,
                prisoner.cost // 2,
                f"Captives: the slavers pay {captor} for {prisoner.name}.",
            )
        paid_in = FAME if reply.text == "eat" else CREDITS
        departures.note_payment(game, prisoner, self.captor, prisoner.cost // 2, prisoner.name, paid_in.id)
        if prisoner.profile == LEADER:
            game.enqueue(gang_scope(self.seat), ReplaceLeader(self.seat))
        return None


class NameRansom(PrisonerStep, frozen=True):
    armed: bool

    def ask(self, game: Game) -> Prompt:
        prisoner = self.prisoner(game)
        return EnterPrompt(
            seat=self.captor,
            title=f"How many credits for {prisoner.name}?",
            detail=f"The slavers would pay {CREDITS.show(prisoner.cost // 2)}. Halves and quarters are fine.",
            default=CREDITS.figure(prisoner.cost),
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        if (price := CREDITS.read(reply.text, "text")) < 0:
            raise Refused("A ransom cannot be less than 0.", field="text")
        game.say(
            f"{game.name(self.captor)} asks {CREDITS.show(price)} for {self.prisoner(game).name}.",
            self.captor,
        )
        return [PayRansom(self.captor, self.seat, self.fighter, self.armed, price)]


class PayRansom(PrisonerStep, frozen=True):
    armed: bool
    price: int

    def waits_for(self, game: Game) -> str:
        """The owner is asked ahead of its own post-game, but not before it has the income to pay from."""
        theirs = game.get(Queue, gang_scope(self.seat))
        if theirs and any(isinstance(step, territories.CollectTerritory) for step in theirs.steps):
            return f"{game.name(self.seat)} is asked for the ransom once it has collected its income."
        return ""

    def ask(self, game: Game) -> Prompt:
        prisoner, short = (
            self.prisoner(game),
            refusal(money.afford, game, self.seat, self.price, "The ransom"),
        )
        weapons = f", {'with' if self.armed else 'without'} weapons" if carried(game, prisoner) else ""
        return ChoosePrompt(
            seat=self.seat,
            title=f"Pay {game.name(self.captor)} a ransom for {prisoner.name}?",
            detail=f"Your {prisoner.title} would come home{weapons}.",
            options=(
                Option("pay", "Pay", price=CREDITS.show(self.price), refusal=short),
                Option("refuse", "Refuse", "They can name another price, or sell to the slavers."),
            ),
            default="refuse",
        )

    def deal(self, game: Game, reply: Reply) -> Steps:
        prisoner, owner = self.prisoner(game), game.name(self.seat)
        if reply.text != "pay":
            game.say(f"{owner} refuses to pay {CREDITS.show(self.price)} for {prisoner.name}.", self.seat)
            return [DecideFate(self.captor, self.seat, self.fighter)]
        money.pay(game, self.seat, self.price, f"{owner} pays the ransom for {prisoner.name}.")
        money.earn(game, self.captor, self.price, f"Captives: {game.name(self.captor)} takes the ransom.")
        if not self.armed:
            disarm(game, prisoner, self.captor)
        release(game, prisoner, "is ransomed")
        return None
