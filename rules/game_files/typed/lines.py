"""Typing a fighter in, and changing what it has."""

from collections import Counter
from collections.abc import Iterator

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field, Offer
from rules.core.records import Modifier
from rules.core.values import replace
from rules.engine.inputs import Command
from rules.game_files.band import Member, band_of
from rules.game_files.book import Book, Game
from rules.game_files.format.document import JOINS, Typing, named
from rules.game_files.procedures import running
from rules.game_files.roster import fighters, limits
from rules.game_files.roster.building import FighterCommand, member_of, require_open
from rules.game_files.roster.edits import MOST
from rules.game_files.scope import Scope
from rules.kit import gear, money, roster, takeover
from rules.kit.freeform.lines import Entry, Names, Typed, joined, names


def typing_of(book: Book) -> Typing:
    assert book.file.typed
    return book.file.typed


def own_counters(book: Book) -> dict[str, str]:
    """The fighters' counters that players see, each with its name."""
    listed = book.file.counters.items()
    return {id: named(id, each) for id, each in listed if each.of == "fighter" and each.shown}


def typed_names(member: Member, type_id: str) -> tuple[str, ...]:
    return tuple(each.name for each in member.fighter.modifiers if each.id == type_id)


def typed_gear(member: Member) -> tuple[str, ...]:
    own = (held for held in member.gear if held.ware.id == typing_of(member.book).gear)
    return tuple(held.item.name for held in own if held.item for _ in range(held.number))


def as_entry(member: Member) -> Entry:
    """What can be typed of it."""
    fighter = member.fighter
    same = {
        name: getattr(fighter, name) for name in ("seat", "key", "gang", "name", "profile", "title", "cost")
    }
    skills = typed_names(member, typing_of(member.book).skills)
    return Entry(**same, stats=member.stats, gear=typed_gear(member), special_rules=skills)


class Line(Typed, frozen=True, kw_only=True):
    injuries: Names = ()
    counters: dict[str, int] = {}

    @classmethod
    def form(cls, game: Game, member: Member | None) -> tuple[Field, ...]:
        book, typing = game.book, typing_of(game.book)
        labels = {"line.special_rules": book.names[typing.skills]}
        usual = (
            replace(each, label=labels.get(each.name, each.label), optional=each.name != "line.name")
            for each in cls.fields(game, as_entry(member) if member else None)
        )
        hurt = joined(typed_names(member, typing.injuries)) if member else None
        counters = (
            takeover.count_field(
                f"line.counters.{id}", name, MOST, member.fighter.counters.get(id, 0) if member else None
            )
            for id, name in own_counters(book).items()
        )
        return (
            *usual,
            Field("line.injuries", book.names[typing.injuries], "text", value=hurt, optional=True),
            *counters,
        )

    def write_onto(self, game: Game, member: Member) -> list[str]:
        """Gives what has changed, in words."""
        typing, before, fighter = typing_of(game.book), as_entry(member), member.fighter
        after = self.onto(game, before)
        if fighter.profile != typing.profile and after.cost != before.cost:
            raise Refused(f"A {fighter.title} costs what the game says.", field="line.cost")
        kept = {id: stat for id, stat in fighter.stats.items() if id not in game.book.file.stats}
        title = after.title or game.book.names[fighter.profile]
        game.put(replace(fighter, name=after.name, title=title, cost=after.cost, stats=kept | after.stats))
        told = [f"now called {after.name}"] * (after.name != before.name)
        told += [f"now {words.a(title)}"] * (title != before.title)
        told += [f"worth {money.show(game, after.cost)}"] * (after.cost != before.cost)
        for id, label in game.book.stat_labels.items():
            if str(was := before.stats.get(id, "–")) != str(now := after.stats.get(id, "–")):
                told.append(f"{label} {was} → {now}")
        injuries = names(self.injuries, "line.injuries", "An injury")
        told += _relist_gear(game, member, after.gear)
        told += _relist(game, member, typing.skills, after.special_rules)
        told += _relist(game, member, typing.injuries, injuries)
        return told + self._set_counters(game, member)

    def _set_counters(self, game: Game, member: Member) -> list[str]:
        known, fighter = (
            own_counters(game.book),
            member_of(game, member.fighter.seat, member.fighter.key).fighter,
        )
        for id, value in self.counters.items():
            takeover.within(
                value, 0, MOST, takeover.picked(known, id, "counters", "line.counters"), f"line.counters.{id}"
            )
        game.put(
            replace(fighter, counters={id: n for id, n in (fighter.counters | self.counters).items() if n})
        )
        moved = ((id, fighter.counters.get(id, 0), value) for id, value in sorted(self.counters.items()))
        return [f"{known[id]} {was:,} → {now:,}" for id, was, now in moved if was != now]


