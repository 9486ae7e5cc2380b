"""The map: its grid, and rolling what each block turns out to be."""

from collections.abc import Iterable
from functools import cache, lru_cache
from math import isqrt
from string import ascii_uppercase

from rules.core.values import replace
from rules.games.wasteland.game import Game
from rules.games.wasteland.records import Block

SMALLEST_SIDE, LARGEST_SIDE = 6, len(ascii_uppercase)
BLOCKS_A_GANG = 6

_ACROSS = ((0, -1), (-1, 0), (1, 0), (0, 1))
_DIAGONAL = ((-1, -1), (1, -1), (-1, 1), (1, 1))


def side_for(gangs: int) -> int:
    return min(max(isqrt(gangs * BLOCKS_A_GANG - 1) + 1, SMALLEST_SIDE), LARGEST_SIDE)


def reference(column: int, row: int) -> str:
    return f"{ascii_uppercase[column]}{row + 1}"


@lru_cache(maxsize=LARGEST_SIDE**2)
def position(key: str) -> tuple[int, int]:
    return ascii_uppercase.index(key[0]), int(key[1:]) - 1


def distance(one: str, other: str) -> int:
    (column, row), (other_column, other_row) = position(one), position(other)
    return abs(column - other_column) + abs(row - other_row)


def distances_from(keys: Iterable[str], furthest: int) -> dict[tuple[int, int], int]:
    """To the nearest of those blocks, for each position that is no further."""
    found = dict.fromkeys(map(position, keys), 0)
    for steps in range(1, furthest + 1):
        for column, row in [place for place, away in found.items() if away == steps - 1]:
            for near in ((column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)):
                found.setdefault(near, steps)
    return found


def squares(game: Game) -> list[str]:
    side = game.state.map_size
    return [reference(column, row) for column in range(side) for row in range(side)]


def neighbours(game: Game, *keys: str) -> list[str]:
    side, diagonals = game.state.map_size, bool(game.setting("diagonal-moves"))
    return [near for key in keys for near in _around(key, side, diagonals)]


@cache
def _around(key: str, side: int, diagonals: bool) -> tuple[str, ...]:
    column, row = position(key)
    return tuple(
        reference(column + across, row + down)
        for across, down in (_ACROSS + _DIAGONAL if diagonals else _ACROSS)
        if 0 <= column + across < side and 0 <= row + down < side
    )


def holdings(game: Game, seat: int) -> list[Block]:
    held = [*game.index(Block, "owner").get(seat, ())]
    game.reads.update([Block.scope_of(0, block.key) for block in held])
    return held


def stronghold(game: Game, seat: int) -> Block | None:
    """Its first, if it has captured more. Another gang's may be looked up, so no read is noted."""
    held = game.index(Block, "owner").get(seat, ())
    return next((block for block in held if block.base == "stronghold"), None)


def describe(game: Game, block: Block) -> str:
    book = game.book
    parts = [
        book.block_types[block.type].name,
        block.site and book.sites[block.site].name,
        block.subway and "subway",
    ]
    return ", ".join(part for part in parts if part)


def explore(game: Game, key: str, seat: int) -> Block:
    """The block at `key`, rolled now if nobody has been there."""
    if known := game.get(Block, key):
        return known
    book = game.book
    area = game.look_up(book.area)
    site = game.look_up(book.special).site if area.special else area.site
    salvage = book.sites[site].salvage if site else 0
    block = Block(key=key, type=area.type, income=area.income, site=site, subway=area.subway, salvage=salvage)
    found = f"{key} is explored: {describe(game, block)}, worth {block.income:,} a turn."
    if site == "apocalypse":
        [monster] = game.look_up(book.apocalypse_race).monsters
        block = replace(block, infestation=monster)
        found += f" It breeds {book.monsters[monster].name}s."
    game.say(found, seat)
    return game.put(block)
