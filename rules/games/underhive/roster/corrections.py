"""An organizer's corrections to what only this ruleset has."""

from collections import Counter
from collections.abc import Iterator

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option
from rules.core.records import Fighter as CommonFighter
from rules.core.values import replace
from rules.games.underhive.book.schema import GANGER, JUVE, LEADER, EquipmentCard
from rules.games.underhive.display import profiles
from rules.games.underhive.game import Game
from rules.games.underhive.post_game import wounds
from rules.games.underhive.records import Block, Fighter
from rules.games.underhive.roster import arms, mending, ranks, skills
from rules.games.underhive.roster.holdings import find_item, items, type_of
from rules.games.underhive.turn import territories
from rules.kit import roster
from rules.kit.corrections import Correction, FighterCorrection

MOST_SURVIVED = 50
WOUNDS = {wound.id: wound for wound in (wounds.OUT_OF_IT, wounds.OLD_WOUND)}


class GiveGear(Correction, frozen=True):
    label = "Give a weapon or vehicle"
    explanation = "It goes to the stash, and nothing is paid."

    gear: str

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        yield cls.offer(fields=(Field("gear", "What?", "choice", profiles.gear_options(game.book)),))

    def correct(self, game: Game, seat: int) -> None:
        if (entry := game.book.gear.get(self.gear)) is None:
            raise Refused("Pick something from the list.", field="gear")
        arms.give(game, seat, entry.id)
        game.say(f"{game.name(seat)} is given {entry.name}.", seat)


class GiveCard(Correction, frozen=True):
    label = "Give an equipment card"
    explanation = "Nothing is paid."

    name: str
    value: int | str = 0

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        yield cls.offer(
            fields=(Field("name", "Card", "text"), Field("value", "Value in credits", "text", value="0"))
        )

    def correct(self, game: Game, seat: int) -> None:
        arms.give_card(game, seat, EquipmentCard(self.name, self.value))


class CorrectDamage(Correction, frozen=True):
    label = "Set a vehicle's damage"
    explanation = "Each point takes a credit off its worth."

    item: int
    damage: int = 0

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        vehicles = (item for item in items(game, seat) if arms.kind_of(game, item) == "vehicle")
        if options := tuple(Option(str(item.key), item.name, f"{item.damage} damage") for item in vehicles):
            damage = Field("damage", "Damage", "number", value=0, low=0)
            yield cls.offer(fields=(Field("item", "Vehicle", "choice", options), damage))

    def correct(self, game: Game, seat: int) -> None:
        if arms.kind_of(game, item := find_item(game, seat, self.item)) != "vehicle":
            raise Refused("Only a vehicle takes damage.", field="item")
        if self.damage < 0:
            raise Refused("Damage cannot be less than 0.", field="damage")
        game.put(replace(item, damage=self.damage))
        game.say(f"The {item.name} of {game.name(seat)} has {self.damage} damage.", seat)


class GiveSkill(Correction, frozen=True):
    label = "Give a skill"
    explanation = "Nothing is paid. Secondary skills may not outnumber primary ones."

    kind: str
    name: str

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        yield cls.offer(fields=skills.typing_fields(game))

    def correct(self, game: Game, seat: int) -> None:
        skills.learn_as_typed(game, seat, self.kind, self.name)


class RemoveSkill(Correction, frozen=True):
    label = "Remove a skill"
    explanation = "Nothing is refunded. Secondary skills may not outnumber primary ones."

    name: str

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        if names := dict.fromkeys(skill.name for skill in game.gang(seat).skills):
            yield cls.offer(
                fields=(Field("name", "Skill", "choice", tuple(Option(name, name) for name in names)),)
            )

    def correct(self, game: Game, seat: int) -> None:
        known = list(game.gang(seat).skills)
        if (skill := next((skill for skill in known if skill.name == self.name), None)) is None:
            raise Refused("The gang has no such skill.", field="name")
        known.remove(skill)
        game.change_gang(seat, skills=tuple(known))
        game.say(f"{game.name(seat)} no longer has {skill.name}.", seat)


