"""Buying a basket in town. Everything is delivered to the stores."""

from collections.abc import Iterator, Mapping

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Offer, refusal
from rules.games.wasteland.game import Game
from rules.games.wasteland.records import Visit
from rules.games.wasteland.roster import equipment
from rules.games.wasteland.trade import prices, visits
from rules.games.wasteland.trade.prices import Counter
from rules.games.wasteland.trade.visits import VisitCommand
from rules.kit import money
from rules.kit.features.town import Ware

CAN_BE_SHODDY = ("gun", "melee", "grenade", "ammo")


def deliver(
    game: Game, seat: int, counter: Counter, basket: Mapping[str, int], deed: str, buyer: str = ""
) -> None:
    """`deed` opens the line in the log. `buyer` is the fighter that a guarantee would cover."""
    book = game.book
    bill = counter.bill(book, basket)
    bought = words.listing(words.times(book.gear[key].name, count) for key, (count, _) in bill.items())
    money.pay(game, seat, counter.price(book, basket), f"{deed} {bought}.")
    suspects = [key for key in bill if book.gear[key].kind in CAN_BE_SHODDY]
    dud = game.pick(suspects) if suspects and "shoddy" in counter.terms else ""
    for key, (count, cost) in bill.items():
        faulty = count if counter.is_salvage(book, key) else int(key == dud)
        guarantee = buyer if "guarantee" in counter.terms else ""
        for shoddy, how_many in ((False, count - faulty), (True, faulty)):
            if how_many:
                equipment.give(
                    game, seat, key, how_many, paid=cost // count, shoddy=shoddy, guarantee=guarantee
                )
        if faulty:
            game.say(f"Shoddy: {words.times(book.gear[key].name, faulty)}.", seat, tone="bad")


def require_custom(game: Game, visit: Visit) -> None:
    if "sold" in visit.done:
        raise Refused("Selling takes a fighter's whole visit, so this one cannot buy.")
    if visit.site == visits.BLACK_MARKET and (fighter := visits.visitor(game, visit)).has("body-seller"):
        raise Refused(f"Nobody at the Black Market will sell to {fighter.name}, a known body seller.")


class Buy(VisitCommand, frozen=True):
    """`basket` counts gear by its id."""

    label = "Buy"
    sites = (visits.ARMORY, visits.BLACK_MARKET, visits.BAZAAR, visits.LAB)

    basket: dict[str, int] = {}

    @staticmethod
    def counter(game: Game, visit: Visit) -> Counter:
        return Counter(game.book.shops[visit.site].prices, visit.site, terms=visit.terms)

    @classmethod
    def wares(cls, game: Game, visit: Visit) -> tuple[Ware, ...]:
        return (
            () if refusal(require_custom, game, visit) else cls.counter(game, visit).wares(game, visit.seat)
        )

    @classmethod
    def offers_at(cls, game: Game, visit: Visit) -> Iterator[Offer]:
        if wares := cls.wares(game, visit):
            bargain = {"Bargain": "A quarter off the dearest item"} if "one-bargain" in visit.terms else {}
            yield cls.offer(detail=f"At {visit.name}.", fields=prices.fields(wares), rests_on=bargain)

    def preview(self, game: Game, seat: int) -> str:
        self.check(game, seat)
        return self.counter(game, visits.find(game, seat, self.visit)).preview(game, seat, self.basket)

    def check_at(self, game: Game, visit: Visit) -> None:
        require_custom(game, visit)
        self.counter(game, visit).total(game, visit.seat, self.basket)

    def check_forced(self, game: Game, visit: Visit) -> None:
        """For a purchase that nobody chose, which goes by the treasury that everyone sees."""
        if visit.site not in self.sites:
            raise Refused("Nothing is sold there.")
        require_custom(game, visit)
        money.afford(game, visit.seat, self.counter(game, visit).price(game.book, self.basket), "The basket")

    def apply_at(self, game: Game, visit: Visit) -> None:
        fighter, gear = visits.visitor(game, visit), game.book.gear
        deliver(
            game, visit.seat, self.counter(game, visit), self.basket, f"{fighter.name} buys", str(fighter.ref)
        )
        found_it = any(prices.is_heavy_gun(gear[key]) for key in prices.counts(self.basket))
        spent = {"one-bargain", "rare-find"} if found_it else {"one-bargain"}
        # With Shoddy Equipment there is one basket, or a bullet bought first would take the fault.
        terms = tuple(each for each in visit.terms if each not in spent)
        visits.change(game, visit.seat, visit.key, terms=terms, over="shoddy" in terms)
        visits.mark(game, visit.seat, visit.key, "bought")
