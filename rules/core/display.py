"""What a ruleset hands to pages and the API to show: already worked out, and in its own words."""

from typing import Literal

from rules.core.values import Value

Tone = Literal["", "good", "bad"]


class Stat(Value, frozen=True, omit_defaults=True):
    label: str
    value: str
    tone: Tone = ""  # better or worse than when the fighter was hired


class Note(Value, frozen=True, omit_defaults=True):
    name: str
    text: str = ""
    tone: Tone = ""
    item: int = 0  # the item that it describes, if it describes one


class Section(Value, frozen=True):
    title: str
    notes: tuple[Note, ...]
    compared: bool = False  # new notes here are news in the summary of an aftermath


class Card(Value, frozen=True, kw_only=True):
    """One line of a roster. `sections` are what opens when it is tapped."""

    key: int
    name: str
    title: str
    value: str
    stats: tuple[Stat, ...]
    leader: bool = False
    absent: str = ""  # why it cannot be fielded
    badges: tuple[Note, ...] = ()
    gear: tuple[Note, ...] = ()
    sections: tuple[Section, ...] = ()


class Sheet(Value, frozen=True, kw_only=True):
    """A gang's page. `problems` are the rules that a roster being built still breaks."""

    faction: str
    figures: tuple[Stat, ...]
    cards: tuple[Card, ...]
    former: tuple[Card, ...] = ()
    stores: tuple[Note, ...] = ()
    problems: tuple[str, ...] = ()
    sections: tuple[Section, ...] = ()


class Likeness(Value, frozen=True):
    """As much of a card as is worth comparing."""

    key: int
    stats: tuple[Stat, ...]
    marks: tuple[Note, ...]

    @classmethod
    def of(cls, card: Card) -> "Likeness":
        notes = (
            *card.badges,
            *(note for section in card.sections if section.compared for note in section.notes),
        )
        return cls(card.key, card.stats, tuple(Note(note.name, tone=note.tone) for note in notes))


class Portrait(Value, frozen=True):
    """As much of a sheet as is worth comparing."""

    figures: tuple[Stat, ...]
    fighters: tuple[Likeness, ...]


class Tile(Value, frozen=True, kw_only=True):
    """A block of the map, or a territory on a board."""

    key: str
    column: int
    row: int
    name: str = ""  # empty while unexplored
    terrain: str = ""
    site: str = ""
    income: int = 0
    owner: int | None = None
    visitor: int | None = None
    base: str = ""
    subway: bool = False
    notes: tuple[Note, ...] = ()


class Board(Value, frozen=True):
    columns: int
    rows: int
    tiles: tuple[Tile, ...]


class Rating(Value, frozen=True):
    """A figure that ranks a gang ahead of the game's own."""

    name: str
    value: float | None  # none until it has played
    places: int = 0

    @property
    def shown(self) -> str:
        return "–" if self.value is None else f"{self.value:,.{self.places}f}"


class Standing(Value, frozen=True, kw_only=True):
    """`figures` are in the order of the ruleset's `standing_columns`."""

    seat: int
    figures: tuple[int, ...]
    rating: Rating | None = None
    rank: int = 0
    record: str = ""
    finished: bool = False  # it has played its campaign out, and keeps its place if its player then leaves
    left: bool = False
    broke_up: bool = False  # and its player has yet to replace it


class Column(Value, frozen=True):
    id: str
    name: str
    plotted: bool = False
    note: str = ""  # shown under the standings


class Task(Value, frozen=True):
    """What a player has to do next, other than answer a prompt, and the screen to do it on."""

    title: str
    detail: str = ""
    screen: Literal["now", "gang", "map", "battle"] = "now"
    battle: int = 0
    holds_turn: bool = True
    optional: bool = False  # an invitation to start a battle
    owed: bool = False  # the player's move, although no deadline can make it for them

    @property
    def only_waits(self) -> bool:
        return self.screen == "now" and not (self.holds_turn or self.owed)


class Phase(Value, frozen=True):
    name: str
    state: Literal["done", "now", "later"]


def strip(names: tuple[str, ...], reached: int) -> tuple[Phase, ...]:
    return tuple(
        Phase(name, "done" if index < reached else "now" if index == reached else "later")
        for index, name in enumerate(names)
    )


class Table(Value, frozen=True):
    """A list or table for the reference page."""

    id: str
    name: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    text: str = ""


class Chapter(Value, frozen=True):
    """One page of the reference. `charts` are chart ids."""

    id: str
    name: str
    text: str = ""
    tables: tuple[Table, ...] = ()
    charts: tuple[str, ...] = ()
    part: str = "Rules"
