"""Making fighters, and changing how many models they are. Nothing here asks for payment."""

from itertools import count
from typing import Literal

from rules.core import words
from rules.core.errors import Refused
from rules.core.records import Modifier
from rules.core.values import replace
from rules.game_files.band import Band, Member, band_of
from rules.game_files.book import Game
from rules.game_files.format.catalogue import Ware
from rules.game_files.records import Fighter, Item
from rules.game_files.roster import limits
from rules.game_files.scope import Focus, Scope
from rules.kit import departures, gear, roster

UNSAVED = 0
HELD = "{fighter} is held by {captor}."


def modifier_of(ware: Ware, note: str = "") -> Modifier:
    name = f"{ware.name}: {note}" if note else ware.name
    return Modifier(
        id=ware.id, name=name, source=ware.heading, tone=ware.type.tone, changes=ware.entry.changes
    )


def item_of(ware: Ware, fighter: Fighter, **fields: int) -> Item:
    """One for each model."""
    where = {"seat": fighter.seat, "gang": fighter.gang, "holder": fighter.key, "count": fighter.models}
    return Item(key=UNSAVED, gear=ware.id, name=ware.name, priced=ware.price, **where, **fields)  # type: ignore[arg-type]


def recruit_of(band: Band, profile_id: str, models: int = 1) -> Member:
    """As it would be if it were hired now."""
    book, gang, profile = band.book, band.gang, band.book.profiles[profile_id]
    wares = [book.wares[id] for id in profile.has]
    fighter = Fighter(
        seat=gang.seat,
        key=UNSAVED,
        gang=gang.key,
        name=book.names[profile_id],
        profile=profile_id,
        title=book.names[profile_id],
        cost=0,
        models=models,
        stats=book.stats_of(gang.faction, profile_id),
        modifiers=tuple(modifier_of(ware) for ware in wares if ware.shelf == "abilities"),
        rank=profile.rank,
        counters={id: figure for id, figure in profile.counters.items() if figure > 0},
        joined=gang.battles,
    )
    kit = [item_of(ware, fighter, fixed=True) for ware in wares if ware.shelf == "gear"]
    return Member(book, gang.faction, fighter, kit)


def require_available(game: Game, band: Band, recruit: Member) -> None:
    profile, scope = recruit.profile, Scope(game, Focus(band, recruit))
    if recruit.fighter.profile not in dict(band.book.profiles_of(band.gang.faction)):
        faction = band.book.names[band.gang.faction]
        raise Refused(f"{faction} cannot have {words.a(recruit.fighter.title)}.", field="profile")
    if not scope.holds(profile.needs):
        raise Refused(
            scope.text(profile.says) or f"No {recruit.fighter.title} can be had now.", field="profile"
        )
    limits.require_room(game, band, recruit)


def suggested_name(band: Band, member: Member) -> str:
    book, gang, taken = band.book, band.gang, {each.fighter.name for each in band.members.values()}
    names = book.file.names
    if book.group_size(member.profile, member.fighter.rank) > 1:
        usual, names = member.profile.plural or f"{member.fighter.title}s", ()
    else:
        usual = book.names[member.fighter.profile]
    start = (gang.seat * 17 + len(band.members) * 7) % max(len(names), 1)
    free = (name for name in (*names[start:], *names[:start], usual) if name and name not in taken)
    return next(free, "") or next(name for n in count(2) if (name := f"{usual} {n}") not in taken)


def enlist(game: Game, recruit: Member, name: str = "", cost: int = 0) -> Fighter:
    seat, band = recruit.fighter.seat, band_of(game, recruit.fighter.seat)
    name = words.typed(name, "name", longest=40) if name else suggested_name(band, recruit)
    modifiers = tuple(replace(each, key=game.next_key(seat)) for each in recruit.fighter.modifiers)
    key = game.next_key(seat)
    fighter = game.put(replace(recruit.fighter, key=key, name=name, cost=cost, modifiers=modifiers))
    for item in recruit.items:
        gear.place(game, replace(item, holder=key))
    if recruit.profile.leads:
        game.change_gang(seat, leader=key)
    return fighter


def could_join(band: Band, one: Member, group: Member) -> bool:
    """Whether the group has room, and its models are just like this one."""

    def likeness(member: Member) -> object:
        fighter = member.fighter
        return fighter.status, fighter.profile, fighter.rank, fighter.stats, fighter.counters, member.marks

    has_room = group.fighter.models < band.book.group_size(group.profile, group.fighter.rank)
    return has_room and likeness(group) == likeness(one)


def group_to_join(band: Band, recruit: Member) -> Member | None:
    return next((each for each in reversed(band.active) if could_join(band, recruit, each)), None)


def resized(member: Member, models: int) -> Member:
    """With gear to match."""
    items = [replace(item, count=item.count * models // member.fighter.models) for item in member.items]
    return member.changed(replace(member.fighter, models=models), [item for item in items if item.count])


def resize(game: Game, member: Member, models: int) -> Fighter:
    after = resized(member, models)
    kept = {item.key: item for item in after.items}
    for item in member.items:
        if item.key in kept:
            game.put(kept[item.key])
        else:
            game.delete(item)
    return game.put(after.fighter)


def split_off(game: Game, member: Member, name: str) -> Fighter:
    """One model of a group as a fighter of its own, with its share of the gear."""
    group = member.fighter
    if group.models == 1:
        return group
    rest = resize(game, member, group.models - 1)
    one = game.put(replace(group, key=game.next_key(group.seat), name=name, models=1, split_from=group.key))
    left = {item.key: item.count for item in gear.carried(game, rest)}
    for item in member.items:
        gear.place(game, replace(item, holder=one.key, count=item.count - left.get(item.key, 0)))
    return one


def remove(game: Game, member: Member, status: Literal["dead", "retired"], fate: str, taker: int = 0) -> None:
    """One model, if it is a group. Its gear is lost, unless it goes to the stores of the seat `taker`."""
    fighter = split_off(game, member, f"One of {member.fighter.name}"[:60])
    for item in gear.carried(game, fighter) if taker not in (0, fighter.seat) else ():
        if not item.fixed:
            fighter = departures.note_gear(game, fighter, item, taken_by=taker)
            gear.hand_over(game, item, taker)
    roster.remove(game, fighter, status, fate.rstrip(".") or status, gear_lost=not taker)


def capture(game: Game, member: Member, captor: int) -> None:
    fighter = split_off(game, member, f"One of {member.fighter.name}"[:60])
    game.put(replace(fighter, status="captive", held_by=captor))
    game.say(HELD.format(fighter=fighter.name, captor=game.name(captor)), fighter.seat, tone="bad")
