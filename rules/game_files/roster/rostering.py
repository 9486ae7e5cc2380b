"""Gangs as roster lines, and back. A row of models that come in groups is one; any other is repeated."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rules.core.errors import Refused
from rules.core.values import replace
from rules.game_files.band import Band, Held, Member, band_of
from rules.game_files.book import Book, Game
from rules.game_files.display import cards, reference
from rules.game_files.format.catalogue import Ware
from rules.game_files.roster import building, fighters, prices
from rules.game_files.scope import Focus, Scope
from rules.kit.features.rosters import Faction, Layout, Listed, Quote, Roster, Rostering, RosterLine
from rules.kit.rosters import cells
from rules.kit.rosters.giving import give, needs_founding, rename

STORES = ""


def _picks(held: Iterable[Held], more: Iterable[str] = ()) -> Listed:
    counts = Counter[str]()
    for _, number, item in held:
        if item and not item.fixed:
            counts[item.name] += number
    return cells.picks(counts + Counter(more))


class Rosters(Rostering):
    layout = Layout()
    pays = True
    builder: tuple[str, ...] = (
        *("rename-gang", "recruit", "rename-fighter", "dismiss", "reinforce"),
        *("equip", "choose-abilities", "sell-item", "move-gear"),
    )

    def __init__(self, book: Book) -> None:
        self.currency = book.currencies[0]

    def factions(self, game: Game) -> Sequence[Faction]:
        return [
            Faction(
                id,
                cards.faction_name(game.book, id),
                {name: cost for _, name, cost in reference.hirable(game.book, id)},
            )
            for id in game.book.file.factions
        ]

    def limit(self, game: Game, seat: int) -> int | None:
        gang = game.peek_gang(seat)
        faction = gang.faction if gang else next(iter(game.book.file.factions))
        return building.starting_funds(game, seat, faction)[self.currency.id]

    def set_limit(self, game: Game, seat: int, limit: int) -> None:
        game.put(replace(game.seat(seat), budget=limit))

    def begin(self, game: Game, seat: int, roster: Roster) -> None:
        if not needs_founding(game, seat) and roster.faction != game.gang(seat).faction:
            give(game, seat, "disband")
        if needs_founding(game, seat):
            give(game, seat, "found-gang", name=roster.name, faction=roster.faction)
            return
        rename(game, seat, roster.name)
        for member in band_of(game, seat).active:
            for _ in range(member.fighter.models):
                give(game, seat, "dismiss", fighter=member.fighter.key)
        for item in band_of(game, seat).stores:
            for _ in range(item.count):
                give(game, seat, "sell-item", item=item.key)

    @staticmethod
    def known_profiles(game: Game, band: Band) -> dict[str, str]:
        profiles = dict(band.book.profiles_of(band.gang.faction))
        stores = game.ruleset.words["stores"].capitalize()
        return {stores: STORES} | cells.by_name(profiles, lambda id: _names(band.book, id))

    def read(self, game: Game, band: Band, line: RosterLine) -> tuple[str, list[Ware], list[Ware]]:
        """Its profile, the gear that is bought, and the abilities that are chosen."""
        book = band.book
        if not (typed := line.profile or line.name):
            raise Refused("A line needs a profile.", field="profile")
        what = f"a profile of {cards.faction_name(book, band.gang.faction)}"
        profile = cells.find(typed, self.known_profiles(game, band), what, "profile")
        wares = (each for each in book.wares.values() if each.shelf != "holdings")
        known = cells.by_name(wares, lambda each: (each.id, each.name))
        listed = [
            ware for ware, count in cells.listed(line.gear, known, "in this game") for _ in range(count)
        ]
        for id in book.profiles[profile].has if profile else ():  # a file may list what comes free
            if book.wares[id] in listed and not book.wares[id].price:
                listed.remove(book.wares[id])
        return (
            profile,
            [each for each in listed if each.shelf == "gear"],
            [each for each in listed if each.shelf != "gear"],
        )

    def quote(self, game: Game, seat: int, line: RosterLine) -> Quote:
        band, count = band_of(game, seat), cells.count(line)
        profile, gear, abilities = self.read(game, band, line)
        recruit = fighters.recruit_of(band, profile) if profile else None
        scope = Scope(game, Focus(band, recruit))
        if recruit is None:
            return Quote(
                sum(prices.price_of(scope, each.id, "gear").price for each in (*gear, *abilities)), 0
            )
        recruit = prices.with_choices(scope, recruit, [each.id for each in abilities], "gear")
        bought = sum(prices.price_of(scope.on(recruit), each.id, "gear").price for each in gear)
        return Quote(
            (building.hiring_price(game, band, recruit) + recruit.fighter.extras + bought) * count, count
        )

    def hire(self, game: Game, seat: int, line: RosterLine) -> list[int]:
        book, count, name = game.book, cells.count(line), line.name if line.profile else ""
        profile, gear, abilities = self.read(game, band_of(game, seat), line)
        if not profile:
            if gear:
                give(game, seat, "buy", basket=Counter(each.id for each in gear))
            return []
        grouped, keys = book.group_size(book.profiles[profile], book.profiles[profile].rank) > 1, []
        for number, models in enumerate([count] if grouped else [1] * count, 1):
            numbered = f"{name[:36]} {number}" if name and number > 1 else name
            give(game, seat, "recruit", profile=profile, name=numbered, models=models)
            keys.append(key := max(band_of(game, seat).members))
            if abilities:
                give(game, seat, "choose-abilities", fighter=key, abilities=[each.id for each in abilities])
            if gear:
                give(game, seat, "equip", fighter=key, gear=[each.id for each in gear])
        return keys

    def line(self, member: Member) -> RosterLine:
        fighter = member.fighter
        return RosterLine(
            name=fighter.name,
            profile=fighter.title,
            count=str(fighter.models),
            gear=_picks(member.gear, (each.name for each in fighter.modifiers if each.key in fighter.chosen)),
            cost=str(cards.worth(member) // fighter.models),
        )

    def lines(self, game: Game, seat: int) -> list[RosterLine]:
        band = band_of(game, seat)
        lines = list(map(self.line, band.living))
        if band.stores:
            cost, name = sum(item.paid * item.count for item in band.stores), game.ruleset.words["stores"]
            lines.append(RosterLine(profile=name.capitalize(), gear=_picks(band.held), cost=str(cost)))
        return lines


def _names(book: Book, profile: str) -> list[str]:
    return [profile, *filter(None, [book.profiles[profile].plural]), book.names[profile]]
