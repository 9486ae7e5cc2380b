"""A ruleset that is built from the kit: it has the common commands, and house rules."""

from rules.core.offers import Offer
from rules.core.records import State
from rules.engine.game import BookT, Game
from rules.engine.ruleset import Inputs, Ruleset
from rules.kit import (
    answers,
    battles,
    corrections,
    debrief,
    ending,
    results,
    roster,
    seasons,
    seats,
    settings,
    turns,
    unplayed,
    veterans,
)
from rules.kit.house_rules import edits, marks

COMMON: Inputs = (
    answers,
    seats,
    turns,
    settings,
    ending,
    seasons,
    veterans,
    roster,
    battles,
    unplayed,
    results,
    debrief,
    corrections,
)


class KitRuleset(Ruleset[BookT]):
    def as_played(self, state: State) -> Ruleset[BookT]:
        return edits.variant(self, state.house_rules)

    def finished(self, game: Game, seat: int, offer: Offer) -> Offer:
        return marks.on_offer(game, seat, seasons.as_last_season(game, seat, offer))
