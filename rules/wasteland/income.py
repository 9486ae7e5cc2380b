"""Generating income, once a turn."""

from rules import words
from rules.common import battles, money, roster
from rules.engine.game import Game
from rules.engine.inputs import Step, Steps
from rules.prompts import Reply
from rules.values import replace
from rules.wasteland import areas, prisoners
from rules.wasteland.lookup import book_of, number, seat_of
from rules.wasteland.records import BATTLES, Block, Fighter


def pays(block: Block, turn: int) -> bool:
    """Not in the turn that its base is built, nor in one when it is fought over."""
    return turn not in (block.built_turn, block.fought_turn)


def net_income(game: Game, gross: int, combatants: int) -> int:
    if not gross or not combatants:
        return 0
    return book_of(game).income.look_up(gross, combatants) * number(game, "income-scale") // 100


def combatants(game: Game, seat: int) -> int:
    return len(roster.active(game, seat, Fighter))


class CollectIncome(Step, frozen=True):
    seat: int

    def moot(self, game: Game) -> bool:
        return (
            game.state.phase != BATTLES
            or seat_of(game, self.seat).paid_turn == game.turn
            or any(not battle.additional for battle in battles.current(game, self.seat))
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        held = areas.holdings(game, self.seat)
        gross, size = (
            sum(block.income for block in held if pays(block, game.turn)),
            combatants(game, self.seat),
        )
        why = f"{game.name(self.seat)} collects income: {gross:,} gross, with {words.count(size, 'fighter')}."
        if fought := [block.key for block in held if block.fought_turn == game.turn]:
            why += f" Nothing comes from {words.listing(fought)}, which was fought over."
        game.put(replace(seat_of(game, self.seat), paid_turn=game.turn))
        money.earn(game, self.seat, net_income(game, gross, size), why)
        prisoners.review_overdue(game, self.seat)
        return None
