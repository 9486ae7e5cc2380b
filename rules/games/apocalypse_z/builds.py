"""One unit with its models and options: what it can buy, what it costs, and which of its limits it breaks."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from rules.core import words
from rules.games.apocalypse_z.book import Book
from rules.games.apocalypse_z.schema import Allowance, Model, Option, Profile, Purchase, Upgrade
from rules.games.apocalypse_z.stats import StatLine


class Troop(NamedTuple):
    """Some of a unit's models that are alike."""

    model: Model
    number: int
    printed: StatLine
    upgrades: tuple[Upgrade, ...]

    @property
    def stats(self) -> StatLine:
        line = self.printed
        for upgrade in self.upgrades:
            line = line.improved(upgrade.changes)
        return line


class Build:
    """`models` leaves out any vehicle. `options` has only ids from `purchases`."""

    def __init__(
        self, book: Book, profile: Profile, models: int, options: Mapping[str, int] | None = None
    ) -> None:
        self.book, self.profile, self.models, self.options = book, profile, models, options or {}
        self.purchases = book.purchases[profile.id]
        self._bought = [
            (self.purchases[key], self.options[key]) for key in self.purchases if self.options.get(key)
        ]

    def bought(self, allowance: Allowance | None = None) -> list[tuple[Purchase, int]]:
        """In the book's order; with an allowance, only what was taken from it."""
        return [(each, count) for each, count in self._bought if allowance in (None, each.allowance)]

    def unit_options(self) -> list[tuple[Option, int]]:
        return [(each.thing, count) for each, count in self._bought if isinstance(each.thing, Option)]

    def number_of(self, model: Model) -> int:
        if model is not self.profile.models[0]:
            return model.count or self.options.get(model.id, 0)
        return max(self.models - self._others(), 0)

    def _others(self) -> int:
        return sum(self.number_of(model) for model in self.profile.models[1:] if not model.vehicle)

    @property
    def has_vehicle(self) -> bool:
        return any(model.vehicle and self.number_of(model) for model in self.profile.models)

    def price(self, purchase: Purchase) -> int:
        first = self.profile.models[0]
        for_each = purchase.allowance is not None and purchase.allowance.model == first.id
        return purchase.cost * (self.number_of(first) if for_each else 1)

    @cached_property
    def cost(self) -> int:
        extra = max(self.models - self.profile.size[0], 0) * self.profile.extra
        return self.profile.cost + extra + sum(self.price(each) * count for each, count in self._bought)

    def upgrades(self, model: Model) -> list[Upgrade]:
        return [
            each.thing
            for each, count in self._bought
            for _ in range(count)
            if isinstance(each.thing, Upgrade) and each.allowance and each.allowance.model == model.id
        ]

    def troops(self) -> Iterator[Troop]:
        """The rank and file share their upgrades. Other models have one each."""
        first, *others = self.profile.models
        yield Troop(first, self.number_of(first), self.profile.stat_line(first), tuple(self.upgrades(first)))
        for model in others:
            number, printed = self.number_of(model), self.profile.stat_line(model)
            taken = self.upgrades(model)[:number]
            for upgrade in {upgrade.id: upgrade for upgrade in taken}.values():
                yield Troop(model, taken.count(upgrade), printed, (upgrade,))
            if number > len(taken):
                yield Troop(model, number - len(taken), printed, ())

    def weapons(self) -> Counter[str]:
        """A count is negative if more were swapped than there were."""
        held: Counter[str] = Counter()
        for troop in self.troops():
            for weapon in (*troop.model.weapons, *(upgrade.weapon for upgrade in troop.upgrades)):
                held[weapon] += troop.number
        for option, count in self.unit_options():
            held[option.weapon] += count
            held[option.replaces] -= count
        del held[""]
        return held

    @cached_property
    def problems(self) -> tuple[str, ...]:
        return tuple(self._problems())

    def _problems(self) -> Iterator[str]:
        least, most = self.profile.size
        if not least <= self.models <= most:
            allowed = f"{least} to {most}" if most > least else f"exactly {least}"
            yield f"has {words.count(self.models, 'model')}, and must have {allowed}"
        for purchase, count in self._bought:
            if not isinstance(purchase.thing, Upgrade) and count > purchase.thing.most:
                yield f"has {words.times(purchase.name, count)}, and the limit is {purchase.thing.most}"
        options = self.unit_options()
        weapons = (
            self.weapons() if any(option.replaces or option.loads for option, _ in options) else Counter()
        )
        for weapon, count in weapons.items():
            if count < 0:
                yield f"gives up {-count} more of the {self.book.weapons[weapon].name} than it has"
        for option, count in options:
            if option.loads and count > (guns := max(weapons[option.loads], 0)):
                gun = self.book.weapons[option.loads].name
                yield f"has {option.name} for {count}, and only {guns} with the {gun}"
            if option.extra_only and self.models - least < min(count, option.most):
                yield f"needs an extra model to carry another {option.name}"
            if option.smallest_only and self.models > least:
                yield f"must be at its smallest size, {least}, for {option.name}"
        for allowance in self.profile.allowances:
            yield from self._overdrawn(allowance)

    def _overdrawn(self, allowance: Allowance) -> Iterator[str]:
        model = self.profile.model(allowance.model)
        if not (taken := self.upgrades(model)):
            return
        what = self.book.upgrades[allowance.lists[0]].name.lower()
        shared = model is self.profile.models[0]
        if allowance.just_one and len(taken) > (1 if shared else self.number_of(model)):
            yield f"can have only one {what}" + ("" if shared else f" for each {model.name} that it has")
        if allowance.budget is not None and (spent := sum(each.cost for each in taken)) > allowance.budget:
            yield f"has {spent} points of upgrades, and the limit is {allowance.budget}"
        for upgrade in {upgrade.id: upgrade for upgrade in taken}.values():
            if allowance.dearest is not None and upgrade.cost > allowance.dearest:
                yield f"cannot have {upgrade.name}, which costs more than {allowance.dearest} points a model"
            if not allowance.just_one and taken.count(upgrade) > 1 + upgrade.twice:
                yield f"can have {upgrade.name} only {'twice' if upgrade.twice else 'once'}"
            if upgrade.needs and upgrade.needs not in self.options:
                yield f"needs {self.purchases[upgrade.needs].name} for the {upgrade.name}"
