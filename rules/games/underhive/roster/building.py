"""Founding a gang, and spending its starting points."""

from collections.abc import Iterator

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option, refusal
from rules.core.records import MUSTER
from rules.core.values import replace
from rules.engine.inputs import Command
from rules.games.underhive.book.currencies import CREDITS, EXPERIENCE, FAME, POINTS, Written, quarters
from rules.games.underhive.book.schema import Rank
from rules.games.underhive.display import profiles
from rules.games.underhive.game import Game
from rules.games.underhive.records import Fighter
from rules.games.underhive.roster import arms, ranks, skills
from rules.games.underhive.roster.holdings import carried, fame_value, items, leader, members, type_of
from rules.games.underhive.turn import sequel, territories, timing
from rules.kit import founding, money, roster, seats


def starting_points(game: Game, seat: int) -> int:
    """What a seat's next gang is founded with."""
    return sequel.inheritance(game, seat) or quarters(game.book.starting_points)


def spare_fame(game: Game, seat: int) -> int:
    """How much of the pool can still be Fame: all but a gang type's extra credits."""
    founded_with = game.seat(seat).starting_points or quarters(game.book.starting_points)
    most = founded_with - fame_value(game, seat)
    return max(min(money.balance(game, seat, POINTS.id), most), 0)


def problems(game: Game, seat: int) -> list[str]:
    """The rules that a starting roster breaks."""
    broken = [
        "" if leader(game, seat) else "A gang needs a Leader.",
        refusal(ranks.require_minders, game, seat),
    ]
    return [rule for rule in broken if rule]


