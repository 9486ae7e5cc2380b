"""The nine mercenaries: signing, upkeep, retainers, release and poaching."""

from collections.abc import Iterator

from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option, refusal
from rules.core.prompts import Reply
from rules.core.records import gang_scope
from rules.core.values import replace
from rules.engine.inputs import Command, Step, Steps
from rules.games.wasteland import treasury
from rules.games.wasteland.book.trade_schema import Mercenary
from rules.games.wasteland.display.profiles import profile_gear, profile_stats
from rules.games.wasteland.game import Game
from rules.games.wasteland.post_game import wounds
from rules.games.wasteland.records import Contract, Fighter, Visit
from rules.games.wasteland.roster import equipment, recruiting
from rules.games.wasteland.roster.presence import BATTLES_TO_A_RETAINER, living, retainer
from rules.games.wasteland.trade import visits
from rules.games.wasteland.trade.visits import VisitCommand
from rules.games.wasteland.turn import timing
from rules.kit import battles, departures, gear, money, roster

TAG = "mercenary"
DEAREST_AT_HALF_PRICE = 1200


def on_staff(game: Game, seat: int) -> list[Fighter]:
    return [fighter for fighter in living(game, seat) if TAG in fighter.tags]


def as_profile(entry: Mercenary) -> Mercenary:
    return replace(entry, name="Mercenary", tags=(*entry.tags, TAG))


def terms(game: Game, fighter: Fighter) -> str:
    entry = game.book.mercenaries[fighter.profile]
    if retainer(game, fighter):
        return f"On retainer: {entry.retainer} for each battle fought. A rival can poach after one sat out."
    to_go = BATTLES_TO_A_RETAINER - fighter.served
    return f"{entry.maintenance} after each of the gang's battles, or leaves. On retainer after {to_go} more."


def career(game: Game, contract: Contract) -> Fighter:
    fighter = game.peek(Fighter, contract.fighter, contract.employer)
    assert fighter
    return fighter


def release(game: Game, fighter: Fighter, why: str) -> None:
    """Lent gear goes to the stores, and the printed kit leaves with its owner."""
    for item in gear.items(game, fighter.seat):
        if item.issued_to == fighter.key:
            game.delete(item)
            departures.note_gear(game, fighter, replace(item, holder=fighter.key), lost=True)
    roster.remove(game, fighter, "retired", why)
    game.put(Contract(key=fighter.profile, employer=fighter.seat, fighter=fighter.key, released=True))


def gone_for_good(game: Game, contract: Contract) -> bool:
    """Gangrene keeps its clock between employers."""
    fighter = career(game, contract)
    if not contract.released:
        return not fighter.alive
    return any(
        each.id == wounds.GANGRENE and each.last_turn is not None and each.last_turn < game.turn
        for each in fighter.modifiers
    )


