"""Units and armies as pages show them, with upgrades applied and every trait explained."""

from collections.abc import Iterable, Iterator

from rules.core import words
from rules.core.display import Card, Note, Section, Sheet, Stat
from rules.core.values import replace
from rules.games.apocalypse_z import army_lists
from rules.games.apocalypse_z.army import build_of
from rules.games.apocalypse_z.book import Book
from rules.games.apocalypse_z.builds import Build, Troop
from rules.games.apocalypse_z.game import Game
from rules.games.apocalypse_z.records import Unit
from rules.games.apocalypse_z.schema import Upgrade, Weapon
from rules.kit import roster
from rules.kit.freeform import cards
from rules.kit.league import lists, rounds


def weapon_text(weapon: Weapon) -> str:
    reach = f"{weapon.range}″" if weapon.range else "Close combat"
    return weapon.text or ", ".join([reach, weapon.damage, *weapon.traits])


def _traits(book: Book, names: Iterable[str]) -> tuple[Note, ...]:
    return tuple(map(book.trait, dict.fromkeys(names)))


def _own_traits(troop: Troop) -> Iterator[str]:
    yield from troop.model.traits
    for upgrade in troop.upgrades:
        yield from upgrade.traits
        if upgrade.leaps:
            yield f"Leap Attack/{troop.stats.move * 1.5:g}″"


def _troop_note(troop: Troop) -> Note:
    upgrades = [words.times(each.name, troop.upgrades.count(each)) for each in troop.upgrades]
    stats = ", ".join(f"{stat.label} {stat.value}" for stat in troop.stats.shown())
    extras = ", ".join(dict.fromkeys([*upgrades, *_own_traits(troop)]))
    return Note(words.times(troop.model.name, troop.number), f"{stats}. {extras}".strip())


def _book_card(unit: Unit, build: Build) -> Card:
    book, troops = build.book, list(build.troops())
    weapons = [(book.weapons[key], count) for key, count in build.weapons().items() if count > 0]
    traits = [
        *build.profile.traits,
        *(trait for option, _ in build.unit_options() for trait in option.traits),
        *(trait for troop in troops for trait in _own_traits(troop)),
    ]
    upgrades = tuple(
        Note(words.times(each.name, count), book.upgrade_text(each.thing), "good")
        for each, count in build.bought()
        if isinstance(each.thing, Upgrade) and not each.thing.weapon
    )
    sections = (
        Section("Models", tuple(map(_troop_note, troops)) if len(troops) > 1 else ()),
        Section("Upgrades", upgrades),
        Section("Traits", _traits(book, traits)),
        Section("Weapon traits", _traits(book, (trait for weapon, _ in weapons for trait in weapon.traits))),
    )
    kind = "" if unit.name.startswith(unit.title) else unit.title
    size = words.count(unit.models, "model") if unit.models > 1 else ""
    return Card(
        key=unit.key,
        name=unit.name,
        title=" · ".join(filter(None, [kind, size])) or ("Hero" if build.profile.hero else "1 model"),
        value=f"{unit.cost:,}",
        stats=troops[0].stats.shown(troops[0].printed),
        badges=tuple(
            Note(words.times(each.name, count))
            for each, count in build.bought()
            if not getattr(each.thing, "weapon", "")
        ),
        gear=tuple(Note(words.times(weapon.name, count), weapon_text(weapon)) for weapon, count in weapons),
        sections=tuple(section for section in sections if section.notes),
    )


def card(game: Game, unit: Unit) -> Card:
    book = game.book
    if build := build_of(book, unit):
        return _book_card(unit, build)
    more = book.armies.surcharges[unit.arm]
    badge = Note(f"{unit.arm.capitalize()} +{more}%", f"Its own list has it at {unit.printed_cost:,} pts.")
    return replace(cards.card(game, unit, book.trait), badges=(badge,) if more else ())


def price_change(unit: Unit) -> Note:
    text = f"{unit.name} cost {unit.last_cost:,} pts last round, and costs {unit.cost:,} at today's prices."
    return Note("New price", text, "bad" if unit.cost > (unit.last_cost or 0) else "good")


def price_changes(game: Game, seat: int) -> Iterator[Note]:
    """Until the list is locked."""
    if (gang := game.peek_gang(seat)) and gang.status in ("draft", "ready"):
        yield from (price_change(unit) for unit in roster.everyone(game, seat, Unit) if unit.last_cost)


def sheet(game: Game, seat: int) -> Sheet:
    gang, army = game.gang(seat), army_lists.army_of(game, seat)
    problems = army_lists.problems(game, seat) if gang.status == "draft" else []
    left, scenario, shown = army.limit - army.cost, army.scenario, []
    for unit in army.units:
        faults = (Note("Not legal", f"It {fault}.", "bad") for fault in army.faults(unit) if problems)
        shown.append(replace(each := card(game, unit), badges=(*list(faults)[:1], *each.badges)))
    fixed = scenario.fixed.get(army.faction.camp)
    about = f"Its forces are fixed, so this list is not used. You field: {fixed}" if fixed else scenario.text
    return Sheet(
        faction=army.faction.name,
        figures=(
            Stat("Points", f"{army.cost:,} / {army.limit:,}"),
            Stat("Left", game.ruleset.currency().figure(left), "bad" if left < 0 else ""),
            Stat("To mend", str(len(problems)), "bad")
            if problems and shown
            else Stat("Units", str(len(shown))),
            Stat("Models", str(sum(unit.models for unit in army.units))),
        ),
        cards=tuple(shown),
        problems=tuple(problems),
        sections=(
            Section(f"Round {gang.round}", (Note(scenario.name, about), *price_changes(game, seat))),
            Section("Army rules", _traits(army.book, army.faction.traits or ["Aim for the Head"])),
            *lists.earlier(game, seat),
        ),
    )


def reminders(game: Game, seat: int) -> Iterator[Note]:
    yield from rounds.reminders(game, seat)
    yield from price_changes(game, seat)
