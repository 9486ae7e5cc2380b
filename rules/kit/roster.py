"""Gangs and their fighters: founding, names, modifiers, and leaving the roster."""

from collections.abc import Callable, Collection, Iterator
from typing import Any, Literal, TypeVar

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field, Offer
from rules.core.records import Battle, Fighter, Gang, Modifier
from rules.core.values import replace
from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.kit import departures, gear, heraldry

F = TypeVar("F", bound=Fighter)

RENAMED = "{fighter} now goes by {name}."  # careers search stored logs for it


def found_gang(game: Game, seat: int, name: str, **fields: Any) -> Gang:
    """A new roster for a seat, with the fields of a `Gang`."""
    name, key = gang_name(game, seat, name), game.next_key(seat)
    if game.seat(seat).gang:
        fought = (battle.key for battle in game.everything(Battle) if seat in battle.seats)
        fields["founded_after"] = max(fought, default=0)
    game.put(replace(game.seat(seat), gang=key))
    fields |= heraldry.as_stored(heraldry.first_free(game, seat))
    return game.put(game.new(Gang, seat=seat, key=key, name=name, **fields))


def gang_name(game: Game, seat: int, name: str) -> str:
    name = words.typed(name, "name", longest=40)
    if any(gang.seat != seat and gang.name.casefold() == name.casefold() for gang in game.gangs()):
        raise Refused(f"Another {game.ruleset.words['gang']} is called {name}.", field="name")
    return name


def everyone(game: Game, seat: int, kind: type[F]) -> list[F]:
    """The present gang's fighters, with the dead and the retired."""
    return game.of_with(kind, seat, "gang", game.seat(seat).gang)


def living(game: Game, seat: int, kind: type[F]) -> list[F]:
    return game.of_where(kind, seat, _living, game.seat(seat).gang)


def _living(fighter: Fighter, gang: int) -> bool:
    return fighter.gang == gang and fighter.alive


def active(game: Game, seat: int, kind: type[F]) -> list[F]:
    return game.of_where(kind, seat, _active, game.seat(seat).gang)


def _active(fighter: Fighter, gang: int) -> bool:
    return fighter.gang == gang and fighter.status == "active"


def living_and(game: Game, seat: int, kind: type[F], gone: Collection[int]) -> list[F]:
    return [fighter for fighter in everyone(game, seat, kind) if fighter.key in gone or fighter.alive]


def find(game: Game, seat: int, key: int, kind: type[F], *, field: str = "fighter") -> F:
    """A fighter of the present gang, living or not."""
    gang, fighter = game.seat(seat).gang, game.peek(kind, key, seat)
    if fighter is None or fighter.gang != gang:
        raise Refused(
            f"That {game.ruleset.words['fighter']} is not in the {game.ruleset.words['gang']}.", field=field
        )
    return fighter


def find_active(game: Game, seat: int, key: int, kind: type[F], *, field: str = "fighter") -> F:
    fighter = find(game, seat, key, kind, field=field)
    if fighter.status != "active":
        where = "a prisoner" if fighter.status == "captive" else fighter.status
        raise Refused(f"{fighter.name} is {where}.", field=field)
    return fighter


def this_turn(game: Game) -> str:
    """What a modifier's source and a fighter's fate start with."""
    return f"{game.ruleset.words['turn'].capitalize()} {game.turn}"


def modify(game: Game, fighter: F, modifier: Modifier) -> F:
    source = f"{this_turn(game)}: {modifier.source}"
    modifier = replace(modifier, key=game.next_key(fighter.seat), source=source)
    return game.put(replace(fighter, modifiers=(*fighter.modifiers, modifier)))


def unmodify(game: Game, fighter: F, ends: Callable[[Modifier], bool]) -> F:
    kept = tuple(modifier for modifier in fighter.modifiers if not ends(modifier))
    return fighter if kept == fighter.modifiers else game.put(replace(fighter, modifiers=kept))


def remove(
    game: Game, fighter: F, status: Literal["dead", "retired"], fate: str, *, gear_lost: bool = False
) -> F:
    """Take a fighter off the roster. Its gear goes to the stores unless it is lost too."""
    for item in gear.carried(game, fighter):
        departures.note_gear(game, fighter, item, lost=gear_lost or item.fixed)
        if gear_lost or item.fixed:
            game.delete(item)
        else:
            gear.move(game, item, None)
    gang = game.gang(fighter.seat)
    fighter = departures.note(game, fighter, led=gang.leader == fighter.key)
    if fighter.held_by:
        fighter = departures.note(game, fighter, captor=departures.party(game, fighter.held_by))
    if gang.leader == fighter.key:
        game.put(replace(gang, leader=None))
    game.say(
        f"{fighter.name}: {fate}.", fighter.seat, tone="bad", event="fighter-died" if status == "dead" else ""
    )
    fate = f"{this_turn(game)}: {fate}"
    return game.put(replace(fighter, status=status, held_by=None, fate=fate))


class RenameGang(Command, frozen=True):
    label = "Change name or colours"
    place = "gang"
    touches_every_prompt = True

    name: str
    colours: int | None = None
    emblem: int | None = None

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        game.gang(seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        gang = game.gang(seat)
        yield cls.offer(fields=(Field("name", "Name", "text", value=gang.name), *heraldry.fields(gang)))

    def apply(self, game: Game, seat: int) -> None:
        gang, name = game.gang(seat), gang_name(game, seat, self.name)
        chosen = heraldry.chosen(game, seat, self.colours, self.emblem)
        game.put(replace(gang, name=name, **heraldry.as_stored(chosen)))
        game.say(f"{gang.name} is now {name}." if name != gang.name else f"{name} raises new colours.", seat)


class RenameFighter(Command, frozen=True):
    label = "Rename"
    place = "fighter"

    fighter: int
    name: str

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for fighter in living(game, seat, Fighter):
            yield cls.offer(
                fixed={"fighter": fighter.key}, fields=(Field("name", "Name", "text", value=fighter.name),)
            )

    def apply(self, game: Game, seat: int) -> None:
        fighter, name = find(game, seat, self.fighter, Fighter), words.typed(self.name, "name", longest=40)
        if not fighter.alive:
            raise Refused(f"{fighter.name} is {fighter.status}.", field="fighter")
        game.put(replace(fighter, name=name))
        game.say(RENAMED.format(fighter=fighter.name, name=name), seat, secret=fighter.hidden)
