"""The four ranks: their limits, joining as one, and a member's figures."""

from collections import Counter

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Option
from rules.core.values import replace
from rules.games.underhive.book.schema import GANGER, JUVE, LEADER, Rank
from rules.games.underhive.display import profiles
from rules.games.underhive.game import Game
from rules.games.underhive.records import Fighter
from rules.games.underhive.roster import arms
from rules.games.underhive.roster.holdings import leader, type_of
from rules.kit import roster
from rules.kit.house_rules import marks

JUVE_LIMIT = "A gang may have one Juve for each Ganger."
RESTING = "out-of-it"


def strength(game: Game, seat: int) -> Counter[str]:
    """How many there are of each rank. Prisoners keep their places."""
    return Counter(fighter.profile for fighter in roster.living(game, seat, Fighter))


def require_vacancy(game: Game, seat: int, rank: Rank) -> None:
    kind = type_of(game, seat)
    if not kind.fields(rank):
        raise Refused(f"A {kind.name} gang has no {rank.plural}.", field="profile")
    if rank.most is not None and strength(game, seat)[rank.id] >= rank.most:
        raise Refused(f"A gang may have {words.count(rank.most, rank.name, rank.plural)}.", field="profile")


def require_minders(game: Game, seat: int, *, juves: int = 0, gangers: int = 0) -> None:
    """Refuse a change in these numbers that would leave more Juves than Gangers."""
    now = strength(game, seat)
    if now[JUVE] + juves > now[GANGER] + gangers:
        raise Refused(JUVE_LIMIT, field="profile")


def on_offer(game: Game, seat: int) -> list[Rank]:
    """Highest first."""
    return [rank for rank in reversed(game.book.ranks.values()) if type_of(game, seat).fields(rank)]


def option(game: Game, seat: int, rank: Rank, price: str, refusal: str = "") -> Option:
    kind = type_of(game, seat)
    weapons = f"{words.listing(kind.weapons(rank)).capitalize()} weapons."
    price += marks.on_price(game.ruleset, f"ranks/{rank.id}")
    return Option(rank.id, rank.name, weapons, price, refusal, stats=profiles.stat_line(kind.stats(rank)))


def new_name(game: Game, seat: int, typed: str = "") -> str:
    """The name that the player typed, or else one that the gang has not had."""
    if typed.strip():
        return words.typed(typed, "name", longest=40)
    names = game.book.names.members
    taken = {fighter.name for fighter in roster.everyone(game, seat, Fighter)}
    # Each gang strides through the list from its own start, so that names do not run alphabetically.
    stride = (names[(seat * 29 + step * 17) % len(names)] for step in range(len(names)))
    return next(
        (name for name in stride if name not in taken), f"{names[len(taken) % len(names)]} {len(taken)}"
    )


def enlist(game: Game, seat: int, rank: Rank, name: str = "") -> Fighter:
    """Paying is up to the caller."""
    name, key, gang = new_name(game, seat, name), game.next_key(seat), game.seat(seat).gang
    return assign(game, Fighter(seat=seat, key=key, gang=gang, name=name, profile="", title="", cost=0), rank)


def assign(game: Game, member: Fighter, rank: Rank) -> Fighter:
    stats = type_of(game, member.seat).stats(rank)
    member = game.put(replace(member, profile=rank.id, title=rank.name, cost=rank.fame, stats=stats))
    if rank.id == LEADER:
        game.change_gang(member.seat, leader=member.key)
    elif game.gang(member.seat).leader == member.key:
        other = leader(game, member.seat)
        game.change_gang(member.seat, leader=other.key if other else None)
    arms.stow_forbidden(game, member)
    return member


def hits(fighter: Fighter, *, rested: bool = False) -> int:
    """The hits that it starts a fight with; if `rested`, its normal number."""
    changes = (each.changes.get("hits", 0) for each in fighter.modifiers if each.lasting or not rested)
    return int(fighter.stats["hits"]) + sum(changes)


def fit(game: Game, seat: int) -> list[Fighter]:
    """Those who can be fielded, highest rank first, and hired guns last."""
    able = (fighter for fighter in roster.active(game, seat, Fighter) if not fighter.has(RESTING))
    return sorted(able, key=precedence)


def precedence(fighter: Fighter) -> tuple[bool, int]:
    return fighter.hired, -fighter.cost
