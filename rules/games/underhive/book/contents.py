"""Everything that the underhive rules look up, loaded once from `fixtures/underhive/`."""

from functools import cache

from rules.core.charts import Chart
from rules.core.data import Ruling, by_id, load, resolve
from rules.core.display import Note
from rules.core.values import Value
from rules.games.underhive.book.currencies import Written, quarters
from rules.games.underhive.book.schema import (
    Difficulty,
    EquipmentCard,
    Figures,
    GangType,
    Gear,
    HiredGun,
    Rank,
    SkillClass,
    Territory,
    WoundedRow,
)
from rules.games.uprising import book as uprising
from rules.kit import schedule


class Names(Value, frozen=True):
    members: tuple[str, ...]
    gangs: tuple[str, ...]


class Book(Value, frozen=True):
    starting_points: Written
    ranks: dict[str, Rank]  # lowest first
    types: dict[str, GangType]
    hired_guns: dict[str, HiredGun]
    gear: dict[str, Gear]
    territories: dict[str, Territory]
    difficulties: dict[str, Difficulty]
    figures: Figures
    wounded: Chart[WoundedRow]
    skill_classes: dict[str, SkillClass]
    equipment_deck: tuple[EquipmentCard, ...]
    hazards: tuple[Note, ...]
    names: Names
    arc: uprising.Arc
    rulings: dict[str, Ruling]

    @property
    def hard_levels(self) -> dict[str, str]:
        """The names of the difficulties that give Out Points, by id."""
        return {level.id: level.name for level in self.difficulties.values() if level.out_points}


class _GangsFile(Value, frozen=True):
    starting_points: Written
    ranks: tuple[Rank, ...]
    types: tuple[GangType, ...]
    hired_guns: tuple[HiredGun, ...]


class _CampaignFile(Value, frozen=True):
    territories: tuple[Territory, ...]
    difficulties: tuple[Difficulty, ...]
    figures: Figures
    wounded: Chart[WoundedRow]
    skill_classes: tuple[SkillClass, ...]
    equipment_deck: tuple[EquipmentCard, ...]
    hazards: tuple[Note, ...]


@cache
def book() -> Book:
    gangs, campaign = load("underhive/gangs", _GangsFile), load("underhive/campaign", _CampaignFile)
    arc = uprising.book()
    found = Book(
        starting_points=gangs.starting_points,
        ranks=by_id("Ranks", gangs.ranks),
        types=by_id("Gang types", gangs.types),
        hired_guns=by_id("Hired guns", gangs.hired_guns),
        gear=by_id("Gear", load("underhive/gear", tuple[Gear, ...])),
        territories=by_id("Territories", campaign.territories),
        difficulties=by_id("Difficulties", campaign.difficulties),
        figures=campaign.figures,
        wounded=campaign.wounded,
        skill_classes=by_id("Skill classes", campaign.skill_classes),
        equipment_deck=campaign.equipment_deck,
        hazards=campaign.hazards,
        names=load("underhive/names", Names),
        arc=arc,
        rulings=by_id(
            "Rulings",
            [
                *load("underhive/rulings", tuple[Ruling, ...]),
                *schedule.rulings("schedule", "ranking"),
                *arc.rulings.values(),
            ],
        ),
    )
    check(found)
    return found


def check(found: Book) -> None:
    uprising.check(found.arc)
    for kind in found.types.values():
        classes = filter(None, [kind.primary, *kind.secondary, kind.starting_skill])
        resolve(kind.name, "skill class", classes, found.skill_classes)
        resolve(kind.name, "rank", [*kind.extra_hits, *kind.extra_weapons], found.ranks)
    for entry in found.gear.values():
        resolve(entry.name, "gang type", entry.only, found.types)
        quarters(entry.cost)
