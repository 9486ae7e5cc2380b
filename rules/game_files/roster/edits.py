"""Setting a roster down as it is, with nothing paid or rolled: for corrections, and for entry from paper."""

from collections.abc import Iterator

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field, Option
from rules.core.values import replace
from rules.game_files.band import Member, band_of
from rules.game_files.book import Game
from rules.game_files.format.document import named
from rules.game_files.records import Fighter
from rules.game_files.roster import belongings, fighters, limits
from rules.game_files.roster.building import member_of
from rules.game_files.scope import Focus, Scope
from rules.kit import takeover

MOST = 1_000_000
MOST_LISTED = 1_000


def whose_field(game: Game, seat: int) -> Field:
    own = (Option(str(each.fighter.key), each.fighter.name) for each in band_of(game, seat).active)
    return Field(
        "fighter", "For", "choice", (Option("", f"The {game.ruleset.words['gang']}"), *own), "", optional=True
    )


def fighter_fields(game: Game, seat: int) -> tuple[Field, ...]:
    book = game.book
    profiles = tuple(Option(id, book.names[id]) for id, _ in book.profiles_of(game.gang(seat).faction))
    ranks = (Option("", "As its profile has it"), *(Option(id, book.names[id]) for id in book.file.ranks))
    return (
        Field("profile", "Profile", "choice", profiles),
        Field("name", "Name", "text", optional=True),
        takeover.count_field("models", "Models", 100, 1, 1),
        *[Field("rank", "Rank", "choice", ranks, "", optional=True)] * (len(ranks) > 2),
    )


def add_fighter(
    game: Game, seat: int, profile: str, name: str = "", models: int = 1, rank: str = ""
) -> Fighter:
    band = band_of(game, seat)
    takeover.picked(dict(band.book.profiles_of(band.gang.faction)), profile, "profiles", "profile")
    recruit = fighters.recruit_of(
        band, profile, takeover.within(models, 1, 100, "The number of models", "models")
    )
    if rank:
        takeover.picked(band.book.file.ranks, rank, "ranks", "rank")
        recruit = recruit.changed(replace(recruit.fighter, rank=rank))
    limits.require_room(game, band, recruit)
    cost = Scope(game, Focus(band, recruit)).number(recruit.profile.cost) if recruit.profile.cost else 0
    fighter = fighters.enlist(game, recruit, name, max(cost, 0))
    game.say(f"{fighter.name} ({words.times(fighter.title, models)}) is added to {game.name(seat)}.", seat)
    return fighter


def thing_fields(game: Game, seat: int) -> tuple[Field, ...]:
    wares = sorted(
        (each for each in game.book.wares.values() if each.on_offer), key=lambda each: each.heading
    )
    things = tuple(Option(each.id, each.name, heading=each.heading) for each in wares[:MOST_LISTED])
    count = takeover.count_field("count", "How many?", 99, 1, 1)
    return (Field("thing", "What?", "choice", things), whose_field(game, seat), count) if things else ()


def add_thing(game: Game, seat: int, key: int | None, thing: str, count: int = 1) -> None:
    ware = takeover.picked(game.book.wares, thing, "things", "thing")
    member = member_of(game, seat, key) if key else None
    takeover.within(count, 1, 99, "A count", "count")
    if ware.shelf == "abilities" and member is None:
        raise Refused(f"Say which {game.ruleset.words['fighter']} has {ware.name}.", field="fighter")
    had = (member if member and ware.shelf == "abilities" else band_of(game, seat)).marks[ware.id]
    if ware.shelf != "gear" and had + count > 1 and not ware.entry.repeats:
        raise Refused(f"{ware.name} can be had only once.", field="thing")
    if member and ware.shelf == "gear":
        belongings.require_carriable(game, member, *[fighters.item_of(ware, member.fighter)] * count)
    belongings.give(game, seat, member, ware, count, paid=max(ware.price, 0))


def counter_fields(game: Game, seat: int) -> tuple[Field, ...]:
    word = game.ruleset.words
    counters = sorted(game.book.counters.items(), key=lambda pair: pair[1].of)
    options = tuple(Option(id, named(id, each), heading=f"Of a {word[each.of]}") for id, each in counters)
    return (
        Field("counter", "Which?", "choice", options),
        whose_field(game, seat),
        takeover.count_field("value", "To", MOST),
    )


def set_counter(game: Game, seat: int, key: int | None, counter: str, value: int) -> None:
    entry = takeover.picked(game.book.counters, counter, "counters", "counter")
    scope = Scope.of(game, seat).on(member_of(game, seat, key) if key else None)
    if (held := belongings.counters_of(scope, counter)) is None:
        raise Refused(f"Say whose {named(counter, entry)} it is.", field="fighter")
    if held.get(counter, 0) == takeover.within(value, 0, MOST, "A counter", "value"):
        raise Refused(f"It is {value:,} already.", field="value")
    belongings.set_counter(scope, counter, value, earning=False)


def stat_fields(game: Game) -> Iterator[Field]:
    if stats := tuple(map(Option, game.book.stat_labels, game.book.stat_labels.values())):
        yield Field("stat", "Stat", "choice", stats, stats[0].value)
        yield Field("change", "By", "number", value=1, low=-99, high=99)


def change_stat(game: Game, member: Member, stat: str, change: int) -> None:
    takeover.picked(game.book.file.stats, stat, "stats", "stat")
    if not takeover.within(change, -99, 99, "A change", "change"):
        raise Refused("Enter how much to add, or to take with a minus sign.", field="change")
    belongings.modify(game, member, "", {stat: change})


def make_leader(game: Game, member: Member) -> None:
    fighter = member.fighter
    if fighter.models > 1 or game.gang(fighter.seat).leader == fighter.key:
        raise Refused("Pick one model that does not lead already.", field="fighter")
    game.change_gang(fighter.seat, leader=fighter.key)
    game.say(f"{fighter.name} now leads {game.name(fighter.seat)}.", fighter.seat)
