"""A veteran is issued its profile's gear again, and pays again for spells that it bought."""

from collections.abc import Sequence

from rules.core.records import Item
from rules.core.values import replace
from rules.games.wasteland import treasury
from rules.games.wasteland.game import Game
from rules.games.wasteland.records import Fighter
from rules.games.wasteland.roster import recruiting
from rules.games.wasteland.trade import mercenaries
from rules.kit import money, veterans

KEPT = (
    *("stats", "advancement", "level", "threshold", "skills", "stars", "traits", "tags", "armour", "attacks"),
    *("spells", "unnamed_spells", "spells_paid", "dry_battles"),
)


def _price(game: Game, seat: int, old: Fighter) -> str:
    profile = recruiting.profile_of(game, seat, old.profile)
    recruiting.Recruit.require_means(game, seat, profile)
    treasury.afford(game, seat, cost := profile.cost + (old.spells_paid or 0), old.name)
    return money.show(game, cost)


def _rehire(game: Game, seat: int, old: Fighter, items: Sequence[Item]) -> Fighter:
    recruit = recruiting.enlist(game, seat, recruiting.profile_of(game, seat, old.profile))
    modifiers = veterans.lasting_modifiers(game, seat, old)
    kept = {name: getattr(old, name) for name in KEPT}
    back = game.put(replace(recruit, name=old.name, modifiers=modifiers, **kept))
    money.pay(game, seat, back.cost + (back.spells_paid or 0), veterans.in_words(game, seat, back))
    return back


REHIRING = veterans.Rehiring(_price, _rehire, lambda game, fighter: mercenaries.TAG not in fighter.tags)