def signing_fee(game: Game, entry: Mercenary, visit: Visit) -> int:
    """Refuses if the mercenary cannot be had at any price."""
    contract = game.peek(Contract, entry.id)
    if contract and gone_for_good(game, contract):
        raise Refused(f"{entry.name} is gone for good.", field="mercenary")
    if contract is None or contract.released:
        halved = "half-fee" in visit.terms and entry.signing <= DEAREST_AT_HALF_PRICE
        return -(-entry.signing // 2) if halved else entry.signing
    fighter, employer = career(game, contract), contract.employer
    if (
        employer == visit.seat
        or fighter.status != "active"
        or not (retainer(game, fighter) and fighter.sat_out)
    ):
        raise Refused(f"{entry.name} is under contract to {game.name(employer)}.", field="mercenary")
    if battles.current(game, employer) or game.busy(gang_scope(employer)):
        raise Refused(
            f"{entry.name} will not talk until {game.name(employer)} has finished its battle.",
            field="mercenary",
        )
    return 2 * entry.signing


class HireMercenary(VisitCommand, frozen=True):
    label = "Hire a mercenary"
    sites = (visits.GRUB_PUB,)

    mercenary: str

    @classmethod
    def offers_at(cls, game: Game, visit: Visit) -> Iterator[Offer]:
        book, options = game.book, []
        game.fetch(Fighter, [contract.employer for contract in game.scan(Contract)])
        for entry in book.mercenaries.values():
            contract = game.peek(Contract, entry.id)
            level = f"Level {career(game, contract).level}. " if contract else ""
            fee = (
                entry.signing if refusal(signing_fee, game, entry, visit) else signing_fee(game, entry, visit)
            )
            detail = f"{level}{entry.maintenance} a battle. {profile_gear(book, entry)}."
            why_not = refusal(cls(visit.key, entry.id).check_at, game, visit)
            options.append(
                Option(
                    entry.id, entry.name, detail, money.show(game, fee), why_not, stats=profile_stats(entry)
                )
            )
        yield cls.offer(fields=(Field("mercenary", "Mercenary", "choice", tuple(options)),))

    def check_at(self, game: Game, visit: Visit) -> None:
        if (entry := game.book.mercenaries.get(self.mercenary)) is None:
            raise Refused("Pick one of the mercenaries that are listed.", field="mercenary")
        treasury.afford(game, visit.seat, signing_fee(game, entry, visit), f"Signing {entry.name}")
        equipment.require_room(game, visit.seat, entry.cost)

    def apply_at(self, game: Game, visit: Visit) -> None:
        seat, entry = visit.seat, game.book.mercenaries[self.mercenary]
        fee, contract = signing_fee(game, entry, visit), game.get(Contract, entry.id)
        fighter = recruiting.enlist(game, seat, as_profile(entry), entry.name)
        if contract:
            before = career(game, contract)
            game.reads.add(before.scope)
            if not contract.released:
                release(game, before, f"poached by {game.name(seat)}")
            _carry_over(game, before, fighter)
        game.put(Contract(key=entry.id, employer=seat, fighter=fighter.key))
        if fee < entry.signing:
            visits.change(
                game, seat, visit.key, terms=tuple(each for each in visit.terms if each != "half-fee")
            )
        money.pay(game, seat, fee, f"{game.name(seat)} signs {entry.name}.")


def _carry_over(game: Game, before: Fighter, hired: Fighter) -> None:
    """Levels and wounds belong to the mercenary. Standing belongs to the last employer."""
    modifiers = tuple(
        replace(modifier, key=game.next_key(hired.seat))
        for modifier in before.modifiers
        if modifier.last_turn is None or modifier.last_turn >= game.turn
    )
    fresh = (
        "seat",
        "key",
        "gang",
        "name",
        "advancement",
        "status",
        "fate",
        "belongings",
        "departure",
        "served",
        "sat_out",
        "activity",
    )
    game.put(replace(before, modifiers=modifiers, **{name: getattr(hired, name) for name in fresh}))


class ReleaseMercenary(Command, frozen=True):
    label = "Let go"
    place = "fighter"

    fighter: int

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_build_step(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for fighter in on_staff(game, seat):
            if fighter.status == "active":
                yield cls.offer(
                    detail="Lent gear comes back. Anyone can then pay the signing fee.",
                    warning=f"End the contract with {fighter.name}?",
                    fixed={"fighter": fighter.key},
                )

    def check(self, game: Game, seat: int) -> None:
        if TAG not in roster.find_active(game, seat, self.fighter, Fighter).tags:
            raise Refused("Only a mercenary has a contract to end.", field="fighter")

    def apply(self, game: Game, seat: int) -> None:
        release(game, roster.find(game, seat, self.fighter, Fighter), "let go")


def pay_retainers(game: Game, seat: int, fielded: set[int]) -> None:
    for fighter in on_staff(game, seat):
        game.put(replace(fighter, sat_out=fighter.key not in fielded))
        if fighter.key in fielded and (fee := retainer(game, fighter)):
            money.lose(game, seat, fee, f"{fighter.name} is paid the retainer.")


class PayMercenaries(Step, frozen=True):
    """After each battle, once income is in."""

    seat: int

    def resolve(self, game: Game, reply: Reply) -> Steps:
        for fighter in on_staff(game, self.seat):
            if fighter.status != "active" or retainer(game, fighter):
                continue
            fee = game.book.mercenaries[fighter.profile].maintenance
            if fee > money.balance(game, self.seat):
                release(game, fighter, "unpaid, and gone to look for other work")
                continue
            fighter = game.put(replace(fighter, served=fighter.served + 1))
            promoted = ", and is on retainer from now on" if retainer(game, fighter) else ""
            money.pay(game, self.seat, fee, f"{fighter.name} is paid{promoted}.")
        return None
