"""Founding a gang, hiring its fighters, and mustering it."""

from collections.abc import Iterator

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option, refusal
from rules.core.records import MUSTER, Item, gang_scope
from rules.engine.inputs import Command
from rules.games.wasteland import treasury
from rules.games.wasteland.book.schema import Profile
from rules.games.wasteland.display.profiles import profile_gear, profile_stats
from rules.games.wasteland.game import Game
from rules.games.wasteland.map.bases import ChooseBase
from rules.games.wasteland.records import Fighter, Skill
from rules.games.wasteland.roster import equipment, spells
from rules.games.wasteland.roster.presence import living
from rules.games.wasteland.turn import timing
from rules.kit import founding, gear, money, roster, seats


def enlist(game: Game, seat: int, profile: Profile, name: str = "") -> Fighter:
    """Add a fighter with its starting gear. Paying is up to the caller."""
    fighter = Fighter(
        seat=seat,
        key=game.next_key(seat),
        gang=game.seat(seat).gang,
        name=words.typed(name, "name", longest=40) if name.strip() else suggested_name(game, seat),
        profile=profile.id,
        title=profile.name,
        cost=profile.cost,
        stats=profile.stats,
        advancement=profile.advancement
        or game.book.factions[game.gang(seat).faction].profiles[0].advancement,
        skills=tuple(Skill(skill, level) for skill, level in sorted(profile.skills.items())),
        spells=profile.spells,
        unnamed_spells=profile.free_spells,
        traits=profile.traits,
        tags=profile.tags,
        armour=profile.armour,
        attacks=profile.attacks,
    )
    game.put(fighter)
    for gear_id, count in profile.gear.items():
        equipment.give(game, seat, gear_id, count, holder=fighter.key, issued_to=fighter.key)
    return fighter


def suggested_name(game: Game, seat: int) -> str:
    names = game.book.names[game.gang(seat).faction]
    taken = {fighter.name for fighter in roster.everyone(game, seat, Fighter)}
    start = seat * 13 % len(names)  # so that two gangs of one faction do not share their names
    fresh = (name for name in names[start:] + names[:start] if name not in taken)
    return next(fresh, f"{names[len(taken) % len(names)]} {len(taken) // len(names) + 1}")


def profile_of(game: Game, seat: int, profile_id: str) -> Profile:
    faction = game.book.factions[game.gang(seat).faction]
    for profile in faction.profiles:
        if profile.id == profile_id:
            return profile
    raise Refused(f"A gang hires only from its own faction's list, {faction.name}.", field="profile")


def leader(game: Game, seat: int) -> Fighter | None:
    """The named leader; until one is named, the dearest fighter."""
    named = game.gang(seat).leader
    fighters = [fighter for fighter in living(game, seat) if "mercenary" not in fighter.tags]
    return max(fighters, key=lambda fighter: (fighter.key == named, fighter.cost), default=None)


def problems(game: Game, seat: int) -> list[str]:
    """The rules that a starting roster breaks."""
    found = [] if living(game, seat) else ["A gang needs at least one fighter."]
    return found + spells.problems(game, seat)


