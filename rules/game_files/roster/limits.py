"""What a file's limits say of a roster as it is, or as a purchase would leave it."""

from collections.abc import Collection, Iterator

from rules.core import words
from rules.core.errors import Refused
from rules.game_files.band import Band, Held, Member
from rules.game_files.book import Game
from rules.game_files.format.document import Limit
from rules.game_files.scope import Focus, Scope

MOST_LINES = 60
ALWAYS = ("always",)
FOR_A_BATTLE = (*ALWAYS, "battle")
AT_FOUNDING = (*FOR_A_BATTLE, "founding")
IN_PLAY = (*FOR_A_BATTLE, "warning")


def _limits(band: Band, of: str, holding: Collection[str]) -> list[Limit]:
    return [limit for limit in band.book.file.limits if limit.of == of and limit.holds in holding]


def _broken(scope: Scope, limits: list[Limit]) -> Iterator[str]:
    return (
        scope.text(each.says) for each in limits if scope.holds(each.test) and not scope.holds(each.needs)
    )


def of_the_gang(game: Game, band: Band, holding: Collection[str] = ALWAYS) -> Iterator[str]:
    if len(band.living) > MOST_LINES:
        yield f"A roster can have {MOST_LINES} lines at most."
    yield from _broken(Scope(game, Focus(band)), _limits(band, "gang", holding))


def of_gear(scope: Scope, held: Held, holding: Collection[str] = ALWAYS) -> Iterator[str]:
    return _broken(scope.about(held), _limits(scope.band, "gear", holding))


def of_a_fighter(game: Game, band: Band, member: Member, holding: Collection[str] = ALWAYS) -> Iterator[str]:
    scope = Scope(game, Focus(band, member))
    for held in member.gear:
        if held.item and not held.item.fixed:
            yield from of_gear(scope, held, holding)
    yield from _broken(scope, _limits(band, "fighter", holding))


def problems(game: Game, band: Band, holding: tuple[str, ...]) -> list[str]:
    def find() -> list[str]:
        own = (why for member in band.active for why in of_a_fighter(game, band, member, holding))
        return list(dict.fromkeys([*of_the_gang(game, band, holding), *own]))

    return band.kept(game, holding, find, by_expressions=True)


def require_allowed(game: Game, before: Band, after: Band, member: Member | None = None) -> None:
    """A change may leave the gang as far past a limit as it was, but not the fighter whom it equips."""
    for why in of_a_fighter(game, after, member) if member else ():
        raise Refused(why)
    broken = list(of_the_gang(game, after))
    already = set(of_the_gang(game, before)) if broken else set()
    for why in broken:
        if why not in already:
            raise Refused(why)


def require_room(game: Game, band: Band, member: Member) -> None:
    """For a fighter that is new, or has more models than it had."""
    after, profile = band.having(member), member.fighter.profile
    most = member.profile.most or int(member.profile.leads)
    if most and sum(each.fighter.models for each in after.living if each.fighter.profile == profile) > most:
        what = words.count(most, band.book.names[profile], member.profile.plural)
        raise Refused(f"The {game.ruleset.words['gang']} can have {what} at most.")
    if member.fighter.models > (size := band.book.group_size(member.profile, member.fighter.rank)):
        raise Refused(f"A group has {size} models at most." if size > 1 else "They do not come in groups.")
    for why in of_the_gang(game, after):
        raise Refused(why)
