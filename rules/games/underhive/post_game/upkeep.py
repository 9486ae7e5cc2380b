"""What weapons and vehicles cost to run."""

from rules.core.offers import Option
from rules.core.prompts import ChoosePrompt, Prompt, Reply
from rules.core.values import replace
from rules.engine.inputs import Step, Steps
from rules.games.underhive.book.currencies import CREDITS, ONE, quarters
from rules.games.underhive.game import Game
from rules.games.underhive.records import Fighter, Item
from rules.games.underhive.roster import arms
from rules.games.underhive.roster.holdings import find_item, items
from rules.games.underhive.turn import territories
from rules.kit import gear, money


def charges(game: Game, seat: int) -> list[tuple[Item, int]]:
    """Each weapon that has upkeep to pay, and how much."""
    figures, found = game.book.figures, []
    free = {"las", "plasma"} if territories.holds(game, seat, territories.GENERATOR) else set()
    free |= {"fuel"} if arms.chits(game, seat) else set()
    for item in items(game, seat):
        if (entry := arms.entry_of(game, item)) is None or item.idle or entry.power in free:
            continue
        if entry.kind == "heavy":
            if item.used:
                found.append((item, quarters(figures.heavy_upkeep)))
        elif entry.power:
            found.append((item, quarters(figures.light_upkeep)))
    return found


def bill(game: Game, seat: int) -> int:
    return sum(charge for _, charge in charges(game, seat)) // ONE * ONE


class PayUpkeep(Step, frozen=True):
    seat: int

    def option(self, game: Game, item: Item, charge: int) -> Option:
        holder = game.get(Fighter, item.holder or 0, self.seat)
        return Option(
            str(item.key),
            item.name,
            holder.name if holder else "In the stash",
            f"saves {CREDITS.show(charge)}",
        )

    def ask(self, game: Game) -> Prompt | None:
        if (owed := bill(game, self.seat)) <= (held := money.balance(game, self.seat)):
            return None
        charged = sorted(charges(game, self.seat), key=lambda each: each[0].holder is not None)
        options = tuple(self.option(game, *each) for each in charged)
        return ChoosePrompt(
            seat=self.seat,
            title="Upkeep: which weapon sits out the next fight?",
            detail=f"The bill is {CREDITS.show(owed)}, and you have {CREDITS.show(held)}.",
            ruling="unpaid-upkeep",
            options=options,
            default=options[0].value,
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        name = game.name(self.seat)
        if reply.text:
            item = game.put(replace(find_item(game, self.seat, int(reply.text)), idle=True))
            game.say(f"Upkeep: {name} leaves its {item.name} out of the next fight.", self.seat, tone="bad")
            return [self]
        if charged := charges(game, self.seat):
            total = CREDITS.show(sum(charge for _, charge in charged))
            money.pay(game, self.seat, bill(game, self.seat), f"Upkeep: {name} owes {total}, rounded down.")
        return None


class BurnFuel(Step, frozen=True):
    """After upkeep, so that the last chit still covers the fuelled weapons."""

    seat: int

    def resolve(self, game: Game, reply: Reply) -> Steps:
        for item in items(game, self.seat):
            if not item.used:
                continue
            game.put(replace(item, used=False))
            if arms.kind_of(game, item) == "vehicle" and (stacks := arms.fuel(game, self.seat)):
                gear.use_up(game, stacks[0])
                game.say(f"Fuel: the {item.name} of {game.name(self.seat)} burns a chit.", self.seat)
        return None
