"""A veteran keeps its abilities and the counters that it shows, and gets a recruit's kit."""

from collections.abc import Iterator, Sequence

from rules.core.errors import Refused
from rules.core.records import Item
from rules.core.values import replace
from rules.game_files.band import Member, band_of
from rules.game_files.book import Book, Game
from rules.game_files.format.document import MISSES
from rules.game_files.records import Fighter
from rules.game_files.roster import building, fighters, limits
from rules.kit import gear, money, veterans

NO_RECRUIT = -1  # for `joined`


def _is_typed(book: Book, fighter: Fighter) -> bool:
    return book.file.typed is not None and fighter.profile == book.file.typed.profile


def _belongs(game: Game, fighter: Fighter) -> bool:
    return _is_typed(game.book, fighter) or game.book.profiles[fighter.profile].cost is not None


def _typed_gear(game: Game, fighter: Fighter) -> Iterator[Item]:
    """It is in the fighter's own cost."""
    typed = game.book.file.typed
    return (item for item in gear.carried(game, fighter) if typed and item.gear == typed.gear)


def _planned(game: Game, seat: int, old: Fighter) -> tuple[Member, int]:
    """As it would come back, and what has to be paid."""
    band, book = band_of(game, seat), game.book
    if old.profile not in book.file.profiles:
        raise Refused(f"The game has no {old.title} now.")
    recruit = fighters.recruit_of(band, old.profile, old.models)
    if book.file.typed and _is_typed(book, old):
        cost, paid = old.cost, old.cost * book.file.typed.paid
    else:
        cost = paid = building.hiring_price(game, band, recruit)
        fighters.require_available(game, band, recruit)
    shown = {id for id, each in book.counters.items() if each.shown} - {MISSES}
    back = recruit.changed(
        replace(
            old,
            **{
                name: getattr(recruit.fighter, name) for name in ("seat", "key", "gang", "last", "split_from")
            },
            cost=cost,
            counters={id: figure for id, figure in old.counters.items() if id in shown},
            joined=NO_RECRUIT,
            victims=0,
            outings=0,
        )
    )
    limits.require_room(game, band, back)
    money.afford(game, seat, total := (paid + old.extras) * old.models, old.name)
    return back, total


def _rehire(game: Game, seat: int, old: Fighter, items: Sequence[Item]) -> Fighter:
    planned, total = _planned(game, seat, old)
    back = fighters.enlist(game, planned, cost=planned.fighter.cost)
    keys = {was.key: now.key for was, now in zip(old.modifiers, back.modifiers, strict=True)}
    modifiers = tuple(replace(each, source=veterans.EARLIER) for each in back.modifiers)
    chosen = tuple(keys[key] for key in old.chosen if key in keys)
    back = game.put(replace(back, name=old.name, modifiers=modifiers, chosen=chosen))
    for item in items:
        gear.place(game, replace(item, seat=seat, gang=back.gang, holder=back.key, paid=0))
    money.pay(game, seat, total, veterans.in_words(game, seat, back))
    return back


REHIRING = veterans.Rehiring(
    lambda game, seat, old: money.show(game, _planned(game, seat, old)[1]), _rehire, _belongs, _typed_gear
)
