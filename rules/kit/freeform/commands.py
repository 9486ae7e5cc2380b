"""Adding, changing, copying and removing the lines of a roster, whether or not that leaves it legal."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec import UNSET

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Offer
from rules.core.values import replace
from rules.engine.game import AnyGame, Game
from rules.engine.inputs import Command
from rules.kit import roster
from rules.kit.freeform.lines import MOST_LINES, TYPED, Entry, Typed, form_of


def require_room(game: Game, seat: int, more: int = 1) -> None:
    if len(roster.everyone(game, seat, Entry)) + more > MOST_LINES:
        raise Refused(f"A roster can have {MOST_LINES} lines at most.")


def enter(game: Game, entry: Entry) -> Entry:
    """Add a line under a new key. A name that is taken gets a number."""
    taken = {other.name for other in roster.everyone(game, entry.seat, Entry)}
    stem, _, last = entry.name.rpartition(" ")
    stem = stem if last.isdecimal() and stem in taken else entry.name
    numbered = (f"{stem[:55]} {number}" for number in range(2, len(taken) + 3))
    name = next(name for name in (entry.name, *numbered) if name not in taken)
    return game.put(
        replace(entry, key=form_of(game).new_key(game, entry.seat), name=name, was=UNSET, service=UNSET)
    )


class LineCommand(Command, frozen=True):
    place = "fighter"

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        form_of(game).require_open(game, seat)


class AddLine(LineCommand, frozen=True):
    label = "Add to the roster"
    place = "shop"
    typed: ClassVar[type[Typed]] = Typed

    line: Typed

    @classmethod
    def offers(cls, game: AnyGame, seat: int) -> Iterator[Offer]:
        yield cls.offer(fields=tuple(cls.typed.fields(game, None)))

    def entries(self, game: Game, seat: int) -> list[Entry]:
        gang = game.gang(seat).key
        blank = game.new(Entry, seat=seat, key=0, gang=gang, name="", profile=TYPED, title="", cost=0)
        return [self.line.onto(game, blank)] * (1 if form_of(game).units else self.line.count)

    def check(self, game: Game, seat: int) -> None:
        require_room(game, seat, len(self.entries(game, seat)))

    def apply(self, game: Game, seat: int) -> None:
        added = [enter(game, entry) for entry in self.entries(game, seat)]
        what = words.times(added[0].name, len(added))
        game.say(f"{game.name(seat)} adds {what}.", seat, secret=added[0].hidden)


class EditLine(LineCommand, frozen=True):
    """The whole line is written afresh, so whatever is left out is cleared."""

    label = "Edit"
    typed: ClassVar[type[Typed]] = Typed

    fighter: int
    line: Typed

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for entry in roster.living(game, seat, Entry):
            if entry.profile == TYPED:
                fields = tuple(cls.typed.fields(game, entry))
                yield cls.offer(button="Save", fixed={"fighter": entry.key}, fields=fields)

    def edited(self, game: Game, seat: int) -> Entry:
        entry = roster.find(game, seat, self.fighter, Entry)
        if entry.profile != TYPED:
            raise Refused(f"{entry.name} comes from the book, and was not typed in.", field="fighter")
        if self.line.count != 1 and not form_of(game).units:
            raise Refused("A line is one model. Copy it to have more.", field="line.count")
        return self.line.onto(game, entry)

    def check(self, game: Game, seat: int) -> None:
        self.edited(game, seat)

    def apply(self, game: Game, seat: int) -> None:
        entry = game.put(self.edited(game, seat))
        game.say(f"{game.name(seat)} changes {entry.name}.", seat, secret=entry.hidden)


class OnEachLine(LineCommand, frozen=True):
    fighter: int

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for entry in roster.living(game, seat, Entry):
            yield cls.offer(fixed={"fighter": entry.key})

    def subject(self, game: Game, seat: int) -> Entry:
        return roster.find_active(game, seat, self.fighter, Entry)

    def check(self, game: Game, seat: int) -> None:
        self.subject(game, seat)


class CopyLine(OnEachLine, frozen=True):
    label = "Add another"

    def check(self, game: Game, seat: int) -> None:
        super().check(game, seat)
        require_room(game, seat)

    def apply(self, game: Game, seat: int) -> None:
        entry = enter(game, self.subject(game, seat))
        game.say(f"{game.name(seat)} adds {entry.name}.", seat, secret=entry.hidden)


class RemoveLine(OnEachLine, frozen=True):
    label = "Remove"

    def apply(self, game: Game, seat: int) -> None:
        game.delete(entry := self.subject(game, seat))
        game.say(f"{game.name(seat)} removes {entry.name}.", seat, secret=entry.hidden)
