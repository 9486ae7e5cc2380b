"""Gangs as roster lines, and back.

A new gang buys no gear. A line's Gear is what it swaps for, or takes from those who go Without.
"""

from collections import Counter
from collections.abc import Sequence

from rules.core import words
from rules.core.currency import POINTS
from rules.core.errors import Refused
from rules.core.records import Item
from rules.games.wasteland.book.schema import Profile
from rules.games.wasteland.game import Game
from rules.games.wasteland.records import Fighter
from rules.games.wasteland.roster.presence import living
from rules.kit import gear
from rules.kit.features.rosters import Column, Faction, Layout, Listed, Quote, Roster, Rostering, RosterLine
from rules.kit.rosters import cells
from rules.kit.rosters.giving import filled, give, needs_founding, recruit, rename, set_switch

LEADER = Column("leader", "Leader", flag=True)
WITHOUT = Column("without", "Without")
SPELLS, SPELLS_COST = Column("spells", "Spells"), Column("spells-cost", "Spells cost")
DEAREST_SPELLS = 1_000_000


def _profile(game: Game, seat: int, line: RosterLine) -> Profile:
    if not (typed := line.profile or line.name):
        raise Refused("A line needs a profile.", field="profile")
    faction = game.book.factions[game.gang(seat).faction]
    known = cells.by_name(faction.profiles, lambda profile: (profile.id, profile.name))
    return cells.find(typed, known, f"a profile of {faction.name}", "profile")


def _gear(game: Game, text: Listed, field: str = "gear") -> Counter[str]:
    known = cells.by_name(game.book.gear.values(), lambda entry: (entry.id, *entry.aliases, entry.name))
    counts: Counter[str] = Counter()
    for entry, count in cells.listed(text, known, "gear from the book", field):
        counts[entry.id] += count
    return counts


def _picks(game: Game, counts: Counter[str]) -> Listed:
    return cells.picks({game.book.gear[key].name: count for key, count in sorted(counts.items())})


def _spells(line: RosterLine) -> tuple[list[str], int]:
    spells, cost = cells.split(line.more.get(SPELLS.id, ""), SPELLS.id), cells.text_in(line, SPELLS_COST.id)
    paid = 0 if cells.blank(cost) else cells.whole(cost, "Spells cost", SPELLS_COST.id, 0, DEAREST_SPELLS)
    return spells, paid


def _held(game: Game, seat: int, holder: int | None, gear_id: str) -> list[Item]:
    return [item for item in gear.items(game, seat) if item.holder == holder and item.gear == gear_id]


def _move(game: Game, seat: int, stacks: list[Item], count: int, to: int | None) -> int:
    """Gives how many were not there to move."""
    for stack in stacks:
        if taken := min(count, stack.count):
            give(game, seat, "move-gear", item=stack.key, to=to, count=taken)
            count -= taken
    return count