class FoundGang(founding.FoundGang, frozen=True):
    """With no `territory`, the gang takes the first on the list. Outsiders have their own."""

    faction: str
    territory: str = ""

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        super().ready(game, seat)
        if game.seat(seat).gang and game.gang(seat).out:
            raise Refused("This gang has bid out. Its Out Points start the next campaign.")
        sequel.require_turn_to_choose(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        book, free = game.book, territories.free_options(game)
        types = tuple(
            Option(
                kind.id,
                kind.name,
                profiles.type_text(book, kind),
                heading="Outsiders" if kind.outsider else "Hivers",
            )
            for kind in book.types.values()
        )
        yield cls.offer(
            detail=f"You have {POINTS.figure(starting_points(game, seat))} points for members and weapons.",
            fields=(
                Field("name", "Gang name", "text"),
                Field("faction", "Gang type", "choice", types),
                Field(
                    "territory",
                    "Territory",
                    "choice",
                    free,
                    free[0].value,
                    help="Outsiders keep to their own ground instead.",
                    optional=True,
                ),
            ),
        )

    def check(self, game: Game, seat: int) -> None:
        super().check(game, seat)
        if (kind := game.book.types.get(self.faction)) is None:
            raise Refused("Pick one of the gang types that are listed.", field="faction")
        if self.territory and not kind.outsider:
            territories.require_free(game, self.territory)

    def apply(self, game: Game, seat: int) -> None:
        kind = game.book.types[self.faction]
        gang = roster.found_gang(game, seat, self.name, faction=kind.id)
        game.put(replace(game.seat(seat), pick=0, starting_points=sequel.inheritance(game, seat)))
        pool = starting_points(game, seat) + quarters(kind.credits)
        money.earn(game, seat, pool, f"{gang.name} is founded ({kind.name}).", POINTS.id)
        home = territories.OUTSIDER if kind.outsider else self.territory or territories.free(game)[0]
        territories.take(game, seat, home)


class ChangeTerritory(Command, frozen=True):
    label = "Change territory"
    place = "gang"

    territory: str

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        founding.require_draft(game, seat)
        if type_of(game, seat).outsider:
            raise Refused("Outsiders never gain or lose territory.")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        yield cls.offer(fields=(Field("territory", "Territory", "choice", territories.free_options(game)),))

    def check(self, game: Game, seat: int) -> None:
        territories.require_free(game, self.territory)
        vehicles = any(arms.kind_of(game, item) == "vehicle" for item in items(game, seat))
        if vehicles and territories.holds(game, seat, territories.GARAGE):
            raise Refused("Put back the vehicles that were bought at the Garage's price first.")
        if vehicles and self.territory == territories.GARAGE:
            raise Refused("Put back the vehicles first, and buy them again at the Garage's lower price.")

    def apply(self, game: Game, seat: int) -> None:
        for block in territories.held(game, seat):
            game.delete(block)
        territories.take(game, seat, self.territory)


class Recruit(Command, frozen=True):
    """While building. The limit on Juves is only pointed out, since their Gangers may be added next."""

    label = "Recruit"
    place = "recruit"

    profile: str
    name: str = ""

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        if not founding.drafting(game, seat):
            raise Refused("New members join in the post-game, after a fight.")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        options = tuple(
            ranks.option(
                game, seat, rank, POINTS.show(rank.fame), refusal(cls.require_means, game, seat, rank)
            )
            for rank in ranks.on_offer(game, seat)
        )
        yield cls.offer(fields=(Field("profile", "Rank", "choice", options),))

    @staticmethod
    def require_means(game: Game, seat: int, rank: Rank) -> None:
        ranks.require_vacancy(game, seat, rank)
        money.afford(game, seat, rank.fame, f"A {rank.name}", POINTS.id)
        if rank.fame > spare_fame(game, seat):
            raise Refused("The gang type's extra credits buy weapons, not members.", field="profile")

    def check(self, game: Game, seat: int) -> None:
        if (rank := game.book.ranks.get(self.profile)) is None:
            raise Refused("Pick one of the ranks that are listed.", field="profile")
        self.require_means(game, seat, rank)
        ranks.new_name(game, seat, self.name)

    def apply(self, game: Game, seat: int) -> None:
        member = ranks.enlist(game, seat, game.book.ranks[self.profile], self.name)
        money.pay(
            game, seat, member.cost, f"{game.name(seat)} recruits {member.name} ({member.title}).", POINTS.id
        )


class Dismiss(founding.Dismiss, frozen=True):
    purse = POINTS.id
    returned = staticmethod(carried)

    @staticmethod
    def refund(game: Game, fighter: Fighter) -> int:
        return fighter.cost + sum(item.paid * item.count for item in carried(game, fighter))


class Muster(founding.Muster, frozen=True):
    """`fame` of the points left over are kept as Fame, and the rest as credits."""

    problems = staticmethod(problems)

    fame: Written = 0

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        left, spare = money.balance(game, seat, POINTS.id), spare_fame(game, seat)
        splits = tuple(
            Option(FAME.figure(fame), f"{CREDITS.show(left - fame)} and {FAME.show(fame)}")
            for fame in sorted({*range(0, spare, FAME.parts), spare})
        )
        split = Field("fame", f"Keep the {POINTS.show(left)} left over as", "choice", splits, "0")
        yield cls.offer(fields=(split,) if spare else ())

    def kept(self, game: Game, seat: int) -> int:
        fame, spare = FAME.read(str(self.fame), "fame"), spare_fame(game, seat)
        if not 0 <= fame <= spare:
            raise Refused(f"You can keep from 0 to {FAME.show(spare)}.", field="fame")
        return fame

    def check(self, game: Game, seat: int) -> None:
        self.kept(game, seat)

    def apply(self, game: Game, seat: int) -> None:
        fame, left = self.kept(game, seat), money.balance(game, seat, POINTS.id)
        kind, name = type_of(game, seat), game.name(seat)
        self.join(game, seat)
        money.pay(
            game,
            seat,
            left,
            f"{name} is ready, {words.count(len(members(game, seat)), 'member')} strong.",
            POINTS.id,
        )
        for currency, amount in (
            (CREDITS, left - fame),
            (FAME, fame),
            (EXPERIENCE, quarters(kind.experience)),
        ):
            if amount:
                money.earn(game, seat, amount, f"{name} starts with {currency.show(amount)}.", currency.id)
        if game.state.phase != MUSTER:
            skills.draw_starting_skill(game, seat)


class Unmuster(founding.Unmuster, frozen=True):
    def apply(self, game: Game, seat: int) -> None:
        name, pool = (
            game.name(seat),
            money.balance(game, seat, CREDITS.id) + money.balance(game, seat, FAME.id),
        )
        for currency in (CREDITS, FAME, EXPERIENCE):
            if held := money.balance(game, seat, currency.id):
                money.pay(game, seat, held, f"{name} puts back its {currency.name}.", currency.id)
        game.change_gang(seat, status="draft")
        money.earn(game, seat, pool, f"{name} reopens its roster.", POINTS.id)


class Disband(Command, frozen=True):
    label = "Disband and start again"
    place = "gang"

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_calm(game, seat)
        if game.seat(seat).battles:
            raise Refused("The gang has a fight to play first.")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        points = POINTS.figure(starting_points(game, seat))
        yield cls.offer(
            detail=f"You found a new gang, of any type, on {points} points.",
            warning=f"Disband {game.name(seat)}, and lose all that it has?",
        )

    def apply(self, game: Game, seat: int) -> None:
        seats.retire_gang(game, seat, f"{game.name(seat)} disbands.")