def catch_up_grant(game: Game) -> int:
    """What the other gangs have gained on average, for one that joins late."""
    with game.glancing():  # or undoing any roll of theirs would take the newcomer's whole gang with it
        playing = [seat.key for seat in seats.in_play(game)]
        worths = [equipment.gang_value(game, seat) + money.balance(game, seat) for seat in playing]
    return max(sum(worths) // len(worths) - game.number("starting-points"), 0) if worths else 0


class FoundGang(founding.FoundGang, frozen=True):
    faction: str

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        factions = tuple(Option(entry.id, entry.name, entry.text) for entry in game.book.factions.values())
        yield cls.offer(
            detail=f"You have {money.show(game, game.number('starting-points'))} to hire with.",
            fields=(Field("name", "Gang name", "text"), Field("faction", "Faction", "choice", factions)),
        )

    def apply(self, game: Game, seat: int) -> None:
        if (faction := game.book.factions.get(self.faction)) is None:
            raise Refused("Pick one of the factions that are listed.", field="faction")
        joins_late = game.turn > 1 and not game.seat(seat).gang
        gang = roster.found_gang(game, seat, self.name, faction=faction.id)
        money.earn(game, seat, game.number("starting-points"), f"{gang.name} is founded ({faction.name}).")
        if joins_late and game.setting("catch-up-grant") and (grant := catch_up_grant(game)):
            money.earn(game, seat, grant, f"{gang.name} gets a catch-up grant for joining late.")


class Recruit(Command, frozen=True):
    label = "Hire"
    place = "recruit"

    profile: str
    name: str = ""

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_draft_or_build_step(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        book, value = game.book, equipment.gang_value(game, seat)
        options = tuple(
            Option(
                profile.id,
                profile.name,
                profile_gear(book, profile),
                money.show(game, profile.cost),
                refusal(cls.require_means, game, seat, profile, value),
                stats=profile_stats(profile),
            )
            for profile in book.factions[game.gang(seat).faction].profiles
        )
        yield cls.offer(fields=(Field("profile", "Profile", "choice", options),))

    @staticmethod
    def require_means(game: Game, seat: int, profile: Profile, value: int | None = None) -> None:
        treasury.afford(game, seat, profile.cost, profile.name)
        equipment.require_room(game, seat, profile.cost, value)
        # While building, the limit on casters is only pointed out, since the rest may be hired next.
        if profile.spells and not founding.drafting(game, seat):
            for broken in spells.problems(game, seat, casters=1, fighters=1):
                raise Refused(broken)

    def check(self, game: Game, seat: int) -> None:
        self.require_means(game, seat, profile_of(game, seat, self.profile))

    def apply(self, game: Game, seat: int) -> None:
        fighter = enlist(game, seat, profile_of(game, seat, self.profile), self.name)
        money.pay(game, seat, fighter.cost, f"{game.name(seat)} hires {fighter.name} ({fighter.title}).")


class Dismiss(founding.Dismiss, frozen=True):
    @staticmethod
    def refund(game: Game, fighter: Fighter) -> int:
        return fighter.cost + (fighter.spells_paid or 0)

    @staticmethod
    def returned(game: Game, fighter: Fighter) -> list[Item]:
        return [item for item in gear.items(game, fighter.seat) if item.issued_to == fighter.key]


class ChangeFaction(Command, frozen=True):
    label = "Change faction"
    place = "gang"

    faction: str

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        founding.require_draft(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        own = game.gang(seat).faction
        factions = tuple(
            Option(entry.id, entry.name) for entry in game.book.factions.values() if entry.id != own
        )
        yield cls.offer(
            detail="Every fighter is refunded.", fields=(Field("faction", "Faction", "choice", factions),)
        )

    def apply(self, game: Game, seat: int) -> None:
        if (faction := game.book.factions.get(self.faction)) is None:
            raise Refused("Pick one of the factions that are listed.", field="faction")
        refund = sum(Dismiss.send_back(game, fighter) for fighter in living(game, seat))
        game.change_gang(seat, faction=faction.id)
        money.earn(game, seat, refund, f"{game.name(seat)} starts again as {faction.name}.")


class NameLeader(Command, frozen=True):
    """A leader is named while building, and again only when the last is lost."""

    label = "Make leader"
    place = "fighter"

    fighter: int

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_calm(game, seat)
        if not founding.drafting(game, seat) and game.gang(seat).leader is not None:
            raise Refused("A gang names a new leader only when it has lost the last.")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for fighter in roster.active(game, seat, Fighter):
            if fighter.key != game.gang(seat).leader and "mercenary" not in fighter.tags:
                yield cls.offer(fixed={"fighter": fighter.key})

    def apply(self, game: Game, seat: int) -> None:
        fighter = roster.find_active(game, seat, self.fighter, Fighter)
        if "mercenary" in fighter.tags:
            raise Refused("A mercenary cannot lead a gang.", field="fighter")
        game.change_gang(seat, leader=fighter.key)
        game.say(f"{fighter.name} leads {game.name(seat)}.", seat)


class Muster(founding.Muster, frozen=True):
    problems = staticmethod(problems)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        yield cls.offer(
            detail=f"The {money.show(game, money.balance(game, seat))} left over stay in the treasury."
        )

    def apply(self, game: Game, seat: int) -> None:
        chief = leader(game, seat)
        assert chief
        game.change_gang(seat, status="ready", leader=chief.key)
        strength = words.count(len(living(game, seat)), "fighter")
        game.say(f"{game.name(seat)} musters {strength} under {chief.name}.", seat)
        if game.state.phase != MUSTER:
            game.enqueue(gang_scope(seat), ChooseBase(seat))
