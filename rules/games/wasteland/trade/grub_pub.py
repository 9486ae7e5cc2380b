"""Little Willy's Grub Pub: gambling, and taking a room."""

from collections.abc import Iterator

from rules.core.dice import D6
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option, refusal
from rules.core.prompts import Prompt, Reply, RollPrompt
from rules.core.records import gang_scope
from rules.core.values import replace
from rules.engine.inputs import Steps
from rules.games.wasteland import treasury
from rules.games.wasteland.game import Game
from rules.games.wasteland.records import Visit
from rules.games.wasteland.trade import events, visits
from rules.games.wasteland.trade.visits import VisitCommand, VisitStep
from rules.kit import money

ROOM, USUAL_STAKE = 150, 50


def winnings(stake: int, ours: tuple[int, int], house: tuple[int, int]) -> int:
    if house[0] == house[1]:
        return -stake
    if ours[0] == ours[1]:
        return 2 * stake
    return stake if sum(ours) > sum(house) else -stake


class Gamble(VisitCommand, frozen=True):
    label = "Gamble"
    sites = (visits.GRUB_PUB,)

    stake: int

    @classmethod
    def offers_at(cls, game: Game, visit: Visit) -> Iterator[Offer]:
        funds = treasury.to_spend(game, visit.seat)
        yield cls.offer(
            detail="2d6 against the house. Its doubles win, then yours pay twice. Each bet risks an event.",
            refusal=refusal(cls(visit.key, 1).check_at, game, visit),
            fields=(Field("stake", "Stake", "number", value=min(USUAL_STAKE, funds), low=1, high=funds),),
        )

    def check_at(self, game: Game, visit: Visit) -> None:
        if (fighter := visits.visitor(game, visit)).has("card-cheat"):
            raise Refused(f"Nobody will play with {fighter.name}, who is accused of cheating.")
        if "event" in visit.done:
            raise Refused("After an event there is no more gambling tonight.")
        if self.stake < 1:
            raise Refused("A stake is at least 1.", field="stake")
        treasury.afford(game, visit.seat, self.stake, "That stake")

    def apply_at(self, game: Game, visit: Visit) -> None:
        where = visit.seat, visit.fighter, visit.key
        visits.mark(game, visit.seat, visit.key, "gambled")
        money.pay(game, visit.seat, self.stake, f"{visits.visitor(game, visit).name} puts down a stake.")
        game.enqueue(gang_scope(visit.seat), Throw(*where, self.stake), events.RollForTrouble(*where))


class Throw(VisitStep, frozen=True):
    """One die at a time, since doubles matter."""

    stake: int
    first: int = 0

    def ask(self, game: Game) -> Prompt:
        title = f"{self.subject(game).name} throws the {'second' if self.first else 'first'} die"
        detail = (
            f"The first shows {self.first}."
            if self.first
            else f"{money.show(game, self.stake)} are on the table."
        )
        return RollPrompt(seat=self.seat, title=title, detail=detail, ruling="gambling", dice=D6)

    def act(self, game: Game, reply: Reply) -> Steps:
        name = self.subject(game).name
        if not self.first:
            game.say(f"{name} throws a {reply.number}.", self.seat)
            return [replace(self, first=reply.number)]
        house = game.roll(D6), game.roll(D6)
        won = winnings(self.stake, (self.first, reply.number), house)
        result = f"wins {won:,}" if won > 0 else "loses"
        why = f"With {self.first} and {reply.number} against {house[0]} and {house[1]}, {name} {result}."
        money.earn(game, self.seat, self.stake + won, why)
        return None


class RentRoom(VisitCommand, frozen=True):
    label = "Take a room, and see a second site"
    sites = (visits.GRUB_PUB,)

    site: str

    @staticmethod
    def price(visit: Visit) -> int:
        return 0 if "free-room" in visit.terms else ROOM

    @classmethod
    def require_vacancy(cls, game: Game, visit: Visit) -> None:
        if "lodged" in visit.done:
            raise Refused("A room allows one more site, and this fighter has had it.")
        if "gambled" in visit.done and cls.price(visit):
            raise Refused("A room has to be rented before any gambling.")
        treasury.afford(game, visit.seat, cls.price(visit), "A room")

    @classmethod
    def offers_at(cls, game: Game, visit: Visit) -> Iterator[Offer]:
        fighter = visits.visitor(game, visit)
        options = tuple(
            Option(
                site,
                game.book.shops[site].name,
                events.odds_of_trouble(events.needed(game, fighter, site)),
                refusal=refusal(visits.require_welcome, game, fighter, site),
            )
            for site in visits.SITES
            if site != visit.site
        )
        yield cls.offer(
            price=money.show(game, cls.price(visit)),
            refusal=refusal(cls.require_vacancy, game, visit),
            fields=(Field("site", "Second site", "choice", options),),
        )

    def check_at(self, game: Game, visit: Visit) -> None:
        self.require_vacancy(game, visit)
        if self.site not in visits.SITES or self.site == visit.site:
            raise Refused("Pick one of the other five sites.", field="site")
        visits.require_welcome(game, visits.visitor(game, visit), self.site)

    def apply_at(self, game: Game, visit: Visit) -> None:
        fighter = visits.visitor(game, visit)
        visits.mark(game, visit.seat, visit.key, "lodged")
        second = visits.go_to_town(game, fighter, self.site)
        money.pay(
            game, visit.seat, self.price(visit), f"{fighter.name} takes a room, and goes on to {second.name}."
        )
        game.enqueue(gang_scope(visit.seat), *events.arrive(game, second))
