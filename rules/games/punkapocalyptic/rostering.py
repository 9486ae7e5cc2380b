"""Gangs as roster lines, and back. The community's BattleScribe catalogue is in Spanish."""

from typing import Any, cast

from rules.core.values import replace
from rules.games.punkapocalyptic.game import Game
from rules.games.punkapocalyptic.gangs import MOST_BULLETS, STATS
from rules.games.punkapocalyptic.records import Model
from rules.kit.features.rosters import Column, Layout, RosterLine, Supply
from rules.kit.freeform.lines import MOST_COST, Entry
from rules.kit.rosters import cells
from rules.kit.rosters.giving import filled
from rules.kit.rosters.typed import SPECIAL_RULES, LeagueRostering, stat_columns

BULLETS = Column("bullets", "Bullets", ("Balas", "Munición"), secret=True)
BULLETS_COST = Column("bullets-cost", "Bullets cost", ("Bullet cost", "Cost of bullets"), secret=True)
DEPLOYS_LATE = Column("deploys-late", "Deploys late", ("Late",), flag=True, secret=True)

_ALIASES = {
    "act": ("Actions", "Acciones"),
    "com": ("Combat", "Combate"),
    "pre": ("Precision",),
    "agi": ("Agility", "Agilidad"),
    "str": ("Strength", "Fuerza"),
    "tou": ("Toughness", "Dureza"),
    "tec": ("Tech", "Technique", "Técnica"),
}
_AMMUNITION = Supply(
    r"munici[oó]n|balas?( .+)?|((extra|spare) )?(bullets?|ammo|ammunition)",
    ("Nº de Balas", "N° de Balas", "Balas", "Bullets"),
    BULLETS.id,
    BULLETS_COST.id,
)


def _number(line: RosterLine, column: Column, most: int) -> int:
    text = cells.text_in(line, column.id)
    return 0 if cells.blank(text) else cells.whole(text, column.heading, column.id, 0, most)


class Gangs(LeagueRostering):
    layout = Layout(
        (*stat_columns(STATS, _ALIASES), SPECIAL_RULES, BULLETS, BULLETS_COST, DEPLOYS_LATE),
        free_form=True,
        supply=_AMMUNITION,
    )

    def typed(self, line: RosterLine) -> dict[str, Any]:
        return super().typed(line) | {
            "bullets": _number(line, BULLETS, MOST_BULLETS),
            "bullets_cost": _number(line, BULLETS_COST, MOST_COST),
            "deploys_late": cells.flag(line, DEPLOYS_LATE.id, DEPLOYS_LATE.heading),
        }

    def price(self, typed: dict[str, Any]) -> int:
        return int(typed["cost"] + typed["bullets_cost"])

    def line(self, game: Game, entry: Entry) -> RosterLine:
        model, line = cast(Model, entry), super().line(game, entry)
        bullets = model.known_bullets
        secrets = {
            BULLETS.id: bullets.count,
            BULLETS_COST.id: bullets.cost,
            DEPLOYS_LATE.id: model.deploys_late,
        }
        return replace(line, more=line.more | filled(secrets))
