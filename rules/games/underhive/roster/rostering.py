"""Gangs as roster lines, and back. What nobody carries is on a line whose profile is Stash."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rules.core.errors import Refused
from rules.core.values import replace
from rules.games.underhive.book.currencies import POINTS
from rules.games.underhive.book.schema import Gear, Rank
from rules.games.underhive.game import Game
from rules.games.underhive.records import Fighter, Item
from rules.games.underhive.roster import arms, building, shop
from rules.games.underhive.roster.holdings import carried, items, members, type_of
from rules.games.underhive.turn import territories
from rules.kit import roster as gangs
from rules.kit.features.rosters import Faction, Layout, Listed, Quote, Roster, Rostering, RosterLine
from rules.kit.rosters import cells
from rules.kit.rosters.giving import give, needs_founding, recruit, rename

STASH = "Stash"


def _rank(game: Game, line: RosterLine) -> Rank | None:
    if not (typed := line.profile or line.name):
        raise Refused(f"A line needs a profile: a rank, or {STASH}.", field="profile")
    known: dict[str, Rank | str] = {rank.name: rank for rank in game.book.ranks.values()}
    rank = cells.find(typed, known | {STASH: STASH}, "a rank", "profile")
    return rank if isinstance(rank, Rank) else None


def _gear(game: Game, line: RosterLine) -> list[Gear]:
    known = cells.by_name(game.book.gear.values(), lambda entry: (entry.id, *entry.aliases, entry.name))
    return [
        entry for entry, count in cells.listed(line.gear, known, "on the weapon list") for _ in range(count)
    ]


def _picks(held: Iterable[Item]) -> Listed:
    counts: Counter[str] = Counter()
    for item in held:
        counts[item.name] += item.count
    return cells.picks(counts)


def _decimal(quarters: int) -> str:
    return f"{quarters / POINTS.parts:g}"


class Gangs(Rostering):
    layout = Layout(territories=True)
    currency = POINTS
    pays = True
    builder: tuple[str, ...] = (
        *("rename-gang", "change-territory", "recruit", "rename-fighter", "dismiss"),
        *("buy-gear", "return-gear", "move-gear"),
    )

    def factions(self, game: Game) -> Sequence[Faction]:
        ranks = game.book.ranks.values()
        return [
            Faction(kind.id, kind.name, {rank.name: rank.fame for rank in ranks if kind.fields(rank)})
            for kind in game.book.types.values()
        ]

    def limit(self, game: Game, seat: int) -> int | None:
        return building.starting_points(game, seat)

    def set_limit(self, game: Game, seat: int, limit: int) -> None:
        game.put(replace(game.seat(seat), starting_points=limit))

    def begin(self, game: Game, seat: int, roster: Roster) -> None:
        """A territory that is taken is no reason to turn a roster away: the gang gets another."""
        if not needs_founding(game, seat) and roster.faction != game.gang(seat).faction:
            give(game, seat, "disband")
        if needs_founding(game, seat):
            territory = self.free_territory(game, roster)
            give(game, seat, "found-gang", name=roster.name, faction=roster.faction, territory=territory)
            return
        rename(game, seat, roster.name)
        for member in members(game, seat):
            give(game, seat, "dismiss", fighter=member.key)
        for item in items(game, seat):
            for _ in range(item.count):
                give(game, seat, "return-gear", item=item.key)
        if (territory := self.free_territory(game, roster)) and not type_of(game, seat).outsider:
            give(game, seat, "change-territory", territory=territory)

    @staticmethod
    def free_territory(game: Game, roster: Roster) -> str:
        free = cells.by_name(territories.free_options(game), lambda option: (option.value, option.label))
        option = cells.match(roster.territory, free)
        return option.value if option else ""

    def quote(self, game: Game, seat: int, line: RosterLine) -> Quote:
        rank, count = _rank(game, line), cells.count(line)
        gear = sum(shop.price(game, seat, entry) for entry in _gear(game, line))
        if rank is None and count > 1:
            raise Refused("A gang has one stash. Write “Fuel ×3” for several of a thing.", field="count")
        return Quote((rank.fame + gear) * count, count) if rank else Quote(gear, 0)

    def hire(self, game: Game, seat: int, line: RosterLine) -> list[int]:
        rank, name = _rank(game, line), line.name if line.profile else ""
        keys = recruit(game, seat, rank.id, name, cells.count(line)) if rank else []
        holders: Sequence[int | None] = keys if rank else [None]
        for key in holders:
            for entry in _gear(game, line):
                if entry.id != arms.FUEL:
                    give(game, seat, "buy-gear", gear=entry.id, fighter=key)
        return keys

    def finish(self, game: Game, seat: int, line: RosterLine, keys: list[int]) -> None:
        """Fuel comes last, or a Molotov would be made from it."""
        for entry in _gear(game, line) * cells.count(line):
            if entry.id == arms.FUEL:
                give(game, seat, "buy-gear", gear=entry.id)

    def lines(self, game: Game, seat: int) -> list[RosterLine]:
        lines = [
            RosterLine(
                name=fighter.name,
                profile=fighter.title,
                count="1",
                gear=_picks(held),
                cost=_decimal(fighter.cost + sum(item.paid * item.count for item in held)),
            )
            for fighter in gangs.living(game, seat, Fighter)
            for held in [carried(game, fighter)]
        ]
        if stash := [item for item in items(game, seat) if item.holder is None]:
            cost = _decimal(sum(item.paid * item.count for item in stash))
            lines.append(RosterLine(profile=STASH, gear=_picks(stash), cost=cost))
        return lines

    def roster(self, game: Game, seat: int) -> Roster:
        held = [territories.name(game, block) for block in territories.held(game, seat)]
        return replace(super().roster(game, seat), territory=held[0] if held else "")
