"""Forces as roster lines, and back."""

from collections.abc import Sequence

from rules.engine.game import Game
from rules.features.rosters import Faction, Layout, Rostering
from rules.rosters.entering import EnterRoster
from rules.rosters.typed import SPECIAL_RULES, TypedRostering, stat_columns
from rules.uprising.forces import FORCE
from rules.uprising.records import POINTS
from rules.uprising.ruleset import Uprising

__all__ = ["ROSTERING", "EnterRoster"]

_ALIASES = {"m": ("Move",), "a": ("Armor", "Armour"), "h": ("Hits",)}


class Forces(TypedRostering):
    currency = POINTS
    layout = Layout((*stat_columns(Uprising.freeform.stats, _ALIASES), SPECIAL_RULES), free_form=True)

    def factions(self, game: Game) -> Sequence[Faction]:
        return (Faction(FORCE, "", {}),)


ROSTERING: Rostering = Forces()
