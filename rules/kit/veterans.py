"""Bringing back the last season's fighters. Each is hired at a recruit's price, and is as it had become."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, cast

import msgspec

from rules.core import words
from rules.core.display import Card
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option
from rules.core.records import Fighter, Item, Modifier, Service, Veteran
from rules.core.values import plain, replace
from rules.engine.game import AnyGame, Game
from rules.engine.inputs import Command
from rules.engine.ruleset import no_items
from rules.kit import roster, takeover

MOST = 200
EARLIER = "An earlier season"  # the source of a modifier


class Rehiring(NamedTuple):
    """A part of every ruleset. It is given a fighter as it was, in the game's own kind of record."""

    price: Callable[[AnyGame, int, Any], str]  # for a seat, in words, or a refusal
    rehire: Callable[[AnyGame, int, Any, Sequence[Any]], Fighter]  # with its items; it pays, and says so
    belongs: Callable[[AnyGame, Any], bool] = lambda game, fighter: True  # unlike a hired gun
    part_of: Callable[[AnyGame, Any], Iterator[Item]] = no_items  # the items that come back with it
    any_faction: bool = False


def survivors(game: Game, seat: int) -> list[Fighter]:
    """Prisoners are among them."""
    if game.peek_gang(seat) is None:
        return []
    return [
        each for each in roster.living(game, seat, Fighter) if game.ruleset.part(Rehiring).belongs(game, each)
    ]


def as_veteran(game: Game, fighter: Fighter, service: Service, new_seat: int) -> Veteran:
    sheet = game.ruleset.sheet(game, fighter.seat)
    card = next((card for card in sheet.cards if card.key == fighter.key), None)
    free = replace(fighter, status="active", held_by=None, belongings=(), departure=None, service=service)
    return Veteran(
        seat=new_seat,
        key=fighter.first_key,
        former_seat=fighter.seat,
        faction=game.gang(fighter.seat).faction,
        faction_name=sheet.faction,
        fighter=plain(free),
        items=tuple(plain([*game.ruleset.part(Rehiring).part_of(game, fighter)])),
        stats=card.stats if card else (),
        known_for=_known_for(service, card),
    )


def _known_for(service: Service, card: Card | None) -> str:
    marks = (
        (note.name for section in card.sections if section.compared for note in section.notes) if card else ()
    )
    deeds = [f"Fought {service.battles}"] + [f"felled {service.victims}"] * bool(service.victims)
    return " · ".join(filter(None, [", ".join(deeds), ", ".join(dict.fromkeys(marks))]))


def lasting_modifiers(game: Game, seat: int, old: Fighter) -> tuple[Modifier, ...]:
    """With keys of this season."""
    return tuple(
        replace(each, key=game.next_key(seat), source=EARLIER) for each in old.modifiers if each.lasting
    )


def in_words(game: Game, seat: int, fighter: Fighter) -> str:
    return f"{game.name(seat)} brings back {fighter.name}, a veteran."


class WelcomeVeterans(Command, frozen=True):
    """Given as a season is made, before anybody has founded a gang."""

    label = "Keep the last season's veterans"
    who = "system"
    undoable = False

    most: int
    veterans: tuple[Veteran, ...]

    def apply(self, game: Game, seat: int) -> None:
        game.put(
            replace(game.state, most_veterans=takeover.within(self.most, 1, MOST, "The limit", "veterans"))
        )
        for veteran in self.veterans:
            game.put(veteran)
        gang = game.ruleset.words["gang"]
        game.say(f"Each {gang} may bring back {words.count(self.most, 'veteran')} of the last season.")


def _as_it_was(game: Game, veteran: Veteran) -> Fighter:
    return cast(Fighter, msgspec.convert(veteran.fighter, game.ruleset.kinds[Fighter.kind]))


def _waiting(game: Game, seat: int) -> tuple[list[Veteran], int]:
    """Those who may yet come back, and how many of them there is room for."""
    gang = game.peek_gang(seat) if game.state.most_veterans else None
    if not gang or gang.status != "draft" or gang.founded_after or gang.won + gang.drawn + gang.lost:
        return [], 0
    here, veterans = {each.first_key for each in roster.everyone(game, seat, Fighter)}, game.of(Veteran, seat)
    waiting = [each for each in veterans if each.back_as not in here]
    return waiting, game.state.most_veterans - (len(veterans) - len(waiting))


class BringBack(Command, frozen=True):
    label = "Bring back"
    place = "recruit"

    veteran: int

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        waiting, room = _waiting(game, seat)
        if waiting and room > 0:
            yield cls.offer(
                label="Bring back a veteran",
                detail=f"{room} more can come back, with all that they learnt and suffered.",
                fields=(Field("veteran", "Who?", "choice", tuple(_option(game, each) for each in waiting)),),
            )

    def apply(self, game: Game, seat: int) -> None:
        waiting, room = _waiting(game, seat)
        if (veteran := next((each for each in waiting if each.key == self.veteran), None)) is None:
            gang = game.ruleset.words["gang"]
            raise Refused(f"Pick a veteran who is listed. They come back while a new {gang} is built.")
        if room < 1:
            raise Refused(f"The limit is {words.count(game.state.most_veterans, 'veteran')}.")
        _price(game, veteran)
        items = [msgspec.convert(each, game.ruleset.kinds[Item.kind]) for each in veteran.items]
        old = _as_it_was(game, veteran)
        fighter = game.ruleset.part(Rehiring).rehire(game, seat, old, items)
        game.put(replace(fighter, service=old.service))
        game.put(replace(veteran, back_as=fighter.first_key))


def _price(game: Game, veteran: Veteran) -> str:
    rehiring = game.ruleset.part(Rehiring)
    if game.gang(veteran.seat).faction != veteran.faction and not rehiring.any_faction:
        raise Refused(f"Only for {veteran.faction_name}.")
    return rehiring.price(game, veteran.seat, _as_it_was(game, veteran))


def _option(game: Game, veteran: Veteran) -> Option:
    old, price, why_not = _as_it_was(game, veteran), "", ""
    try:
        price = _price(game, veteran)
    except Refused as refused:
        why_not = refused.message
    detail = " · ".join(filter(None, [old.title, veteran.known_for]))
    return Option(
        str(veteran.key), words.times(old.name, old.models), detail, price, why_not, stats=veteran.stats
    )
