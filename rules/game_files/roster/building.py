"""Founding a gang, hiring its fighters, and letting them go."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option, refusal
from rules.core.records import MUSTER, Item, gang_scope
from rules.core.values import replace
from rules.engine.game import AnyGame
from rules.engine.inputs import Command
from rules.game_files.band import Band, Member, band_of
from rules.game_files.book import Book, Game
from rules.game_files.display import cards
from rules.game_files.format.document import JOINS, Reinforcing, named
from rules.game_files.procedures import running
from rules.game_files.procedures.cursor import Frame
from rules.game_files.records import Fighter
from rules.game_files.roster import fighters, groups, limits, prices
from rules.game_files.scope import Focus, Scope
from rules.kit import battles, founding, gear, money, roster, seats


def require_open(game: Game, seat: int) -> None:
    """While it is being built, and between battles."""
    word = game.ruleset.words["gang"]
    if game.gang(seat).status == "retired":
        raise Refused(f"This {word} has broken up.")
    if game.gang(seat).status == "ready":
        raise Refused(f"The {word} is ready. Reopen its roster to change it.")
    battles.require_calm(game, seat)


def member_of(game: Game, seat: int, key: int, field: str = "fighter") -> Member:
    return band_of(game, seat).members[roster.find_active(game, seat, key, Fighter, field=field).key]


def starting_funds(game: Game, seat: int, faction: str) -> dict[str, int]:
    file, budget = game.book.file, game.seat(seat).budget
    funds = {id: file.factions[faction].funds.get(id, each.start) for id, each in file.currencies.items()}
    return funds if budget is None else funds | {game.ruleset.currency().id: budget}


def factions_are_typed(book: Book) -> bool:
    return book.file.typed is not None and len(book.file.factions) == 1


def faction_field(game: Game) -> Field:
    if factions_are_typed(game.book):
        return Field("faction", "Kind", "text", help="Its faction or house, if it has one.", optional=True)
    options = tuple(Option(id, named(id, each), each.text) for id, each in game.book.file.factions.items())
    return Field("faction", "Kind", "choice", options, options[0].value)


def kind_of(game: Game, faction: str) -> dict[str, str]:
    """The fields of a `Gang` for what was entered in the `faction_field`."""
    factions = game.book.file.factions
    if faction in factions:
        return {"faction": faction}
    if not factions_are_typed(game.book):
        raise Refused("Pick one of those that are listed.", field="faction")
    return {
        "faction": next(iter(factions)),
        "style": faction.strip() and words.typed(faction, "faction", "A kind"),
    }


def hiring_price(game: Game, band: Band, recruit: Member) -> int:
    """For each model."""
    if recruit.profile.cost is None:
        raise Refused(f"No {recruit.fighter.title} can be hired.", field="profile")
    scope, rank = Scope(game, Focus(band, recruit)), band.book.file.ranks.get(recruit.fighter.rank)
    return prices.bounded(scope.number(recruit.profile.cost) - (scope.number(rank.discount) if rank else 0))


def enter_play(game: Game, seat: int) -> None:
    """Whatever is rolled for a new fighter waits until now, when it can no longer be sent back."""
    game.change_gang(seat, status="active")
    for member in band_of(game, seat).active:
        if not member.fighter.service:  # a veteran has had it all
            running.start(game, seat, JOINS, member.ref)


class FoundGang(founding.FoundGang, frozen=True):
    faction: str = ""

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        label = f"Found the {game.ruleset.words['gang']}"
        yield cls.offer(label=label, fields=(Field("name", "Name", "text"), faction_field(game)))

    def check(self, game: Game, seat: int) -> None:
        super().check(game, seat)
        kind_of(game, self.faction)

    def apply(self, game: Game, seat: int) -> None:
        gang = roster.found_gang(game, seat, self.name, **kind_of(game, self.faction))
        game.say(f"{gang.name} is founded: {game.ruleset.sheet(game, seat).faction}.", seat)
        for id, amount in starting_funds(game, seat, gang.faction).items():
            if amount:
                money.earn(game, seat, amount, f"{gang.name} starts with {money.show(game, amount, id)}.", id)


class Recruit(Command, frozen=True):
    """Without a `name` or a number of `models`, it joins a like group that has bought nothing yet."""

    label = "Recruit"
    place = "recruit"

    profile: str
    name: str = ""
    models: int | None = None

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        require_open(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        band = band_of(game, seat)
        listed = band.kept(game, cls, lambda: tuple(cls.options(game, band)), by_expressions=True)
        options = tuple(
            replace(option, refusal=option.refusal or refusal(money.afford, game, seat, price, option.label))
            for option, price in listed
        )
        detail = f"Then tap a {game.ruleset.words['fighter']} on the roster to equip them."
        if options:
            yield cls.offer(detail=detail, fields=(Field("profile", "Who?", "choice", options),))

    @classmethod
    def options(cls, game: Game, band: Band) -> Iterator[tuple[Option, int]]:
        """Each with its price, and whatever stands in its way but that."""
        for id, profile in band.book.profiles_of(band.gang.faction):
            if profile.cost:
                recruit = fighters.recruit_of(band, id)
                price = hiring_price(game, band, recruit)
                option = Option(
                    id,
                    recruit.fighter.title,
                    cards.profile_in_short(band, recruit),
                    money.show(game, price),
                    refusal(cls(id).planned, game, band.gang.seat),
                    heading=band.book.names.get(profile.rank, ""),
                    stats=cards.stats(Scope(game, Focus(band, recruit)), recruit),
                )
                yield option, price

    def planned(self, game: Game, seat: int) -> tuple[Member, Member | None, int]:
        """The recruit, any group that it joins, and what each model costs."""
        band = band_of(game, seat)
        if self.profile not in band.book.file.profiles:
            raise Refused("Pick one of those who are listed.", field="profile")
        if self.models is not None and self.models < 1:
            raise Refused("It takes one model or more.", field="models")
        recruit = fighters.recruit_of(band, self.profile, self.models or 1)
        price = hiring_price(game, band, recruit)
        group = None if self.name or self.models else fighters.group_to_join(band, recruit)
        group = group if group and group.fighter.cost == price else None
        fighters.require_available(
            game, band, fighters.resized(group, group.fighter.models + 1) if group else recruit
        )
        return recruit, group, price

    def check(self, game: Game, seat: int) -> None:
        recruit, _, price = self.planned(game, seat)
        money.afford(game, seat, price * recruit.fighter.models, recruit.fighter.title)

    def apply(self, game: Game, seat: int) -> None:
        recruit, group, price = self.planned(game, seat)
        if group:
            fighter = fighters.resize(game, group, group.fighter.models + 1)
            money.pay(game, seat, price, f"One more joins {fighter.name}, which makes {fighter.models}.")
            return
        fighter = fighters.enlist(game, recruit, self.name, price)
        what = words.times(fighter.title, fighter.models)
        money.pay(game, seat, price * fighter.models, f"{game.name(seat)} hires {fighter.name} ({what}).")
        if not founding.drafting(game, seat):
            running.start(game, seat, JOINS, band_of(game, seat).members[fighter.key].ref)


class FighterCommand(Command, frozen=True):
    """Offered for each fighter that `offer_for` has an offer for."""

    place = "fighter"

    fighter: int

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        require_open(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        band = band_of(game, seat)
        for member in band.active:
            if game.about_fighter in (None, member.fighter.key):
                work = partial(cls.details, Scope(game, Focus(band, member)), member)
                details = band.kept(game, (cls, member.ref), work)
                if details is not None:
                    yield cls.offer(fixed={"fighter": member.fighter.key}, **details)

    @classmethod
    def details(cls, scope: Scope, member: Member) -> dict[str, object] | None:
        raise NotImplementedError


class Reinforce(FighterCommand, frozen=True):
    label = "Add a model"

    @staticmethod
    def terms(game: Game, group: Member) -> tuple[Reinforcing, int]:
        """Its rank's, and the price without gear."""
        band, rank = band_of(game, group.fighter.seat), game.book.file.ranks.get(group.fighter.rank)
        scope, terms = Scope(game, Focus(band, group)), rank.reinforcing if rank else Reinforcing()
        if band.gang.status == "draft":
            if group.fighter.service:  # or a recruit's price would buy a copy of all that they have learnt
                raise Refused("Veterans take in no recruits while the roster is being built.")
            return Reinforcing(), group.fighter.cost
        if not scope.holds(terms.needs):
            raise Refused(scope.text(terms.says) or "Nobody can join them now.")
        recruit = fighters.recruit_of(band, group.fighter.profile)
        fighters.require_available(game, band, recruit)
        return terms, max(hiring_price(game, band, recruit) + scope.number(terms.extra), 0)

    @classmethod
    def details(cls, scope: Scope, member: Member) -> dict[str, object] | None:
        if scope.book.group_size(member.profile, member.fighter.rank) == 1:
            return None
        try:
            cost = groups.quote(scope.game, member, cls.terms(scope.game, member)[1]).cost
        except Refused as refused:
            return {"refusal": refused.message}
        return {"price": money.show(scope.game, cost), "detail": "With gear to match the others."}

    def check(self, game: Game, seat: int) -> None:
        group = member_of(game, seat, self.fighter)
        groups.quote(game, group, self.terms(game, group)[1])

    def apply(self, game: Game, seat: int) -> None:
        group = member_of(game, seat, self.fighter)
        terms, price = self.terms(game, group)
        groups.reinforce(game, group, price)
        if terms.do:
            frame = Frame(f"ranks/{group.fighter.rank}/reinforcing/do", fighter=group.ref)
            game.enqueue(gang_scope(seat), running.Run(seat, (frame,)))


