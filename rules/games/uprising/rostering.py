"""Forces as roster lines, and back."""

from collections.abc import Sequence

from rules.core.currency import POINTS
from rules.engine.game import Game
from rules.games.uprising.forces import FORCE, STATS
from rules.kit.features.rosters import Faction, Layout
from rules.kit.rosters.typed import SPECIAL_RULES, TypedRostering, stat_columns

_ALIASES = {"m": ("Move",), "a": ("Armor", "Armour"), "h": ("Hits",)}


class Forces(TypedRostering):
    currency = POINTS
    layout = Layout((*stat_columns(STATS, _ALIASES), SPECIAL_RULES), free_form=True)

    def factions(self, game: Game) -> Sequence[Faction]:
        return (Faction(FORCE, "", {}),)