class Gangs(Rostering):
    layout = Layout((LEADER, WITHOUT, SPELLS, SPELLS_COST))
    currency = POINTS
    pays = True
    builder: tuple[str, ...] = (
        *("rename-gang", "change-faction", "recruit", "rename-fighter", "dismiss", "name-leader"),
        *("move-gear", "swap-gear", "name-spell", "buy-spell"),
    )

    def factions(self, game: Game) -> Sequence[Faction]:
        return [
            Faction(each.id, each.name, {profile.name: profile.cost for profile in each.profiles})
            for each in game.book.factions.values()
        ]

    def limit(self, game: Game, seat: int) -> int | None:
        return game.number("starting-points")

    def set_limit(self, game: Game, seat: int, limit: int) -> None:
        set_switch(game, "starting-points", limit)
        set_switch(game, "force-maximum", max(limit, game.number("force-maximum")))

    def begin(self, game: Game, seat: int, roster: Roster) -> None:
        if needs_founding(game, seat):
            give(game, seat, "found-gang", name=roster.name, faction=roster.faction)
            return
        rename(game, seat, roster.name)
        for fighter in living(game, seat):
            give(game, seat, "dismiss", fighter=fighter.key)
        if roster.faction != game.gang(seat).faction:
            give(game, seat, "change-faction", faction=roster.faction)

    def quote(self, game: Game, seat: int, line: RosterLine) -> Quote:
        profile, count = _profile(game, seat, line), cells.count(line)
        return Quote((profile.cost + _spells(line)[1]) * count, count)

    def hire(self, game: Game, seat: int, line: RosterLine) -> list[int]:
        profile = _profile(game, seat, line)
        keys = recruit(game, seat, profile.id, line.name if line.profile else "", cells.count(line))
        if cells.flag(line, LEADER.id, LEADER.heading):
            if game.gang(seat).leader is not None:
                raise Refused("A gang has one leader, and an earlier line names it.", field=LEADER.id)
            give(game, seat, "name-leader", fighter=keys[0])
        without = _gear(game, line.more.get(WITHOUT.id, ""), WITHOUT.id)
        named = _gear(game, line.gear) + without
        for key in keys:
            for own, other in profile.swaps.items():
                if other in named:
                    give(game, seat, "swap-gear", item=_held(game, seat, key, own)[0].key)
            for gear_id, count in without.items():
                if _move(game, seat, _held(game, seat, key, gear_id), count, None):
                    what = words.times(game.book.gear[gear_id].name, count)
                    raise Refused(
                        f"{profile.name} does not come with {what} to go without.", field=WITHOUT.id
                    )
        return keys

    def finish(self, game: Game, seat: int, line: RosterLine, keys: list[int]) -> None:
        profile, (spells, cost) = _profile(game, seat, line), _spells(line)
        wanted, bought = (
            _gear(game, line.gear) - Counter(profile.swaps.values()),
            spells[profile.free_spells :],
        )
        if cost and not bought:
            raise Refused("Spells have a cost here, but no spell is bought.", field=SPELLS.id)
        for key in keys:
            for gear_id, count in wanted.items():
                if _move(game, seat, _held(game, seat, None, gear_id), count, key):
                    raise Refused(self.not_for_sale(game, profile, gear_id), field="gear")
            for spell in spells[: profile.free_spells]:
                give(game, seat, "name-spell", fighter=key, spell=spell)
            for index, spell in enumerate(bought):
                give(game, seat, "buy-spell", fighter=key, spell=spell, cost=0 if index else cost)

    @staticmethod
    def not_for_sale(game: Game, profile: Profile, gear_id: str) -> str:
        name = game.book.gear[gear_id].name
        if gear_id in profile.gear:
            return (
                f"{profile.name} comes with {name}, and a new gang cannot buy more. Gear lists only extras."
            )
        return f"A new gang cannot buy {name}: gear waits for a visit to the Trade Center."

    def lines(self, game: Game, seat: int) -> list[RosterLine]:
        return [self.line(game, fighter) for fighter in living(game, seat)]

    @staticmethod
    def line(game: Game, fighter: Fighter) -> RosterLine:
        profiles = game.book.factions[game.gang(fighter.seat).faction].profiles
        profile = next((each for each in profiles if each.id == fighter.profile), None)
        kit, carried = Counter(profile.gear if profile else {}), Counter[str]()
        for item in gear.carried(game, fighter):
            carried[item.gear] += item.count
        issued = {item.gear for item in gear.items(game, fighter.seat) if item.issued_to == fighter.key}
        swaps = {own: other for own, other in (profile.swaps if profile else {}).items() if other in issued}
        kit = Counter({swaps.get(gear_id, gear_id): count for gear_id, count in kit.items()})
        more: dict[str, Listed | int | None] = {
            LEADER.id: game.gang(fighter.seat).leader == fighter.key,
            WITHOUT.id: _picks(game, kit - carried),
            SPELLS.id: cells.picks(fighter.spells[len(profile.spells) if profile else 0 :]),
            SPELLS_COST.id: fighter.spells_paid,
        }
        return RosterLine(
            name=fighter.name,
            profile=fighter.title,
            count="1",
            gear=_picks(game, carried - kit + Counter(swaps.values())),
            cost=str(fighter.cost + (fighter.spells_paid or 0)),
            more=filled(more),
        )
