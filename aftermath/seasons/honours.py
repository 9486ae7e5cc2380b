"""What a season is remembered by. It is stored, and it travels in exports."""

from aftermath.careers.annals import GangNamed
from rules.core.values import Value


class Winner(Value, frozen=True):
    """A gang, or with a `fighter` one of its own. `key` is that fighter's."""

    gang: GangNamed
    fighter: str = ""
    key: int = 0


class Award(Value, frozen=True):
    """Those who tie share it. `why` is the figure that won it, in words."""

    name: str
    why: str
    winners: list[Winner]
    voted: bool = False


class Placing(Value, frozen=True):
    rank: int
    gang: GangNamed
    record: str


class Legend(Value, frozen=True):
    """A fighter's figures, through all the seasons that it has fought."""

    name: str
    title: str
    gang: GangNamed
    dead: bool
    seasons: int
    battles: int
    victims: int


class Honours(Value, frozen=True):
    """`legends` go by their debuts."""

    name: str
    standings: list[Placing]
    awards: list[Award]
    legends: dict[str, Legend]
