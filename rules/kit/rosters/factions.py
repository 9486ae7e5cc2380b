"""Which faction a roster is for, when it says so loosely or not at all."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.core import words
from rules.kit.features.rosters import Faction, Roster
from rules.kit.rosters import cells

LINES_WEIGHED = 100
MOST_NAMED = 4


class Choice(NamedTuple):
    """`doubt` is set when the choice is a guess that changes the price."""

    faction: str
    warning: str = ""
    doubt: str = ""


def named(typed: str, factions: Sequence[Faction]) -> Faction:
    known = cells.by_name(factions, lambda faction: (faction.id, faction.name))
    return cells.find(typed, known, "one of this game's factions", "faction")


def choose(roster: Roster, factions: Sequence[Faction]) -> Choice:
    if len(factions) < 2:
        return Choice(factions[0].id if factions else roster.faction)
    known = cells.by_name(factions, lambda faction: (faction.id, faction.name))
    if faction := cells.match(roster.faction, known):
        return Choice(faction.id)
    names = [line.profile or line.name for line in roster.lines[:LINES_WEIGHED]]
    profiles = {line.profile for line in roster.lines[:LINES_WEIGHED]}
    certain = [faction for faction in factions if any(cost is not None for cost in _costs(profiles, faction))]
    first, *rivals = best = _likeliest(names, certain or factions)
    unknown = ""
    if roster.faction:
        near = cells.nearest(roster.faction, (faction.name for faction in factions), 0.6)
        hint = f" (the nearest is “{near}”)" if near else ""
        unknown = f"{cells.quoted(roster.faction)} is not one of this game's factions{hint}. "
    if not rivals:
        return Choice(first.id, unknown and f"{unknown}The roster is read as {first.name}.")
    suited = [faction.name for faction in best]
    which = words.listing(suited) if len(suited) <= MOST_NAMED else f"{len(suited)} factions"
    if any(_costs(names, rival) != _costs(names, first) for rival in rivals):
        return Choice(
            first.id, doubt=f"{unknown}These profiles are in {which}, at different costs. Name the faction."
        )
    return Choice(
        first.id, f"{unknown}The profiles do not say which faction it is, so it is read as {first.name}."
    )


def _costs(names: Iterable[str], faction: Faction) -> list[int | None]:
    return [cells.match(name, faction.profiles) for name in names]


def _likeliest(names: list[str], factions: Sequence[Faction]) -> list[Faction]:
    """Those that know most of the names. A faction with no list of its own wins if none knows even half."""

    def score(faction: Faction) -> int:
        costs = _costs(names, faction)
        return sum(
            2 if cost is not None else bool(cells.nearest(name, faction.profiles, 0.8))
            for name, cost in zip(names, costs, strict=True)
        )

    scores = [score(faction) if faction.profiles else len(names) - 0.5 for faction in factions]
    return [faction for faction, each in zip(factions, scores, strict=True) if each == max(scores)]
