"""The post-game steps that fill the ranks: recruitment, promotion, and finding a new leader."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core.currency import Currency
from rules.core.offers import Option, refusal
from rules.core.prompts import ChoosePrompt, Prompt, Reply
from rules.core.values import replace
from rules.engine.inputs import Step, Steps
from rules.games.underhive.book.currencies import EXPERIENCE, FAME, quarters
from rules.games.underhive.book.schema import HEAVY, JUVE, LEADER, Rank
from rules.games.underhive.game import Game
from rules.games.underhive.records import Fighter, Stowed, Succession
from rules.games.underhive.roster import ranks
from rules.games.underhive.roster.holdings import carried, leader, members
from rules.games.underhive.turn import territories
from rules.kit import money
from rules.kit.steps import DONE, worth_asking


def _require_recruit(game: Game, seat: int, rank: Rank) -> None:
    ranks.require_vacancy(game, seat, rank)
    if rank.id == JUVE:
        ranks.require_minders(game, seat, juves=1)
    money.afford(game, seat, rank.fame, f"A {rank.name}", FAME.id)


def _recruit_option(game: Game, seat: int, rank: Rank) -> Option:
    if barred := refusal(_require_recruit, game, seat, rank):
        return Option(rank.id, rank.name, price=FAME.show(rank.fame), refusal=barred)
    return ranks.option(game, seat, rank, FAME.show(rank.fame))


def _recruit(game: Game, seat: int, rank: Rank) -> None:
    member = ranks.enlist(game, seat, rank)
    why = f"Recruitment: {member.name} joins {game.name(seat)} as a {member.title}."
    money.pay(game, seat, member.cost, why, FAME.id)
    if rank.id == LEADER:
        game.put(replace(member, succession=Succession(member.cost, FAME.id)))


class Recruitment(Step, frozen=True):
    seat: int

    def ask(self, game: Game) -> Prompt | None:
        options = [
            _recruit_option(game, self.seat, rank)
            for rank in ranks.on_offer(game, self.seat)
            if not refusal(ranks.require_vacancy, game, self.seat, rank)
        ]
        if not worth_asking(options):
            return None
        return ChoosePrompt(
            seat=self.seat,
            title="Recruitment: take anyone on?",
            detail=f"You have {FAME.show(money.balance(game, self.seat, FAME.id))}.",
            options=(*options, Option(DONE, "Done recruiting")),
            default=DONE,
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        if reply.text in ("", DONE):
            return None
        _recruit(game, self.seat, game.book.ranks[reply.text])
        return [self]


class Rise(NamedTuple):
    """One way to promote one member."""

    member: Fighter
    rank: Rank
    price: int
    currency: Currency

    @property
    def id(self) -> str:
        return f"{self.member.key}:{self.rank.id}:{self.currency.id}"

    def check(self, game: Game) -> None:
        seat = self.member.seat
        money.afford(game, seat, self.price, "That promotion", self.currency.id)
        if self.rank.id == HEAVY:
            ranks.require_minders(game, seat, gangers=-1)

    def option(self, game: Game) -> Option:
        label = f"{self.member.name}: {self.member.title} to {self.rank.name}"
        return Option(self.id, label, price=self.currency.show(self.price), refusal=refusal(self.check, game))

    def apply(self, game: Game) -> None:
        why = f"Promotion: {self.member.name} goes from {self.member.title} to {self.rank.name}."
        money.pay(game, self.member.seat, self.price, why, self.currency.id, event="fighter-advanced")
        way_up = Succession(self.price, self.currency.id, self.member.profile, self.member.promoted)
        member = replace(self.member, promoted=True, succession=way_up if self.rank.id == LEADER else None)
        had = carried(game, member)
        member = ranks.assign(game, member, self.rank)
        stowed = tuple(Stowed(item.serial, item.name) for item in had if item not in carried(game, member))
        if stowed and member.succession:
            game.put(replace(member, succession=replace(way_up, stowed=stowed)))


def rises(game: Game, seat: int, candidates: list[Fighter]) -> Iterator[Rise]:
    """One step up, or every step to a vacant leadership. Habs let Fame pay."""
    ladder = list(game.book.ranks.values())
    currencies = (EXPERIENCE, FAME) if territories.holds(game, seat, territories.HABS) else (EXPERIENCE,)
    places = {rank.id: place for place, rank in enumerate(ladder)}
    vacant = {rank.id for rank in ladder[1:] if not refusal(ranks.require_vacancy, game, seat, rank)}
    for member in sorted(candidates, key=ranks.precedence):
        price, above = 0, ladder[places[member.profile] + 1 :]
        for rank in above:
            price += quarters(rank.promotion)
            if (rank is above[0] or rank.id == LEADER) and rank.id in vacant:
                yield from (Rise(member, rank, price, currency) for currency in currencies)


class Promotion(Step, frozen=True):
    """`survivors` are those who fought, and have not been promoted since."""

    seat: int
    survivors: tuple[int, ...]

    def choices(self, game: Game) -> dict[str, Rise]:
        candidates = [member for member in members(game, self.seat) if member.key in self.survivors]
        found = rises(game, self.seat, candidates)
        return {rise.id: rise for rise in found if not refusal(rise.check, game)}

    def ask(self, game: Game) -> Prompt | None:
        if not (choices := self.choices(game)):
            return None
        return ChoosePrompt(
            seat=self.seat,
            title="Promotion: move anyone up?",
            detail=f"You have {EXPERIENCE.show(money.balance(game, self.seat, EXPERIENCE.id))}.",
            options=(*(rise.option(game) for rise in choices.values()), Option(DONE, "Done promoting")),
            default=DONE,
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        if reply.text in ("", DONE):
            return None
        rise = self.choices(game)[reply.text]
        rise.apply(game)
        return [replace(self, survivors=tuple(key for key in self.survivors if key != rise.member.key))]


class ReplaceLeader(Step, frozen=True):
    """There is no declining, if the gang can afford one."""

    seat: int

    def moot(self, game: Game) -> bool:
        return game.gang(self.seat).status != "active" or leader(game, self.seat) is not None

    def choices(self, game: Game) -> dict[str, Rise]:
        found = rises(game, self.seat, members(game, self.seat))
        return {rise.id: rise for rise in found if rise.rank.id == LEADER}

    def ask(self, game: Game) -> Prompt | None:
        newcomer = _recruit_option(game, self.seat, game.book.ranks[LEADER])
        options = [rise.option(game) for rise in self.choices(game).values()]
        options.append(replace(newcomer, label="Recruit a Leader"))
        if not worth_asking(options):
            return None
        return ChoosePrompt(
            seat=self.seat,
            title="Who leads the gang now?",
            detail="It needs a Leader before its next fight.",
            ruling="dead-leader",
            options=tuple(options),
            default=next(option.value for option in options if not option.refusal),
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        if reply.text == LEADER:
            _recruit(game, self.seat, game.book.ranks[LEADER])
        elif reply.text:
            self.choices(game)[reply.text].apply(game)
        else:
            game.say(f"{game.name(self.seat)} cannot afford a new Leader yet.", self.seat, tone="bad")
        return None
