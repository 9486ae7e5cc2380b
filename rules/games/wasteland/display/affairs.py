"""What a gang as a whole has on hand or owes, in words."""

from collections.abc import Iterator

from rules.core import words
from rules.core.display import Note, Section
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import leads
from rules.games.wasteland.records import Gang
from rules.games.wasteland.strongholds import laboratory
from rules.games.wasteland.trade import black_market, visits
from rules.kit import money


def opportunities(game: Game, seat: int) -> Iterator[Note]:
    """Those that pass if they are not taken."""
    gang, book = game.peek_gang(seat), game.book
    if not isinstance(gang, Gang) or gang.status != "active":
        return
    if gang.merchant:
        stock = book.shops[gang.merchant].name
        yield Note(
            "A merchant has called",
            f"This turn the Town screen has the goods of {stock}.",
            "good",
        )
    if gang.bodies and gang.faction != visits.MACHINES:
        text = f"The Black Market pays {black_market.A_BODY} for each, this turn only."
        yield Note(f"{words.count(len(gang.bodies), 'body', 'bodies')}: {words.listing(gang.bodies)}", text)
    for lead in gang.leads:
        yield Note(leads.wording(game, lead), f"From: {lead.source}. Order it on the map.", "good")
    for cache in (book.caches[key] for key in gang.caches):
        yield Note(f"To find in the next battle: {cache.name}", cache.text, "good")
    if gang.hostage:
        text = f"{money.show(game, gang.hostage.reward)} after turn {gang.hostage.turn + 1}, unless freed."
        yield Note("A hostage", text)


def _dues(game: Game, gang: Gang) -> Iterator[Note]:
    if gang.protection:
        fee = f"{black_market.PROTECTION_FEE} after each battle, for −2 to Black Market event rolls."
        yield Note("Protection" if gang.protection == "paying" else "Protection, unpaid", fee, "bad")
    for turn, amount in sorted(gang.windfalls.items()):
        yield Note(f"{money.show(game, amount)} more income", f"In turn {turn}.", "good")


def _research(game: Game, gang: Gang) -> Iterator[Note]:
    gear = game.book.gear
    for key in gang.designs:
        yield Note(
            gear[key].name,
            f"Can be produced for {money.show(game, laboratory.production_cost(game, key, 1))}.",
            "good",
        )
    for key in sorted(gang.projects):
        yield Note(
            gear[key].name,
            f"The next turn of research needs {laboratory.threshold(game, gang.seat, key)} or more.",
        )


def sections(game: Game, seat: int) -> tuple[Section, ...]:
    gang = game.gang(seat)
    assert isinstance(gang, Gang)
    return (
        Section("Leads and dues", (*opportunities(game, seat), *_dues(game, gang))),
        Section("Research", tuple(_research(game, gang))),
    )
