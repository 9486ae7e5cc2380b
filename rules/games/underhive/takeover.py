"""An underhive campaign that was begun on paper."""

from collections.abc import Iterator
from typing import Any

from rules.core import records, words
from rules.core.currency import Currency
from rules.core.errors import Refused
from rules.core.offers import Field, Group, Offer, Option
from rules.core.prompts import Reply
from rules.core.values import replace
from rules.engine.inputs import Step, Steps
from rules.games.underhive.battle import fights
from rules.games.underhive.book.currencies import CREDITS, EXPERIENCE, FAME
from rules.games.underhive.book.schema import LEADER, GangType, Gear
from rules.games.underhive.display import profiles
from rules.games.underhive.game import Game
from rules.games.underhive.post_game import captives, wounds
from rules.games.underhive.records import FIGHTS, Fighter
from rules.games.underhive.roster import arms, hired_guns, ranks, skills
from rules.games.underhive.roster.holdings import playing, type_of
from rules.games.underhive.turn import territories
from rules.kit import departures, roster, takeover
from rules.kit.matches import MOST_SIDES
from rules.kit.takeover import AwaitPlay, count_field, picked, within

MOST_CARRIED, MOST_OF_ONE = 8, 20


def _gear(game: Game, gear_id: str) -> Gear:
    if (entry := game.book.gear.get(gear_id)) is None:
        raise Refused("Pick the gear from the list.", field="gear")
    return entry


class EnterGang(takeover.EnterFactionGang, frozen=True):
    """`funds` are by currency. `survived` counts hard scenarios, by difficulty."""

    faction_noun = "gang type"

    survived: dict[str, int] = {}

    @classmethod
    def purses(cls, game: Game) -> tuple[Currency, ...]:
        return CREDITS, FAME, EXPERIENCE

    @classmethod
    def factions(cls, game: Game) -> dict[str, GangType]:
        return game.book.types

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        counts = tuple(
            count_field(f"survived.{key}", name, MOST_OF_ONE) for key, name in game.book.hard_levels.items()
        )
        for offer in super().offers(game, seat):
            yield replace(offer, groups=(*offer.groups, Group("Hard scenarios survived", more=counts)))

    def founding(self, game: Game) -> dict[str, Any]:
        founding = super().founding(game)
        if self.survived.keys() - game.book.hard_levels.keys():
            raise Refused("Only the hard difficulties are counted.", field="survived")
        survived = tuple(
            key
            for key in game.book.hard_levels
            for _ in range(within(self.survived.get(key, 0), 0, MOST_OF_ONE, "A count", f"survived.{key}"))
        )
        return {**founding, "survived": survived}

    def apply(self, game: Game, seat: int) -> None:
        super().apply(game, seat)
        if type_of(game, seat).outsider:
            territories.take(game, seat, territories.OUTSIDER)


class EnterFighter(takeover.GangCommand, frozen=True):
    """Gear that is named twice is carried twice."""

    label = "Enter a member"

    profile: str
    name: str = ""
    gear: tuple[str, ...] = ()
    old_wounds: int = 0
    resting: bool = False
    fights: int = 0
    kills: int = 0

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        held = takeover.options(ranks.on_offer(game, seat))
        slots = tuple(
            Field(
                f"gear[{slot}]", f"Gear {slot + 1}", "choice", profiles.gear_options(game.book), optional=True
            )
            for slot in range(MOST_CARRIED)
        )
        career = (
            *takeover.record_fields("fights", "kills"),
            count_field("old_wounds", "Hits lost for good", MOST_OF_ONE),
            Field("resting", "Misses the next fight", "flag"),
        )
        yield cls.offer(
            fields=(
                Field("profile", "Rank", "choice", held),
                Field("name", "Name", "text", optional=True),
                *slots[:2],
            ),
            groups=(Group("More gear", more=slots[2:]), Group("Wounds and record", more=career)),
        )

    def apply(self, game: Game, seat: int) -> None:
        rank = picked(game.book.ranks, self.profile, "ranks", "profile")
        ranks.require_vacancy(game, seat, rank)
        record = takeover.record(self, "fights", "kills")
        member = game.put(replace(ranks.enlist(game, seat, rank, self.name), **record))
        within(self.old_wounds, 0, ranks.hits(member) - 1, "The number of hits lost", "old_wounds")
        for wound in [wounds.OLD_WOUND] * self.old_wounds + [wounds.OUT_OF_IT] * self.resting:
            member = takeover.modify(game, member, wound)
        within(len(self.gear), 0, MOST_CARRIED, "The amount of gear", "gear")
        carried = [_gear(game, key) for key in self.gear]
        for entry in carried:
            arms.require_carrier(game, member, entry, "gear")
            arms.give(game, seat, entry.id, holder=member.key)
        arming = f", with {words.listing(entry.name for entry in carried)}" if carried else ""
        game.say(f"{member.name} ({member.title}) is entered for {game.name(seat)}{arming}.", seat)


