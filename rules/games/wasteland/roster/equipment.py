"""Gear: what it adds to a gang's value, and moving it between fighters and the stores."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option
from rules.core.records import Item
from rules.core.values import replace
from rules.engine.inputs import Command
from rules.games.wasteland import records
from rules.games.wasteland.game import Game
from rules.games.wasteland.records import Fighter
from rules.games.wasteland.roster.presence import living
from rules.games.wasteland.turn import timing
from rules.kit import gear, money, moving, roster

WORN_TO_TOWN = ("fine-clothes", "rabbits-foot")  # or one of each would serve every visitor in turn


def give(game: Game, seat: int, gear_id: str, count: int = 1, **fields: int | str | None) -> Item:
    entry = game.book.gear[gear_id]
    worth = game.book.list_price(gear_id) or 0
    return gear.give(
        game, seat, gear=gear_id, name=entry.name, count=count, fixed=entry.natural, worth=worth, **fields
    )


def stock(game: Game, seat: int, haul: Mapping[str, int]) -> None:
    gained = [words.times(give(game, seat, key, count).name, count) for key, count in sorted(haul.items())]
    game.say(f"Into the stores: {words.listing(gained)}.", seat, tone="good")


def own_kit(game: Game, item: Item) -> bool:
    """A mercenary does not part with what it came with."""
    holder = game.peek(Fighter, item.holder, item.seat) if item.holder else None
    return bool(holder and item.issued_to == holder.key and "mercenary" in holder.tags)


def stores(game: Game, seat: int) -> list[list[Item]]:
    return gear.pooled(gear.stored(game, seat), _looks)


def _looks(item: Item) -> tuple[object, ...]:
    marks = (item.shoddy, bool(item.guarantee)) if isinstance(item, records.Item) else ()
    return item.gear, item.name, *marks


def _with_its_like(game: Game, item: Item) -> list[Item]:
    """It, and then any other stacks that the stores list with it."""
    stored = () if item.holder else gear.stored(game, item.seat)
    return [item, *(each for each in stored if each.key != item.key and _looks(each) == _looks(item))]


def gear_options(game: Game) -> tuple[Option, ...]:
    """Everything that can be found or given."""
    entries = sorted(game.book.gear.values(), key=lambda entry: (entry.kind, entry.name))
    return tuple(
        Option(entry.id, entry.name, heading=entry.kind.capitalize())
        for entry in entries
        if not entry.natural
    )


def added_values(items: Sequence[records.Item], fighters: Sequence[Fighter]) -> dict[int, int]:
    """What each stack adds to the printed costs of a gang's living, by its key.

    Their own kit is in those costs whoever carries it, and what of it is in the stores pays for its like.
    """
    owners, unused = {fighter.key for fighter in fighters}, Counter[str]()
    extras = [item for item in items if item.holder and item.issued_to not in owners]
    for item in items if extras else ():
        if not item.holder and item.issued_to in owners:
            unused[item.gear] += item.count
    values = {}
    for item in sorted(extras, key=lambda item: -item.worth):
        covered = min(unused[item.gear], item.count)
        unused[item.gear] -= covered
        values[item.key] = item.worth * (item.count - covered)
    return values


def _items(game: Game, seat: int) -> list[records.Item]:
    return cast(list[records.Item], gear.items(game, seat))


def fighter_value(game: Game, fighter: Fighter, carried: list[Item]) -> int:
    printed = fighter.cost + (fighter.spells_paid or 0)
    if all(item.issued_to == fighter.key for item in carried):
        return printed
    added = added_values(_items(game, fighter.seat), living(game, fighter.seat))
    return printed + sum([added.get(item.key, 0) for item in carried])


def gang_value(game: Game, seat: int) -> int:
    fighters = living(game, seat)
    hired = sum([fighter.cost + (fighter.spells_paid or 0) for fighter in fighters])
    elsewhere = game.of_where(records.Item, seat, _not_with_its_owner, game.seat(seat).gang)
    return hired + sum(added_values(elsewhere, fighters).values())


def _not_with_its_owner(item: Item, gang: int) -> bool:
    return item.gang == gang and item.holder != item.issued_to


def require_room(game: Game, seat: int, added: int, value: int | None = None) -> None:
    most = game.number("force-maximum")
    if added > 0 and (total := (gang_value(game, seat) if value is None else value) + added) > most:
        raise Refused(
            f"That would make the gang worth {money.show(game, total)}; the force maximum is {most:,}."
        )


class MoveGear(moving.MoveGear, frozen=True):
    """With no `to`, the gear goes to the stores. With no `count`, the whole stack moves.

    From the stores, a `count` can run on into other stacks of the same thing.
    """

    label = "Move"

    count: int | None = None

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_calm(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        fighters = roster.active(game, seat, Fighter)
        for item in gear.items(game, seat):
            if not item.fixed and not own_kit(game, item) and (to := cls.places(game, item, fighters)):
                most = gear.as_one(_with_its_like(game, item)).count
                count = Field("count", "How many?", "number", value=most, low=1, high=most)
                yield cls.offer(fixed={"item": item.key}, fields=(*to, count) if most > 1 else to)

    def check(self, game: Game, seat: int) -> None:
        item = gear.find(game, seat, self.item)
        if item.fixed:
            raise Refused(f"{item.name} is part of the fighter, and cannot be handed on.")
        if own_kit(game, item):
            raise Refused("A mercenary keeps the kit that it came with.")
        in_town = {visit.fighter for visit in game.of(records.Visit, seat) if visit.site}
        if item.gear in WORN_TO_TOWN and item.holder in in_town:
            raise Refused(f"{item.name}: in town with its bearer until the turn ends.")
        most = gear.as_one(_with_its_like(game, item)).count
        if self.count is not None and not 1 <= self.count <= most:
            raise Refused(f"Move from 1 to {most} of these.", field="count")
        super().check(game, seat)
        if item.holder is None:
            require_room(game, seat, self.value_added(game, seat))

    def taken(self, game: Game, seat: int) -> dict[int, int]:
        """How many come from each stack."""
        pool = _with_its_like(game, gear.find(game, seat, self.item))
        wanted, taken = self.count or pool[0].count, {}
        for item in pool:
            if count := min(item.count, wanted):
                taken[item.key], wanted = count, wanted - count
        return taken

    def value_added(self, game: Game, seat: int) -> int:
        before, fighters, after = _items(game, seat), living(game, seat), []
        taken = self.taken(game, seat)
        for item in before:
            moved = taken.get(item.key, 0)
            after.append(replace(item, count=item.count - moved))
            after += [replace(item, key=-item.key, holder=self.to, count=moved)] * bool(moved)
        return sum(added_values(after, fighters).values()) - sum(added_values(before, fighters).values())

    def apply(self, game: Game, seat: int) -> None:
        item = gear.find(game, seat, self.item)
        for key, count in self.taken(game, seat).items():
            gear.move(game, gear.find(game, seat, key), self.to, count)
        to = self.destination(game, seat)
        game.say(f"{game.name(seat)} moves {words.times(item.name, self.count or item.count)} to {to}.", seat)


class SwapGear(Command, frozen=True):
    """Some profiles may take other gear in place of their own, before their first battle."""

    label = "Swap"
    place = "item"

    item: int

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_draft_or_build_step(game, seat)

    @staticmethod
    def swaps(game: Game, seat: int, item: Item) -> dict[str, str]:
        if item.holder is None or item.holder != item.issued_to:
            return {}
        fighter = roster.find(game, seat, item.holder, Fighter)
        profiles = game.book.factions[game.gang(seat).faction].profiles
        swaps = next((profile.swaps for profile in profiles if profile.id == fighter.profile), {})
        return swaps if item.gear in swaps and not fighter.battles else {}

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for item in gear.items(game, seat):
            if swaps := cls.swaps(game, seat, item):
                entry = game.book.gear[swaps[item.gear]]
                yield cls.offer(label=f"Swap for {entry.name}", fixed={"item": item.key})

    def apply(self, game: Game, seat: int) -> None:
        item = gear.find(game, seat, self.item)
        if not (swaps := self.swaps(game, seat, item)):
            raise Refused("Only a new fighter's own gear can be swapped, where its profile allows.")
        game.delete(item)
        give(game, seat, swaps[item.gear], item.count, holder=item.holder, issued_to=item.holder)
        game.say(f"{game.name(seat)} swaps {item.name} for {game.book.gear[swaps[item.gear]].name}.", seat)