class CorrectTerritory(Correction, frozen=True):
    """A free type is given to the gang; the key of one that it holds puts that back on the list."""

    label = "Give or take a territory"
    explanation = "One that is taken goes back on the list. What it has paid stays."

    territory: str

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        if game.gang(seat).status == "retired" or type_of(game, seat).outsider:
            raise Refused("This gang cannot gain or lose territory.")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        options = (
            *(Option(free.value, free.label, heading="Give") for free in territories.free_options(game)),
            *(
                Option(block.key, territories.name(game, block), heading="Take")
                for block in territories.held(game, seat)
            ),
        )
        yield cls.offer(fields=(Field("territory", "Territory", "choice", options),))

    def correct(self, game: Game, seat: int) -> None:
        if game.get(Block, self.territory):
            game.delete(block := territories.find_own(game, seat, self.territory, "territory"))
            game.say(f"{game.name(seat)} loses the {territories.name(game, block)}.", seat)
        else:
            territories.require_free(game, self.territory)
            territories.take(game, seat, self.territory)


class CorrectSurvived(Correction, frozen=True):
    label = "Set the hard scenarios survived"
    explanation = "These figures replace the gang's. Out Points that it has left with stay."

    survived: dict[str, int] = {}

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        survived = game.gang(seat).survived
        yield cls.offer(
            fields=tuple(
                Field(f"survived.{level}", name, "number", (), survived.count(level), 0, MOST_SURVIVED)
                for level, name in game.book.hard_levels.items()
            )
        )

    def correct(self, game: Game, seat: int) -> None:
        for level, number in sorted(self.survived.items()):
            if level not in game.book.hard_levels or not 0 <= number <= MOST_SURVIVED:
                raise Refused(
                    f"Enter from 0 to {MOST_SURVIVED} for each hard level.", field=f"survived.{level}"
                )
        survived = tuple(level for level in game.book.hard_levels for _ in range(self.survived.get(level, 0)))
        survived += tuple(level for level in game.gang(seat).survived if level not in game.book.hard_levels)
        game.change_gang(seat, survived=survived)
        names = Counter(game.book.difficulties[level].name for level in survived)
        listed = words.listing([words.times(*each) for each in names.items()] or ["none"])
        game.say(f"The hard scenarios that {game.name(seat)} has survived: {listed}.", seat)


def _is_member(game: Game, fighter: CommonFighter) -> bool:
    return fighter.status == "active" and fighter.profile in game.book.ranks


class CorrectRank(FighterCorrection, frozen=True):
    label = "Change rank"
    explanation = "Nothing is paid or refunded. Lost hits are forgotten, and barred weapons go to the stash."

    profile: str

    @classmethod
    def fields_for(cls, game: Game, fighter: CommonFighter) -> tuple[Field, ...] | None:
        others = tuple(
            Option(rank.id, rank.name)
            for rank in ranks.on_offer(game, fighter.seat)
            if rank.id != fighter.profile
        )
        return (Field("profile", "To", "choice", others),) if _is_member(game, fighter) else None

    def correct(self, game: Game, seat: int) -> None:
        if (rank := game.book.ranks.get(self.profile)) is None:
            raise Refused("Pick one of the ranks that are listed.", field="profile")
        ranks.require_vacancy(game, seat, rank)
        member = roster.find(game, seat, self.fighter, Fighter)
        if rank.id == JUVE:
            ranks.require_minders(game, seat, juves=1, gangers=-(member.profile == GANGER))
        mending.change_rank(game, member, rank)
        mending.require_fit_to_start(game, seat)
        if member.profile == LEADER:
            game.say(f"{game.name(seat)} has no Leader, and has to find one by the next round.", seat)


class AddWound(FighterCorrection, frozen=True):
    label = "Add a wound"
    explanation = "It does all that a rolled one does."

    wound: str

    @classmethod
    def fields_for(cls, game: Game, fighter: CommonFighter) -> tuple[Field, ...] | None:
        options = tuple(Option(wound.id, wound.name, wound.text) for wound in WOUNDS.values())
        return (Field("wound", "Which?", "choice", options),) if _is_member(game, fighter) else None

    def correct(self, game: Game, seat: int) -> None:
        member = roster.find(game, seat, self.fighter, Fighter)
        if (wound := WOUNDS.get(self.wound)) is None:
            raise Refused("Pick one of the wounds that are listed.", field="wound")
        if not wound.changes and member.has(wound.id):
            raise Refused(f"{member.name} has that already.", field="wound")
        if wound.changes and ranks.hits(member) == 1:
            raise Refused(f"{member.name} has only one hit to lose.", field="wound")
        roster.modify(game, member, replace(wound, source="an organizer"))
        game.say(f"{member.name}: {wound.name}.", seat, tone="bad")