def _differences(
    before: tuple[str, ...], after: tuple[str, ...]
) -> tuple[Counter[str], Counter[str], list[str]]:
    gained, lost = Counter(after) - Counter(before), Counter(before) - Counter(after)
    told = (
        f"{verb} {words.times(name, n)}"
        for verb, of in (("gains", gained), ("loses", lost))
        for name, n in of.items()
    )
    return gained, lost, list(told)


def _relist_gear(game: Game, member: Member, listed: tuple[str, ...]) -> list[str]:
    fighter, kind = member.fighter, typing_of(game.book).gear
    gained, lost, told = _differences(typed_gear(member), listed)
    for item in gear.carried(game, fighter):
        if item.gear == kind and (taken := min(lost[item.name] * fighter.models, item.count)):
            lost[item.name] -= taken // fighter.models
            gear.use_up(game, item, taken)
    for name, count in gained.items():
        gear.give(game, fighter.seat, gear=kind, name=name, count=count * fighter.models, holder=fighter.key)
    return told


def _relist(game: Game, member: Member, type_id: str, listed: tuple[str, ...]) -> list[str]:
    """Those that stay keep what they do to stats."""
    gained, lost, told = _differences(typed_names(member, type_id), listed)
    fighter, gone = member_of(game, member.fighter.seat, member.fighter.key).fighter, []
    for each in reversed(fighter.modifiers):
        if each.id == type_id and lost[each.name] > 0:
            lost[each.name] -= 1
            gone.append(each)
    fighter = roster.unmodify(game, fighter, gone.__contains__)
    for name in gained.elements():
        fighter = roster.modify(game, fighter, mark(game.book, type_id, name))
    return told


def mark(book: Book, type_id: str, name: str) -> Modifier:
    return Modifier(id=type_id, name=name, source=book.names[type_id], tone=book.file.types[type_id].tone)


def _charge(game: Game, seat: int, amount: int, told: str) -> None:
    amount *= typing_of(game.book).paid
    money.afford(game, seat, amount, "That")
    money.pay(game, seat, amount, told)


class AddLine(Command, frozen=True):
    """A count repeats it, with numbered names."""

    label = "Type one in"
    place = "recruit"

    line: Line

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        require_open(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        yield cls.offer(label=f"Add {words.a(game.ruleset.words['fighter'])}", fields=Line.form(game, None))

    def apply(self, game: Game, seat: int) -> None:
        count = takeover.within(self.line.count, 1, limits.MOST_LINES, "A count", "line.count")
        for number in range(1, count + 1):
            band = band_of(game, seat)
            limits.require_room(
                game, band, recruit := fighters.recruit_of(band, typing_of(game.book).profile)
            )
            key = fighters.enlist(game, recruit).key
            name = f"{self.line.name[:56]} {number}" if number > 1 else self.line.name
            replace(self.line, name=name).write_onto(game, member_of(game, seat, key))
            member = member_of(game, seat, key)
            limits.require_allowed(game, band, band_of(game, seat), member)
            _charge(game, seat, member.fighter.cost, f"{member.fighter.name} joins {game.name(seat)}.")
            if band.gang.status != "draft":
                running.start(game, seat, JOINS, member.ref)


class EditLine(FighterCommand, frozen=True):
    """The whole line as it is to be. Everyone sees in the log what has changed."""

    label = "Change"

    line: Line

    @classmethod
    def details(cls, scope: Scope, member: Member) -> dict[str, object]:
        return {
            "label": "Change stats, gear or injuries",
            "button": "Save",
            "fields": Line.form(scope.game, member),
        }

    def apply(self, game: Game, seat: int) -> None:
        band, before = band_of(game, seat), member_of(game, seat, self.fighter)
        if not (told := self.line.write_onto(game, before)):
            raise Refused("Nothing was changed.")
        after = member_of(game, seat, self.fighter)
        limits.require_allowed(game, band, band_of(game, seat), after)
        dearer = (after.fighter.cost - before.fighter.cost) * after.fighter.models
        _charge(
            game,
            seat,
            dearer if band.gang.status == "draft" else max(dearer, 0),
            f"{before.fighter.name}: {', '.join(told)}.",
        )
