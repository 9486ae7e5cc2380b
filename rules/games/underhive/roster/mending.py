"""What else goes with removing or restoring a member: the Leader's place, and the limits on each rank."""

from typing import Literal, cast

from rules.core import records, words
from rules.core.errors import Refused
from rules.core.offers import refusal
from rules.core.records import gang_scope
from rules.core.values import replace
from rules.games.underhive.book.schema import GANGER, LEADER, Rank
from rules.games.underhive.game import Game
from rules.games.underhive.post_game.promotion import ReplaceLeader
from rules.games.underhive.records import Fighter, Item
from rules.games.underhive.roster import arms, building, hired_guns, ranks
from rules.games.underhive.roster.holdings import carried, leader
from rules.kit import departures, gear, money, roster
from rules.kit.mending import Mender, gang_called, named_in_fate


def require_fit_to_start(game: Game, seat: int) -> None:
    if game.gang(seat).status == "ready" and (broken := building.problems(game, seat)):
        raise Refused(f"{broken[0]} Have the player reopen the roster instead.")


def change_rank(game: Game, member: Fighter, rank: Rank) -> None:
    """Only a Leader has hits to lose for good."""
    hurts = [modifier.name for modifier in member.modifiers if modifier.changes]
    member = roster.unmodify(game, replace(member, succession=None), lambda modifier: bool(modifier.changes))
    without = f", and is rid of {words.listing(hurts)}" if hurts else ""
    game.say(f"{member.name} goes from {member.title} to {rank.name}{without}.", member.seat)
    ranks.assign(game, member, rank)


def _step_down(game: Game, successor: Fighter) -> None:
    """Back to what it was, for what that cost."""
    seat, way_up, book = successor.seat, successor.succession, game.book
    if way_up and not way_up.rank and not successor.fights:
        for item in carried(game, successor):
            gear.move(game, item, None)
        game.delete(successor)
        game.say(f"{successor.name}, who was recruited to lead, leaves any weapons and goes.", seat)
    else:
        former = book.ranks[way_up.rank if way_up and way_up.rank else GANGER]
        rank = book.ranks[GANGER] if refusal(ranks.require_vacancy, game, seat, former) else former
        change_rank(game, replace(successor, promoted=bool(way_up and way_up.promoted)), rank)
        if way_up and way_up.stowed:
            arms.take_back(game, departures.latest(game, successor), way_up.stowed)
        if way_up and not way_up.rank:
            way_up = replace(way_up, price=max(way_up.price - rank.fame, 0))
    if way_up:
        why = f"{game.name(seat)} gets back {money.show(game, way_up.price, way_up.currency)} for that."
        money.earn(game, seat, way_up.price, why, way_up.currency)
    else:
        game.say(f"What {successor.name} cost as a Leader is not on record, and stays spent.", seat)


def _require_place(game: Game, fighter: Fighter) -> None:
    seat, book = fighter.seat, game.book
    if fighter.hired:
        hired_guns.require_place(game, seat, gun := book.hired_guns[fighter.profile])
        if hired_guns.claim(game, seat, gun):
            raise Refused(f"Every {gun.name} that the club has is hired out.")
    elif full := refusal(ranks.require_vacancy, game, seat, book.ranks[fighter.profile]):
        raise Refused(f"{full} Change the rank of one, or remove one, first.")


class UnderhiveMender(Mender[Fighter]):
    def remove(self, game: Game, fighter: Fighter, status: Literal["dead", "retired"]) -> None:
        super().remove(game, fighter, status)
        require_fit_to_start(game, fighter.seat)
        if fighter.profile == LEADER and game.gang(fighter.seat).status == "active":
            game.say(f"{game.name(fighter.seat)} has to find a new Leader.", fighter.seat)
            game.enqueue(gang_scope(fighter.seat), ReplaceLeader(fighter.seat))

    def is_the_same(self, item: records.Item, stack: records.Item) -> bool:
        return (item.gear, cast(Item, item).serial) == (stack.gear, cast(Item, stack).serial)

    def restore(self, game: Game, fighter: Fighter) -> None:
        seat = fighter.seat
        successor = leader(game, seat) if fighter.profile == LEADER and not fighter.alive else None
        if not (fighter.alive or successor):
            _require_place(game, fighter)
        super().restore(game, fighter)
        if successor:
            _step_down(game, successor)
        if fighter.profile == LEADER and not fighter.alive:
            game.change_gang(seat, leader=fighter.key)
            game.say(f"{fighter.name} leads {game.name(seat)} again.", seat)
        arms.stow_forbidden(game, departures.latest(game, fighter))
        if not fighter.departure:
            captor = named_in_fate(game, fighter)
            rival = gang_called(game, captor) if captor else "a rival"
            game.say(f"Whatever {rival} took or was paid is not on record, and stays with it.", seat)
        if fighter.hired and fighter.fights:
            game.say(f"{fighter.name} has to be kept on or let go.", seat)
            game.enqueue(gang_scope(seat), hired_guns.KeepHiredGun(seat, fighter.key))
        elif fighter.fights:
            game.say("No wounded roll is made.", seat)
