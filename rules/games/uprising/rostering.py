"""Forces as roster lines, and back."""

from collections.abc import Sequence

from rules.engine.game import Game
from rules.games.uprising.forces import FORCE
from rules.games.uprising.records import POINTS
from rules.games.uprising.ruleset import Uprising
from rules.kit.features.rosters import Faction, Layout, Rostering
from rules.kit.rosters.entering import EnterRoster
from rules.kit.rosters.typed import SPECIAL_RULES, TypedRostering, stat_columns

__all__ = ["ROSTERING", "EnterRoster"]

_ALIASES = {"m": ("Move",), "a": ("Armor", "Armour"), "h": ("Hits",)}


class Forces(TypedRostering):
    currency = POINTS
    layout = Layout((*stat_columns(Uprising.freeform.stats, _ALIASES), SPECIAL_RULES), free_form=True)

    def factions(self, game: Game) -> Sequence[Faction]:
        return (Faction(FORCE, "", {}),)


ROSTERING: Rostering = Forces()
