"""Generating income, once a turn."""

from rules.core import words
from rules.core.prompts import Reply
from rules.core.values import replace
from rules.engine.inputs import Step, Steps
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import areas
from rules.games.wasteland.post_game import prisoners
from rules.games.wasteland.records import BATTLES, Block, Fighter
from rules.games.wasteland.roster import equipment
from rules.games.wasteland.roster.presence import present
from rules.games.wasteland.strongholds import slaves
from rules.games.wasteland.trade import merchant
from rules.kit import battles, money, roster

LABORATORY_DRUGS = ("toughout", "def-x", "crazyhorse")


def pays(block: Block, turn: int) -> bool:
    """Not in the turn that its base is built, nor in one when it is fought over."""
    return turn not in (block.built_turn, block.fought_turn)


def net_income(game: Game, gross: int, combatants: int) -> int:
    if not gross or not combatants:
        return 0
    return game.book.income.look_up(gross, combatants) * game.number("income-scale") // 100


def combatants(game: Game, seat: int) -> int:
    return len(roster.active(game, seat, Fighter))


def takings(game: Game, seat: int, paying: list[Block]) -> tuple[int, str]:
    """Net income, and its sum in words. Labourers are counted only when that pays."""
    gross, size = sum(block.income for block in paying), combatants(game, seat)
    if size and not present(game, seat):
        return 0, "nobody is at home to gather it."
    net, why = net_income(game, gross, size), f"{gross:,} gross, with {words.count(size, 'fighter')}"
    helpers = range(slaves.extra_combatants(game, seat) + 1 if size else 1)
    if extra := max(helpers, key=lambda extra: net_income(game, gross, size + extra)):
        net, why = net_income(game, gross, size + extra), f"{why} and {2 * extra} labourers"
    bonuses = {
        "slaves": slaves.LOT_INCOME * sum(block.slaves for block in paying),
        "a cache": game.gang(seat).windfalls.get(str(game.turn), 0),
    }
    why += "".join(f", plus {amount:,} from {source}" for source, amount in bonuses.items() if amount)
    return net + sum(bonuses.values()), f"{why}."


class CollectIncome(Step, frozen=True):
    seat: int

    def moot(self, game: Game) -> bool:
        return (
            game.state.phase != BATTLES
            or game.seat(self.seat).paid_turn == game.turn
            or any(not battle.additional for battle in battles.current(game, self.seat))
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        gang, held = game.gang(self.seat), areas.holdings(game, self.seat)
        paying = [block for block in held if pays(block, game.turn)]
        net, why = takings(game, self.seat, paying)
        if fought := [block.key for block in held if block.fought_turn == game.turn]:
            why += f" Nothing comes from {words.listing(fought)}, which was fought over."
        game.put(replace(game.seat(self.seat), paid_turn=game.turn))
        windfalls = {turn: amount for turn, amount in gang.windfalls.items() if int(turn) > game.turn}
        game.change_gang(self.seat, windfalls=windfalls, robbed_by=0)
        money.earn(game, self.seat, net, f"{gang.name} collects income: {why}")
        if gang.robbed_by:
            money.pay(game, self.seat, net, f"{gang.name} loses it all to the raiders.")
            money.earn(
                game, gang.robbed_by, net, f"{game.name(gang.robbed_by)} takes the income of {gang.name}."
            )
        if doses := sum(block.drugs for block in paying):
            equipment.stock(game, self.seat, dict.fromkeys(LABORATORY_DRUGS, doses))
        prisoners.review_overdue(game, self.seat)
        merchant.look_out(game, self.seat)
        return None
