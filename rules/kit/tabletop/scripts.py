"""The words and figures of a game's briefings, from `fixtures/GAME/briefings.yaml`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from math import ceil

from rules.core.data import load
from rules.core.display import Note, Section
from rules.core.records import Battle
from rules.core.values import Value, replace
from rules.engine.game import Game
from rules.kit.features.tabletop import Drawing, Shape
from rules.kit.tabletop.geometry import Markers

ZONE_DEPTH = 6
OTHER = "other"  # the script for any scenario that has none of its own


class Script(Value, frozen=True):
    """In its `table`, a shape's `seat` is the place of its side in the battle, counted from 1."""

    table: Drawing
    markers: Markers | None = None
    set_up: tuple[Note, ...] = ()
    special: tuple[Note, ...] = ()
    length: str = ""
    victory: tuple[Note, ...] = ()

    def drawing(
        self,
        game: Game,
        seats: Sequence[int],
        more: Iterable[Shape] = (),
        teams: Mapping[int, str] | None = None,
    ) -> Drawing:
        shapes, names = [], teams or {seat: game.name(seat) for seat in seats}
        for shape in self.table.shapes:
            seat = shape.seat and seats[shape.seat - 1]
            shapes.append(replace(shape, seat=seat, label=shape.label or (names[seat] if seat else "")))
        return replace(self.table, shapes=(*shapes, *more))


@cache
def scripts(game: str) -> dict[str, Script]:
    return load(f"{game}/briefings", dict[str, Script])


def script(game: str, scenario: str) -> Script:
    return scripts(game).get(scenario) or scripts(game)[OTHER]


def paragraph(text: str) -> tuple[Note, ...]:
    return (Note("", text),) if text else ()


def sections(*titled: tuple[str, Iterable[Note]]) -> tuple[Section, ...]:
    """Those that have anything in them."""
    return tuple(section for title, notes in titled if (section := Section(title, tuple(notes))).notes)


def edges(game: Game, table: Drawing, battle: Battle) -> Iterator[Shape]:
    """The gangs share out the north and south edges, with each team on one."""
    seats, half = battle.seats, sum(map(len, battle.parties[: ceil(len(battle.parties) / 2)]))
    for y, along in ((0, seats[:half]), (table.depth - ZONE_DEPTH, seats[half:])):
        for place, seat in enumerate(along):
            share = table.width / len(along)
            gap = share / 6 if along[1:] else 0
            yield Shape(
                kind="zone",
                seat=seat,
                label=game.name(seat),
                x=place * share + gap,
                y=y,
                width=share - 2 * gap,
                depth=ZONE_DEPTH,
            )
