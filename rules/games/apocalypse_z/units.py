"""Adding and changing units. A build that breaks the book's limits is accepted, and shown as a problem."""

from collections import Counter
from collections.abc import Iterator
from typing import ClassVar, cast

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option
from rules.core.values import replace
from rules.games.apocalypse_z import cards, unit_form
from rules.games.apocalypse_z.army import Army, build_of
from rules.games.apocalypse_z.army_lists import army_of
from rules.games.apocalypse_z.book import Book
from rules.games.apocalypse_z.builds import Build
from rules.games.apocalypse_z.game import Game
from rules.games.apocalypse_z.records import Unit
from rules.games.apocalypse_z.schema import Kind, Profile
from rules.kit import roster
from rules.kit.freeform import commands
from rules.kit.freeform.lines import MOST_MODELS, Entry, Typed

MOST_OF_ONE = 50


class Outfit(commands.LineCommand, frozen=True, kw_only=True):
    """`options` counts what the unit buys, by id. Each id that is named in `picks` adds one more."""

    name: str = ""
    models: int | None = None
    options: dict[str, int | bool] = {}
    picks: dict[str, str | tuple[str, ...]] = {}

    def build(self, book: Book, profile: Profile) -> Build:
        models = profile.size[0] if self.models is None else self.models
        if not 1 <= models <= MOST_MODELS:
            raise Refused(
                f"{profile.name} has {profile.size[0]} to {profile.size[1]} models.", field="models"
            )
        counts = Counter({key: int(count) for key, count in self.options.items() if count})
        for picked in self.picks.values():
            keys = [picked] if isinstance(picked, str) else picked
            counts.update(key.removesuffix(unit_form.AGAIN) for key in keys if key)
        for key, count in sorted(counts.items()):
            if key not in book.purchases[profile.id]:
                raise Refused(f"{profile.name} has no option “{key[:40]}”.", field="options")
            if not 0 <= min(count, self.options.get(key, 0)) <= count <= MOST_OF_ONE:
                raise Refused(f"An option's count runs from 0 to {MOST_OF_ONE}.", field=f"options.{key}")
        return Build(book, profile, models, dict(sorted(counts.items())))

    def onto(self, game: Game, unit: Unit, profile: Profile) -> Unit:
        build = self.build(game.book, profile)
        name = words.typed(self.name, "name") if self.name.strip() else unit.name
        options = dict(build.options)
        return replace(unit, name=name, cost=build.cost, last_cost=None, models=build.models, options=options)


class AddUnit(Outfit, frozen=True, kw_only=True):
    label = "Add a unit"
    place = "recruit"

    profile: str

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        army = army_of(game, seat)
        if options := tuple(cls.option(army, profile) for profile in army.faction.units):
            yield cls.offer(
                detail="It starts at its smallest. Open its card to add models and options.",
                fields=(Field("profile", "Unit", "choice", options),),
            )

    @staticmethod
    def option(army: Army, profile: Profile) -> Option:
        least, most = profile.size
        size = f"{least}–{most} models" if most > least else words.count(least, "model")
        return Option(
            profile.id,
            profile.name,
            size,
            f"{profile.cost} pts",
            caution=army.lock_on(profile),
            heading=profile.heading,
            stats=profile.stat_line(profile.models[0]).shown(),
        )

    def unit(self, game: Game, seat: int) -> Unit:
        gang = game.gang(seat)
        faction = game.book.factions[gang.faction]
        if (profile := next((each for each in faction.units if each.id == self.profile), None)) is None:
            raise Refused(f"That unit is not in the list for {faction.name}.", field="profile")
        name = profile.name
        return self.onto(
            game,
            Unit(seat=seat, key=0, gang=gang.key, name=name, profile=profile.id, title=name, cost=0),
            profile,
        )

    def check(self, game: Game, seat: int) -> None:
        commands.require_room(game, seat)
        self.unit(game, seat)

    def apply(self, game: Game, seat: int) -> None:
        unit = commands.enter(game, self.unit(game, seat))
        game.say(f"{game.name(seat)} adds {unit.name}, for {unit.cost:,} pts.", seat)


class ChangeUnit(Outfit, frozen=True, kw_only=True):
    """The unit is built afresh, so whatever is left out is given up."""

    label = "Models and options"

    fighter: int

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        army = army_of(game, seat)
        for unit in army.units:
            if build := build_of(game.book, unit):
                name = Field("name", "Name", "text", value=unit.name, optional=True)
                fields = (*unit_form.fields(army, build), name)
                yield cls.offer(button="Save", fixed={"fighter": unit.key}, fields=fields)

    def unit(self, game: Game, seat: int) -> Unit:
        unit = roster.find(game, seat, self.fighter, Unit)
        if (build := build_of(game.book, unit)) is None:
            raise Refused(f"{unit.name} was typed in, so edit it instead.", field="fighter")
        return self.onto(game, unit, build.profile)

    def check(self, game: Game, seat: int) -> None:
        self.unit(game, seat)

    def apply(self, game: Game, seat: int) -> None:
        unit = game.put(self.unit(game, seat))
        game.say(f"{game.name(seat)} changes {unit.name}, now {unit.cost:,} pts.", seat)


def repriced(game: Game, unit: Unit) -> Unit:
    """A unit keeps the cost that it was given until it is changed, or starts a new round's list."""
    build = build_of(game.book, unit)
    if build is None or build.cost == unit.cost:
        return replace(unit, last_cost=None)
    unit = replace(unit, cost=build.cost, last_cost=unit.cost)
    game.say(f"{game.name(unit.seat)}: {cards.price_change(unit).text}", unit.seat)
    return unit


class TypedUnit(Typed, frozen=True, kw_only=True):
    """Its cost is typed as its own list prints it."""

    arm: Kind = "infantry"

    @classmethod
    def fields(cls, game: Game, entry: Entry | None) -> Iterator[Field]:
        unit = cast(Unit | None, entry)
        for field in super().fields(game, unit and replace(unit, cost=unit.printed_cost)):
            yield replace(field, help="As its own list has it.") if field.name == "line.cost" else field
        arms = tuple(
            Option(arm, arm.capitalize(), price=f"+{more}%" if more else "")
            for arm, more in game.book.armies.surcharges.items()
        )
        yield Field("line.arm", "Kind", "choice", arms, unit.arm if unit else "infantry")

    def onto(self, game: Game, entry: Entry) -> Unit:
        unit = cast(Unit, super().onto(game, entry))
        surcharge = -(-unit.cost * game.book.armies.surcharges[self.arm] // 100)
        return replace(unit, arm=self.arm, printed_cost=unit.cost, cost=unit.cost + surcharge)


class AddLine(commands.AddLine, frozen=True):
    label = "Add a unit from another army"
    typed: ClassVar[type[Typed]] = TypedUnit

    line: TypedUnit

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        if game.book.factions[game.gang(seat).faction].allies:
            yield from super().offers(game, seat)


class EditLine(commands.EditLine, frozen=True):
    typed: ClassVar[type[Typed]] = TypedUnit

    line: TypedUnit