class Dismiss(founding.Dismiss, frozen=True):
    """One model, if it is a group."""

    @staticmethod
    def refund(game: Game, fighter: Fighter) -> int:
        carried = sum(item.paid * item.count for item in gear.carried(game, fighter))
        typed = game.book.file.typed
        unpaid = typed and fighter.profile == typed.profile and not typed.paid
        return (0 if unpaid else fighter.cost) + fighter.extras + carried // fighter.models

    @staticmethod
    def returned(game: Game, fighter: Fighter) -> Sequence[Item]:
        return gear.carried(game, fighter)

    def apply(self, game: AnyGame, seat: int) -> None:
        group = member_of(game, seat, self.fighter)
        if group.fighter.models == 1:
            return super().apply(game, seat)
        refund = self.refund(game, group.fighter)
        fighters.resize(game, group, group.fighter.models - 1)
        return money.earn(
            game, seat, refund, f"{game.name(seat)} takes one of {group.fighter.name} off the roster."
        )


class LetGo(FighterCommand, frozen=True):
    """One model, if it is a group. Its gear goes to the stores."""

    label = "Dismiss"

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        super().ready(game, seat)
        if founding.drafting(game, seat):
            raise Refused("While it is being built, remove them for a refund.")

    @classmethod
    def details(cls, scope: Scope, member: Member) -> dict[str, object] | None:
        who = f"one of {member.fighter.name}" if member.fighter.models > 1 else member.fighter.name
        warning = f"Dismiss {who} for good? Nothing is refunded, and the gear is kept."
        return None if member is scope.band.leader else {"warning": warning}

    def check(self, game: Game, seat: int) -> None:
        if member_of(game, seat, self.fighter).fighter.key == game.gang(seat).leader:
            raise Refused("The leader cannot be dismissed.", field="fighter")

    def apply(self, game: Game, seat: int) -> None:
        fighters.remove(game, member_of(game, seat, self.fighter), "retired", "dismissed", taker=seat)
        running.mourn(game, seat)


class Muster(founding.Muster, frozen=True):
    @staticmethod
    def problems(game: Game, seat: int) -> list[str]:
        return cards.problems(game, band_of(game, seat), limits.AT_FOUNDING)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        yield cls.offer(label=f"The {game.ruleset.words['gang']} is ready")

    def apply(self, game: Game, seat: int) -> None:
        self.join(game, seat)
        game.say(f"{game.name(seat)} is ready.", seat)
        if game.state.phase != MUSTER:
            enter_play(game, seat)


class Disband(Command, frozen=True):
    label = "Disband"
    place = "gang"

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        require_open(game, seat)
        if battles.unsettled(game, seat):
            raise Refused(f"There is {words.a(game.ruleset.words['battle'])} to finish first.")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        yield cls.offer(warning=f"Break {game.name(seat)} up for good, and start again?")

    def apply(self, game: Game, seat: int) -> None:
        seats.retire_gang(game, seat, f"{game.name(seat)} disbands.")
