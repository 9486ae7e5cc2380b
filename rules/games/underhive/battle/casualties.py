"""Reading a report: who fought, who counts as wounded, and when a gang bails."""

from rules.games.underhive.book.currencies import ONE
from rules.games.underhive.book.schema import JUVE
from rules.games.underhive.game import Game
from rules.games.underhive.records import Fighter, Report, Showing
from rules.games.underhive.roster import ranks

HALF = ONE // 2


def fielded(game: Game, report: Report, seat: int) -> list[tuple[Fighter, Showing]]:
    """A gang's members and hired guns that took part, and are still with it."""
    showings = ((fighter, report.members.get(fighter.ref)) for fighter in ranks.fit(game, seat))
    return [(fighter, showing) for fighter, showing in showings if showing and showing.fate != "absent"]


def hits_left(fighter: Fighter, showing: Showing) -> int:
    return ranks.hits(fighter) if showing.hits is None else showing.hits


def bail_share(game: Game, fighter: Fighter, showing: Showing) -> int:
    """What one model adds to its gang's bail total, in quarters."""
    if fighter.hired:
        return 0
    if fighter.profile == JUVE:
        return HALF if showing.down else 0
    if showing.down:
        return ONE
    left, threshold = hits_left(fighter, showing), game.book.ranks[fighter.profile].bails_at
    hurt = left <= threshold and left < ranks.hits(fighter, rested=True)
    return HALF if hurt or showing.fate == "wounded" else 0


def bail_total(game: Game, report: Report, seat: int) -> int:
    return sum(bail_share(game, fighter, showing) for fighter, showing in fielded(game, report, seat))


def rolls_as_wounded(fighter: Fighter, showing: Showing) -> bool:
    if fighter.hired or showing.fate == "killed" or showing.carried_off:
        return False
    return showing.fate != "standing" or 2 * hits_left(fighter, showing) <= ranks.hits(fighter, rested=True)
