"""Every amount is a whole number of quarters."""

from functools import cache

from rules.core.currency import Currency
from rules.core.errors import BadData, Refused
from rules.games.uprising.games import Purse

ONE = 4

CREDITS = Currency("credits", "Credits", "cr", ONE)
FAME = Currency("fame", "Fame", "Fame", ONE)
EXPERIENCE = Currency("experience", "Experience", "Exp", ONE)
POINTS = Currency("points", "Starting points", "pt", ONE)  # spent as Fame or Credits while building

UPRISING = Purse(cap=CREDITS.id, loy=FAME.id, exp=EXPERIENCE.id)

Written = int | str  # an amount as the data has it: 3, or "1/2"


@cache
def quarters(written: Written) -> int:
    try:
        return CREDITS.read(str(written))
    except Refused:
        raise BadData(f"{written!r} is not an amount in quarters.") from None
