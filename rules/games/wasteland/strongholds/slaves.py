"""Slaves, prisoners put to work, and workers. They live at a base, and go with it."""

from rules.core import words
from rules.core.values import replace
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import areas
from rules.games.wasteland.records import Block, Fighter
from rules.games.wasteland.strongholds import plans
from rules.kit import departures, roster

LOT_PRICE, LOT_INCOME, CAPTIVE_PRICE = 800, 200, 400


def pens(game: Game, seat: int) -> list[Block]:
    return plans.bases_with(game, seat, "slave-pen")


def extra_combatants(game: Game, seat: int) -> int:
    """Two labourers can count as one fighter on the income chart."""
    return sum(block.captives + block.workers for block in areas.holdings(game, seat)) // 2


def enslave(game: Game, fighter: Fighter, captor: int) -> None:
    pen = pens(game, captor)[0]
    game.put(replace(pen, captives=pen.captives + 1))
    roster.remove(game, fighter, "retired", f"enslaved by {game.name(captor)}")
    departures.note(game, fighter, pen=pen.key)


def set_free(game: Game, block: Block) -> Block:
    freed = ["the slaves"] * block.slaves + [words.count(block.captives, "captive")] * bool(block.captives)
    if freed:
        game.say(
            f"The cells at {block.key} are thrown open, freeing {words.listing(freed)}.",
            block.owner or 0,
            tone="bad",
        )
    return game.put(replace(block, slaves=False, captives=0))
