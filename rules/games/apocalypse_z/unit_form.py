"""The fields for a unit's models and options, filled in from what it has."""

from collections.abc import Iterator

from rules.core.offers import Field, Option
from rules.games.apocalypse_z.army import Army
from rules.games.apocalypse_z.builds import Build
from rules.games.apocalypse_z.schema import Allowance, Model, Purchase, Upgrade
from rules.games.apocalypse_z.schema import Option as UnitOption
from rules.kit.house_rules.marks import MARK

AGAIN = " again"  # ends the value of an upgrade's second tick


def fields(army: Army, build: Build) -> Iterator[Field]:
    profile = build.profile
    least, most = profile.size
    if most > least or build.models != least:
        sizes = tuple(
            Option(str(size), f"{size} (+{(size - least) * profile.extra})" if size > least else str(size))
            for size in range(least, most + 1)
        )
        yield Field("models", "Models", "choice", sizes, str(build.models))
    allowances = {allowance.model: allowance for allowance in profile.allowances}
    listed = build.purchases.values()
    for purchase in listed:
        if purchase.thing in profile.options:
            yield _counted(army, build, purchase)
    for model in profile.models:
        if model.most:
            yield _counted(army, build, build.purchases[model.id])
        if model.id in allowances:
            yield from _picks(build, model, allowances[model.id])
    for purchase in listed:
        if purchase.thing in army.faction.options:
            yield _counted(army, build, purchase)


def _counted(army: Army, build: Build, purchase: Purchase) -> Field:
    thing, count = purchase.thing, build.options.get(purchase.id, 0)
    assert not isinstance(thing, Upgrade)
    name, hint = f"options.{purchase.id}", _hint(army, thing, count) if isinstance(thing, UnitOption) else ""
    if thing.most == 1:
        return Field(name, f"{purchase.name} +{thing.cost}", "flag", value=bool(count), help=hint)
    counts = tuple(Option(str(number), str(number)) for number in range(thing.most + 1))
    return Field(name, f"{purchase.name} +{thing.cost} each", "choice", counts, str(count), help=hint)


def _hint(army: Army, option: UnitOption, count: int) -> str:
    weapons = army.book.weapons
    taken = sum(option.id in unit.options for unit in army.units) + (not count)
    short = army.short_of(option.rarity, taken) if option.rarity else ""
    hints = [
        short and f"Needs {short}.",
        option.smallest_only and "At the smallest size only.",
        option.extra_only and "On an extra model.",
        option.replaces and f"In place of the {weapons[option.replaces].name}.",
        option.loads and f"For the {weapons[option.loads].name}.",
    ]
    return " ".join(hint for hint in hints if isinstance(hint, str) and hint)


def _option(build: Build, purchase: Purchase, each: str = "") -> Option:
    assert isinstance(purchase.thing, Upgrade)
    each += MARK * bool(purchase.thing.house_price)
    return Option(
        purchase.id, purchase.thing.name, build.book.upgrade_text(purchase.thing), f"+{purchase.cost}{each}"
    )


def _picks(build: Build, model: Model, allowance: Allowance) -> Iterator[Field]:
    offered = [
        purchase
        for purchase in build.purchases.values()
        if purchase.allowance == allowance
        and purchase.thing.cost <= (allowance.dearest or purchase.thing.cost)
    ]
    if not allowance.just_one:
        yield from _several(build, allowance, offered)
        return
    taken = [each.id for each, count in build.bought(allowance) if each in offered for _ in range(count)]
    each = " each" if not model.most and build.profile.size[1] > 1 else ""
    options = [_option(build, purchase, each) for purchase in offered]
    if model.most:  # a short list, since most units have none of these models
        options = [Option(option.value, f"{option.label} {option.price}") for option in options]
    what = build.book.upgrades[allowance.lists[0]].name
    for slot in range(model.most or 1):
        whose = f"{model.name} {slot + 1}" if model.most > 1 else model.name
        label = f"{whose}: {what.lower()}" if model.most else what
        value = taken[slot] if slot < len(taken) else ""
        yield Field(
            f"picks.{model.id}-{slot + 1}",
            label,
            "choice",
            (Option("", "None"), *options),
            value,
            optional=True,
        )


def _several(build: Build, allowance: Allowance, offered: list[Purchase]) -> Iterator[Field]:
    budget = f"Up to {allowance.budget} points in all." if allowance.budget else ""
    for key in allowance.lists:
        listed = build.book.upgrades[key]
        options, ticked = [], []
        for purchase in (purchase for purchase in offered if purchase.thing in listed.upgrades):
            first = _option(build, purchase)
            both = [first, Option(first.value + AGAIN, first.label + AGAIN, price=first.price)]
            ticks = both if isinstance(purchase.thing, Upgrade) and purchase.thing.twice else [first]
            options += ticks
            ticked += [option.value for option in ticks[: build.options.get(purchase.id, 0)]]
        yield Field(
            f"picks.{key}", listed.name, "many", tuple(options), tuple(ticked), help=budget, optional=True
        )
