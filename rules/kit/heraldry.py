"""Each gang's colour and emblem, which no two in a campaign have both of."""

from typing import Any

from msgspec import UNSET

from rules.core.errors import Refused
from rules.core.offers import Field, Option
from rules.core.records import Gang, Heraldry, Seat
from rules.engine.game import Game

COLOURS = (
    *("Red", "Blue", "Green", "Yellow", "Violet", "Teal"),
    *("Orange", "Pink", "Lime", "Slate", "Tan", "Indigo"),
)
EMBLEMS = (
    *("Skull", "Bolt", "Wolf", "Flame", "Trefoil", "Tower"),
    *("Star", "Sword", "Eye", "Cog", "Chevrons", "Spade"),
)
# The first twelve share neither.
IN_ORDER = tuple(
    Heraldry(colours, (colours + shift) % len(EMBLEMS))
    for shift in range(len(EMBLEMS))
    for colours in range(len(COLOURS))
)


def _of_rivals(game: Game, seat: int) -> dict[Heraldry, Gang]:
    return {gang.heraldry: gang for gang in game.gangs() if gang.seat != seat}


def first_free(game: Game, seat: int) -> Heraldry:
    """A seat has its forebear's again, and the others leave that alone."""
    taken, own = _of_rivals(game, seat), (seat - 1) % len(IN_ORDER)
    reserved = {each.forebear.heraldry: each.key for each in game.scan(Seat) if each.forebear}
    liked = sorted(
        (*IN_ORDER[own:], *IN_ORDER[:own]), key=lambda each: (reserved.get(each) != seat, each in reserved)
    )
    return next(each for each in liked if each not in taken)


def chosen(game: Game, seat: int, colours: int | None, emblem: int | None) -> Heraldry:
    """`colours` alone picks the emblem of the same number too."""
    present = game.gang(seat).heraldry
    wanted = present if colours is None else Heraldry(colours, colours)
    wanted = wanted if emblem is None else wanted._replace(emblem=emblem)
    if wanted.colours not in range(len(COLOURS)):
        raise Refused("Pick one of the colours that are shown.", field="colours")
    if wanted.emblem not in range(len(EMBLEMS)):
        raise Refused("Pick one of the emblems that are shown.", field="emblem")
    if wanted != present and (rival := _of_rivals(game, seat).get(wanted)):
        both = f"{COLOURS[wanted.colours]} {EMBLEMS[wanted.emblem]}".lower()
        raise Refused(f"{rival.name} has the {both}. Pick another colour or emblem.", field="emblem")
    return wanted


def as_stored(heraldry: Heraldry) -> dict[str, Any]:
    """The fields of a `Gang`."""
    colours, emblem = heraldry
    return {"colours": colours, "other_emblem": UNSET if emblem == colours else emblem}


def fields(gang: Gang) -> tuple[Field, Field]:
    def options(names: tuple[str, ...]) -> tuple[Option, ...]:
        return tuple(Option(str(number), name) for number, name in enumerate(names))

    return (
        Field("colours", "Colour", "choice", options(COLOURS), str(gang.colours)),
        Field("emblem", "Emblem", "choice", options(EMBLEMS), str(gang.emblem), optional=True),
    )
