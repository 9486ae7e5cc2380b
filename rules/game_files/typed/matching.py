"""A roster line's gear against one profile. BattleScribe lists what comes with it too, and much else."""

from collections import Counter
from math import ceil
from typing import NamedTuple

from rules.core import words
from rules.core.errors import Refused
from rules.game_files.band import Band
from rules.game_files.book import Game
from rules.game_files.format.catalogue import Ware
from rules.game_files.roster import building, fighters, prices
from rules.game_files.scope import Focus, Scope
from rules.kit.features.rosters import Pick, RosterLine
from rules.kit.freeform.lines import MOST_COST
from rules.kit.rosters import cells


class Match(NamedTuple):
    """`surplus` is what the line's own cost shows to have been paid for all that is `unknown`."""

    profile: str
    gear: list[Ware]
    abilities: list[Ware]
    unknown: list[str]
    surplus: int


def _picks(line: RosterLine, known: dict[str, Ware]) -> list[Pick]:
    if not isinstance(line.gear, str):
        return list(line.gear)
    return [
        Pick(part) if cells.match(part, known) else cells.readings(part)[0] for part in cells.split(line.gear)
    ]


def _by_name(*wares: Ware) -> dict[str, Ware]:
    """A name counts for more than another thing's id."""
    return {each.id: each for each in wares} | {each.name: each for each in wares}


def match(game: Game, band: Band, profile: str, line: RosterLine) -> Match:
    recruit = fighters.recruit_of(band, profile)
    scope = Scope(game, Focus(band, recruit))
    for_sale = {ware.id: price for ware, price in prices.on_sale(scope) if ware.shelf == "gear"}
    on_offer = _by_name(*prices.choosable(scope), *(band.book.wares[id] for id in for_sale))
    kit = Counter(recruit.profile.has)
    in_kit = _by_name(*(band.book.wares[id] for id in kit))
    picks, stated = _picks(line, in_kit | on_offer), cells.number(line.cost)
    bought, again, unknown = list[Ware](), list[Ware](), list[Pick]()
    for pick in picks:
        if not 1 <= (count := pick.count) <= cells.MOST_OF_ONE:
            many = cells.quoted(f"{pick.name} ×{count}")
            raise Refused(f"{many}: a line can have from 1 to {cells.MOST_OF_ONE} of a thing.", field="gear")
        # An improvement whose price depends on the weapon has that in brackets.
        names = [f"{pick.name} ({other.name})" for other in picks if other is not pick and len(picks) < 50]
        fitted = next((on_offer[name] for name in names if name in on_offer), None)
        ware = fitted or cells.match(pick.name, on_offer)
        if had := cells.match(pick.name, in_kit):
            free = min(count, kit[had.id])
            kit[had.id], count = kit[had.id] - free, count - free
            again += [ware] * free if ware and for_sale.get(ware.id) else []
        if ware:
            bought += [ware] * count
        elif count:
            unknown.append(Pick(pick.name, count))
    if unknown and stated is None:  # with no cost to go by, it is likelier a slip than free
        cells.find(unknown[0].name, on_offer, f"on sale to {words.a(recruit.fighter.title)}", "gear")
    cost = building.hiring_price(game, band, recruit) + sum(for_sale.get(it.id, it.price) for it in bought)
    # A sheet lists what is bought on top, and BattleScribe everything. The line's cost tells which.
    if stated is None or stated == cost + sum(for_sale[each.id] for each in again):
        bought, cost = bought + again, cost + sum(for_sale[each.id] for each in again)
    return Match(
        profile,
        [each for each in bought if each.shelf == "gear"],
        [each for each in bought if each.shelf != "gear"],
        [words.times(each.name, each.count) for each in unknown],
        min(max(ceil(stated - cost), 0), MOST_COST) if unknown and stated else 0,
    )
