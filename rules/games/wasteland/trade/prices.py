"""What a basket costs at one counter today."""

from collections.abc import Iterable, Mapping

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field, refusal
from rules.core.values import Value
from rules.games.wasteland import treasury
from rules.games.wasteland.book.contents import Book
from rules.games.wasteland.book.schema import Gear, Shop
from rules.games.wasteland.book.trade_schema import Terms
from rules.games.wasteland.display.profiles import gear_text
from rules.games.wasteland.game import Game
from rules.games.wasteland.trade.visits import ARMORY, SITES
from rules.kit import gear, money
from rules.kit.features.town import Ware
from rules.kit.house_rules import marks

A_QUARTER, MOST_OF_ONE = 25, 99
HEADINGS = {
    "gun": "Guns",
    "ammo": "Ammunition",
    "grenade": "Grenades and mines",
    "melee": "Melee weapons",
    "item": "Items",
    "drug": "Drugs",
}
FOR_OUR_GUNS = "Ammunition for your guns"


def counts(basket: Mapping[str, int], most: int = MOST_OF_ONE) -> dict[str, int]:
    wanted = {key: count for key, count in sorted(basket.items()) if count}
    if not wanted:
        raise Refused("The basket is empty.", field="basket")
    for key, count in wanted.items():
        if not 0 < count <= most:
            raise Refused(f"A count runs from 0 to {most:,}.", field=f"basket.{key}")
    return wanted


def fields(wares: Iterable[Ware]) -> tuple[Field, ...]:
    return tuple(
        Field(
            ware.field, ware.name, "number", (), 0, 0, ware.most, ware.price, optional=True, price=ware.price
        )
        for ware in wares
        if not ware.refusal
    )


def stockists(book: Book, gear_id: str) -> list[Shop]:
    """The sites that list it, cheapest first."""
    shops = [book.shops[site] for site in SITES if gear_id in book.shops[site].prices]
    return sorted(shops, key=lambda shop: shop.prices[gear_id])


def is_heavy_gun(entry: Gear) -> bool:
    return entry.kind == "gun" and entry.heavy


class Counter(Value, frozen=True):
    """A price list with today's terms. `markup` is a percentage, and `shop` is whose list it is."""

    prices: Mapping[str, int]
    shop: str = ""
    markup: int = 0
    terms: tuple[Terms, ...] = ()

    def is_salvage(self, book: Book, gear_id: str) -> bool:
        if "salvage" not in self.terms:
            return False
        return is_heavy_gun(book.gear[gear_id]) or any(
            gun.special_ammo == gear_id for gun in book.gear.values()
        )

    def cost(self, book: Book, gear_id: str, count: int = 1, bargain: bool = False) -> int:
        """Percentages are added against the list price, and the line is rounded up."""
        quarters = ("dear" in self.terms) - ("cheap" in self.terms) + self.is_salvage(book, gear_id)
        percent = count * (100 + self.markup + quarters * A_QUARTER) - bargain * A_QUARTER
        return -(-self.prices[gear_id] * percent // 100)

    def require_on_sale(self, book: Book, gear_id: str, heavy_guns: int = 1) -> None:
        field = f"basket.{gear_id}"
        if gear_id not in self.prices:
            raise Refused("That is not on this price list.", field=field)
        if self.shop == ARMORY and is_heavy_gun(book.gear[gear_id]) and "salvage" not in self.terms:
            if "rare-find" not in self.terms:
                raise Refused(
                    "The Armory has heavy guns only after a Rare Find or a Salvage Sale.", field=field
                )
            if heavy_guns > 1:
                raise Refused("A Rare Find is a single heavy gun.", field=field)

    def bill(self, book: Book, basket: Mapping[str, int]) -> dict[str, tuple[int, int]]:
        """The count and the cost of each line."""
        wanted = counts(basket)
        heavy_guns = sum(
            count for key, count in wanted.items() if key in book.gear and is_heavy_gun(book.gear[key])
        )
        for key in wanted:
            self.require_on_sale(book, key, heavy_guns)
        bargain = max(wanted, key=lambda key: self.prices[key]) if "one-bargain" in self.terms else ""
        return {key: (count, self.cost(book, key, count, key == bargain)) for key, count in wanted.items()}

    def price(self, book: Book, basket: Mapping[str, int]) -> int:
        return sum(cost for _, cost in self.bill(book, basket).values())

    def total(self, game: Game, seat: int, basket: Mapping[str, int]) -> int:
        """Refuses a basket that the gang cannot pay for."""
        total = self.price(game.book, basket)
        treasury.afford(game, seat, total, "The basket")
        return total

    def preview(self, game: Game, seat: int, basket: Mapping[str, int]) -> str:
        total = self.total(game, seat, basket)
        things = words.count(sum(basket.values()), "item")
        return f"{things} for {money.show(game, total)}, leaving {treasury.to_spend(game, seat) - total:,}."

    def wares(self, game: Game, seat: int) -> tuple[Ware, ...]:
        """Ammunition that the gang can use comes first."""
        book = game.book
        guns = [book.gear[item.gear] for item in gear.items(game, seat)]
        useful = {gun.ammo for gun in guns} | {gun.special_ammo for gun in guns}
        wares = []
        for entry in (book.gear[key] for key in self.prices):
            cost, shops = self.cost(book, entry.id), stockists(book, entry.id)
            rival = next(
                (shop for shop in shops if shop.id != self.shop and shop.prices[entry.id] < cost), None
            )
            wares.append(
                Ware(
                    field=f"basket.{entry.id}",
                    name=entry.name + " (faulty)" * self.is_salvage(book, entry.id),
                    price=money.show(game, cost) + marks.on_price(game.ruleset, f"{self.shop}/{entry.id}"),
                    heading=FOR_OUR_GUNS if entry.id in useful else HEADINGS[entry.kind],
                    text=gear_text(entry),
                    hint=f"{rival.name} lists it at {rival.prices[entry.id]:,}." if rival else "",
                    most=MOST_OF_ONE,
                    refusal=refusal(self.require_on_sale, book, entry.id),
                )
            )
        order = [FOR_OUR_GUNS, *HEADINGS.values()]
        return tuple(sorted(wares, key=lambda ware: order.index(ware.heading)))
