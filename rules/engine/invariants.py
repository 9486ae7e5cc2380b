"""What must hold in every ruleset, after every input."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from rules.core.records import Battle, Fighter, Gang, Item, Seat
from rules.engine.game import Game
from rules.engine.run import Outcome


def of_outcome(outcome: Outcome) -> Iterator[str]:
    """Only a payment on credit leaves a debt, and each change to money has its line."""
    paid = (line for line in outcome.lines if line.payment and line.payment.on_credit)
    debtors = {line.seat for line in paid}
    unlogged: defaultdict[tuple[int, str], int] = defaultdict(int)
    for (kind, seat, _), before, after in outcome.changes:
        if kind != Gang.kind:
            continue
        if isinstance(after, Gang):
            for currency, amount in after.funds.items():
                unlogged[seat, currency] += amount
                had = before.funds.get(currency, 0) if isinstance(before, Gang) else 0
                if amount < min(had, 0) and seat not in debtors:
                    yield f"{after.name} has a negative balance"
        if isinstance(before, Gang):
            for currency, amount in before.funds.items():
                unlogged[seat, currency] -= amount
    for line in outcome.lines:
        if line.payment:
            unlogged[line.seat, line.payment.currency] -= line.payment.amount
    for (seat, currency), amount in unlogged.items():
        if amount:
            yield f"Seat {seat}'s {currency} changed by {amount} with no line in the log"


def of_state(game: Game) -> Iterator[str]:
    """Each item, fighter and battle is in exactly one place."""
    fighters = game.everything(Fighter)
    for item in game.everything(Item):
        holder = game.peek(Fighter, item.holder or 0, item.seat)
        if item.count < 1 or (item.holder and not (holder and holder.alive and holder.gang == item.gang)):
            yield f"{item.name} of seat {item.seat} is an empty stack, or is carried by nobody living"
    for fighter in fighters:
        if (fighter.status == "captive") != bool(fighter.held_by) or fighter.held_by == fighter.seat:
            yield f"{fighter.name} is both free and a prisoner"
    unsettled = {
        (seat, battle.key) for battle in game.everything(Battle) if not battle.over for seat in battle.seats
    }
    if unsettled != {(seat.key, key) for seat in game.scan(Seat) for key in seat.battles}:
        yield "The seats and the battles disagree about which are unsettled"
    names = Counter(gang.name.casefold() for gang in game.gangs())
    looks = Counter(gang.heraldry for gang in game.gangs())
    for gang in game.gangs():
        if names[gang.name.casefold()] > 1:
            yield f"Two {game.ruleset.words['gang']}s are called {gang.name}"
        if looks[gang.heraldry] > 1:
            yield f"{gang.name} has the colour and emblem of another"
    yield from game.ruleset.violations(game)


def newly_broken(before: Game, after: Game) -> list[str]:
    broken = dict.fromkeys(of_state(after))
    already = set(of_state(before)) if broken else ()
    return [violation for violation in broken if violation not in already]
