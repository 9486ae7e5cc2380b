"""A veteran of the last season comes back in its rank, with its wounds. Skills belong to a gang, and stay."""

from collections.abc import Sequence

from rules.core.records import Item
from rules.core.values import replace
from rules.games.underhive.book.currencies import POINTS
from rules.games.underhive.game import Game
from rules.games.underhive.records import Fighter
from rules.games.underhive.roster import building, ranks
from rules.kit import money, veterans


def _price(game: Game, seat: int, old: Fighter) -> str:
    building.Recruit(old.profile).check(game, seat)
    return POINTS.show(game.book.ranks[old.profile].fame)


def _rehire(game: Game, seat: int, old: Fighter, items: Sequence[Item]) -> Fighter:
    recruit = ranks.enlist(game, seat, game.book.ranks[old.profile])
    wounds = veterans.lasting_modifiers(game, seat, old)
    modifiers = tuple(each for each in wounds if each.id != ranks.RESTING)
    back = game.put(replace(recruit, name=old.name, notes=old.notes, modifiers=modifiers))
    money.pay(game, seat, back.cost, veterans.in_words(game, seat, back), POINTS.id)
    return back


REHIRING = veterans.Rehiring(_price, _rehire, lambda game, fighter: not fighter.hired)