class EnterStores(takeover.GangCommand, frozen=True):
    label = "Enter gear in the stash"

    gear: str
    count: int = 1

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        count = count_field("count", "How many?", MOST_OF_ONE, 1, low=1)
        yield cls.offer(fields=(Field("gear", "Gear", "choice", profiles.gear_options(game.book)), count))

    def apply(self, game: Game, seat: int) -> None:
        entry = _gear(game, self.gear)
        for _ in range(within(self.count, 1, MOST_OF_ONE, "The count", "count")):
            arms.give(game, seat, entry.id)
        game.say(f"{game.name(seat)} has {words.times(entry.name, self.count)} in its stash.", seat)


class EnterSkill(takeover.GangCommand, frozen=True):
    label = "Enter a skill"

    kind: str
    name: str

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        yield cls.offer(fields=skills.typing_fields(game))

    def apply(self, game: Game, seat: int) -> None:
        skills.learn_as_typed(game, seat, self.kind, self.name)


class EnterTerritory(takeover.GangCommand, frozen=True):
    label = "Enter a territory"

    territory: str

    @staticmethod
    def options(game: Game) -> dict[str, str]:
        return {key: each.name for key, each in game.book.territories.items() if key != territories.OUTSIDER}

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        super().ready(game, seat)
        if type_of(game, seat).outsider:
            raise Refused("Outsiders never gain or lose territory.")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        options = tuple(Option(key, name) for key, name in cls.options(game).items())
        yield cls.offer(fields=(Field("territory", "Territory", "choice", options),))

    def apply(self, game: Game, seat: int) -> None:
        picked(self.options(game), self.territory, "territories", "territory")
        territories.take(game, seat, self.territory)


class EnterHiredGun(takeover.GangCommand, frozen=True):
    """One who has been kept on for the next fight."""

    label = "Enter a hired gun"

    gun: str
    name: str = ""
    notes: str = ""

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        guns = takeover.options(game.book.hired_guns.values())
        yield cls.offer(
            detail="One who has been kept on for the next fight.",
            fields=(
                Field("gun", "Kind", "choice", guns),
                Field("name", "Name", "text", optional=True),
                Field("notes", "Cards, weapons or skills", "text", optional=True),
            ),
        )

    def apply(self, game: Game, seat: int) -> None:
        gun = picked(game.book.hired_guns, self.gun, "hired guns", "gun")
        hired_guns.require_place(game, seat, gun)
        hireling = hired_guns.take_on(game, seat, gun, self.name, self.notes)
        game.say(f"{hireling.name} ({gun.name}) is entered for {game.name(seat)}.", seat)


class EnterPrisoner(takeover.EnterPrisoner, frozen=True):
    """One of this gang's members, who is held by the gang in the seat `captor`."""

    explained = "The captor is asked what becomes of them once play is taken up."

    @classmethod
    def candidates(cls, game: Game, seat: int) -> list[records.Fighter]:
        return [each for each in roster.active(game, seat, Fighter) if not each.hired]

    def apply(self, game: Game, seat: int) -> None:
        member = departures.note(game, roster.find(game, seat, self.fighter, Fighter), searched=True)
        game.put(replace(member, status="captive", held_by=self.captor))
        game.say(held := f"{game.name(self.captor)} holds {member.name} captive.", seat)
        fate = captives.DecideFate(self.captor, seat, member.key)
        game.enqueue(records.gang_scope(self.captor), AwaitPlay(held), fate)


class EnterFight(takeover.BattleEntry, frozen=True):
    label = "Enter an unplayed fight"

    gangs: tuple[int, ...] = ()
    name: str = "Gang fight"
    difficulty: str = "easy"
    bail: int | str = fights.USUAL_BAIL

    @property
    def sides(self) -> tuple[int, ...]:
        return self.gangs

    @classmethod
    def own_fields(cls, game: Game) -> tuple[Field, ...]:
        return Field("gangs", "Gangs", "many", takeover.gang_options(game)), *fights.GangFight.naming(game)

    def apply(self, game: Game, seat: int) -> None:
        step = SetPaperFight(self.gangs, self.name, self.difficulty, str(self.bail))
        within(len(self.gangs), 2, MOST_SIDES, "The number of gangs", "gangs")
        step.terms.check(game, seat)
        step.terms.details()
        self.set_up_later(game, step)


class SetPaperFight(Step, frozen=True):
    gangs: tuple[int, ...]
    name: str
    difficulty: str
    bail: str

    @property
    def terms(self) -> fights.GangFight:
        return fights.GangFight(name=self.name, difficulty=self.difficulty, bail=self.bail)

    def resolve(self, game: Game, reply: Reply) -> Steps:
        self.terms.set_up(game, self.gangs, **self.terms.details())
        return None


class TakeUpPlay(takeover.TakeUpPlay, frozen=True):
    @classmethod
    def problems(cls, game: Game, gang: records.Gang) -> Iterator[str]:
        if gang.status == "active" and not ranks.strength(game, gang.seat)[LEADER]:
            yield "needs a Leader"

    def open_next(self, game: Game) -> None:
        for gang in playing(game):
            game.change_gang(gang.seat, fought_round=game.turn, collected_round=game.turn)
        game.put(replace(game.state, turn=self.turn, phase=FIGHTS))
        game.say(f"Round {game.turn} opens.", event="turn-opened")
