"""The Town screen, as pages show it."""

from collections.abc import Iterator

from rules.core.display import Table
from rules.core.log import Line
from rules.core.offers import Offer, refusal
from rules.core.values import replace
from rules.engine import run
from rules.games.wasteland import treasury
from rules.games.wasteland.book.schema import Shop
from rules.games.wasteland.game import Game
from rules.games.wasteland.records import Contract, Fighter, Visit
from rules.games.wasteland.trade import events, mercenaries, prices, visits
from rules.games.wasteland.trade.bazaar import Sell
from rules.games.wasteland.trade.merchant import BuyFromMerchant, Manufacture
from rules.games.wasteland.trade.shopping import Buy
from rules.games.wasteland.turn.activities import SendFighters
from rules.kit.features.town import Bargain, Basket, Outing, Site, Town
from rules.kit.house_rules import marks

HAVE_BASKETS = {command.tag() for command in (Buy, Sell, BuyFromMerchant, Manufacture)}


def _site(shop: Shop) -> Site:
    return Site(shop.id, shop.name, shop.text, events.odds_of_trouble(shop.threshold or 1))


def _price(game: Game, shop: Shop, gear: str) -> str:
    return f"{shop.prices[gear]:,}{marks.on_price(game.ruleset, f'{shop.id}/{gear}')}"


def _bargains(game: Game) -> tuple[Bargain, ...]:
    book, bargains = game.book, []
    for entry in sorted(
        book.gear.values(), key=lambda entry: (list(prices.HEADINGS).index(entry.kind), entry.name)
    ):
        if shops := prices.stockists(book, entry.id):
            rare = " after a Rare Find" * (shops[0].id == visits.ARMORY and prices.is_heavy_gun(entry))
            elsewhere = ", ".join(f"{shop.name} {_price(game, shop, entry.id)}" for shop in shops[1:])
            site = replace(_site(shops[0]), name=shops[0].name + rare)
            bargains.append(
                Bargain(
                    entry.name, prices.HEADINGS[entry.kind], _price(game, shops[0], entry.id), site, elsewhere
                )
            )
    return tuple(bargains)


def _mercenaries(game: Game) -> Table:
    game.fetch(Fighter, [contract.employer for contract in game.scan(Contract)])
    rows = []
    for entry in game.book.mercenaries.values():
        contract, where = game.peek(Contract, entry.id), "For hire"
        if contract and mercenaries.gone_for_good(game, contract):
            where = "Gone for good"
        elif contract and not contract.released:
            where = game.name(contract.employer)
        rows.append((entry.name, f"{entry.signing:,}", f"{entry.maintenance:,}", where))
    return Table(
        "mercenaries",
        "Mercenaries",
        ("Name", "Signing", "A battle", "With"),
        tuple(rows),
        "They are signed at the Grub Pub.",
    )


def _outings(game: Game, seat: int, offers: list[Offer]) -> Iterator[Outing]:
    def offered(visit: int | None, *, baskets: bool) -> tuple[Offer, ...]:
        return tuple(
            each
            for each in offers
            if each.fixed.get("visit") == visit and (each.command in HAVE_BASKETS) == baskets
        )

    # What there is to read comes first, then where there is shopping to do.
    for visit in sorted(game.of(Visit, seat), key=lambda visit: ("event" not in visit.done, not visit.site)):
        here = {offer.command: offer for offer in offered(visit.key, baskets=True)}
        fighter = game.peek(Fighter, visit.fighter, seat)
        yield Outing(
            key=visit.key,
            place=visit.name,
            who=fighter.name if fighter else "",
            story=(*visit.story, Line("The visit is over.")) if visit.over else visit.story,
            baskets=tuple(
                Basket(
                    command=trade.tag(),
                    label=trade.label,
                    fixed={"visit": visit.key},
                    wares=trade.wares(game, visit),
                    basis=here[trade.tag()].basis,
                )
                for trade in (Buy, Sell)
                if trade.tag() in here
            ),
            offers=offered(visit.key, baskets=False),
        )
    for command in (BuyFromMerchant, Manufacture):
        if offer := next((each for each in offers if each.command == command.tag()), None):
            basket = Basket(
                command=command.tag(),
                label=command.label,
                fixed={},
                wares=command.wares(game, seat),
                basis=offer.basis,
            )
            yield Outing(key=0, place=command.where, baskets=(basket,), offers=offered(None, baskets=False))


def town(game: Game, seat: int) -> Town:
    shops = game.book.shops
    shown = Town(
        sites=tuple(_site(shops[site]) for site in visits.SITES),
        bargains=_bargains(game),
        tables=(_mercenaries(game),),
    )
    if not seat:
        return shown
    if game.peek_gang(seat) is None:
        return replace(shown, closed="Found a gang first.")
    figures = treasury.figures(game, seat)
    shown = replace(shown, figures=figures, sent=any(not visit.forced for visit in game.of(Visit, seat)))
    if closed := refusal(run.ready, game, SendFighters, seat):
        when = "Town opens once the gang has had its battle, if it has one, and its income for the turn."
        return replace(
            shown, closed=closed if game.of(Visit, seat) else when, outings=tuple(_outings(game, seat, []))
        )
    offers = [
        offer
        for offer in run.offers(game, seat, organizer=False, places={"town"})
        if offer.fields or offer.fixed
    ]
    sending = next((offer for offer in offers if offer.command == SendFighters.tag()), None)
    return replace(
        shown,
        sending=sending,
        outings=tuple(_outings(game, seat, [each for each in offers if each != sending])),
    )
