"""Who wins each scenario, as things stand. The report and the tracker both ask here."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from rules.games.wasteland.game import Game
from rules.games.wasteland.records import Battle, Report
from rules.games.wasteland.roster.presence import available

Winner = Literal["attacker", "defender", "draw", ""]

MARKERS, POINTS_A_MARKER = 3, 5
PERCENT_TO_ADVANCE = 30
# The side that can leave the table without routing: 0 is the attacker, and 1 the defender.
EXITS = {"advance": 0, "raid": 0, "rescue": 0, "free-the-hostage": 0, "ambush": 1, "hostage-taking": 1}


class Force(NamedTuple):
    standing: int  # on the table, or still to come
    lost: int = 0  # fallen or routed
    exited: int = 0


class Position(NamedTuple):
    """`prize_out` is the item, prisoner or hostage having left the table with the side that wants it."""

    attacker: Force
    defender: Force
    markers: int = 0
    prize_out: bool = False
    hostage_killed: bool = False
    survivor_takes_all: bool = False

    @property
    def cleared(self) -> bool:
        return not (self.attacker.standing and self.defender.standing)

    @property
    def survivor(self) -> Winner:
        return _higher(bool(self.attacker.standing), bool(self.defender.standing)) if self.cleared else ""


class Verdict(NamedTuple):
    """With no `winner` it is undecided. `ending` says why the game is over, if it is."""

    winner: Winner
    ending: str = ""


def _higher(attacker: int, defender: int) -> Winner:
    return "draw" if attacker == defender else "attacker" if attacker > defender else "defender"


def _if_cleared(position: Position) -> str:
    return "A side has nobody left on the table." if position.cleared else ""


def needed_to_advance(attacker: Force) -> int:
    return -(-sum(attacker) * PERCENT_TO_ADVANCE // 100)


def escapes(position: Position) -> int:
    unopposed = position.survivor_takes_all and position.survivor == "defender"
    return position.defender.exited + position.defender.standing * unopposed


def markers_taken(position: Position) -> int:
    return MARKERS if position.survivor_takes_all and position.survivor == "attacker" else position.markers


def patrol_points(position: Position) -> tuple[int, int]:
    taken = markers_taken(position)
    return taken * POINTS_A_MARKER, (MARKERS - taken) * POINTS_A_MARKER


def skirmish(position: Position) -> Verdict:
    by_losses = _higher(position.defender.lost, position.attacker.lost)
    return Verdict(
        by_losses if position.survivor in ("", "draw") else position.survivor, _if_cleared(position)
    )


def advance(position: Position) -> Verdict:
    attacker, needed = position.attacker, needed_to_advance(position.attacker)
    if attacker.exited >= needed:
        return Verdict("attacker", "Enough attackers are through.")
    if position.survivor == "draw":
        return Verdict("draw", _if_cleared(position))
    if attacker.exited + attacker.standing < needed:
        return Verdict("defender", "Too few attackers are left to get through.")
    return Verdict(position.survivor or "defender", _if_cleared(position))


def ambush(position: Position) -> Verdict:
    return Verdict(_higher(position.defender.lost, escapes(position)), _if_cleared(position))


def patrol(position: Position) -> Verdict:
    taken = markers_taken(position)
    ending = _if_cleared(position) or ("Every marker is claimed." if taken == MARKERS else "")
    return Verdict(_higher(taken, MARKERS - taken), ending)


def assault(position: Position) -> Verdict:
    return Verdict(position.survivor, _if_cleared(position))


def raid(position: Position) -> Verdict:
    return Verdict("attacker", "The item is off the table.") if position.prize_out else assault(position)


def rescue(position: Position) -> Verdict:
    if position.prize_out:
        return Verdict("attacker", "The captive is off the table.")
    return Verdict("attacker" if position.survivor == "attacker" else "defender", _if_cleared(position))


def hostage_taking(position: Position) -> Verdict:
    return Verdict("defender", "The hostage is off the table.") if position.prize_out else assault(position)


def free_the_hostage(position: Position) -> Verdict:
    return Verdict("draw", _if_cleared(position)) if position.hostage_killed else rescue(position)


RULES: dict[str, Callable[[Position], Verdict]] = {
    rule.__name__.replace("_", "-"): rule
    for rule in (skirmish, advance, ambush, patrol, raid, assault, rescue, hostage_taking, free_the_hostage)
}


def position_of(game: Game, battle: Battle, report: Report) -> Position:
    objective, forces = report.objective, []
    for side, seat in enumerate(battle.seats):
        showings = (report.fighters.get(str(fighter.ref)) for fighter in available(game, seat))
        fates = [showing.fate for showing in showings if showing and showing.fate != "absent"]
        standing = fates.count("standing")
        exited = (objective.exited or 0) if EXITS.get(battle.scenario) == side else 0
        reserves = objective.reserves if seat == battle.defender else 0
        forces.append(Force(standing - exited + reserves, len(fates) - standing, exited))
    return Position(
        forces[0],
        forces[1],
        markers=objective.markers or 0,
        prize_out=objective.prize == "out",
        hostage_killed=objective.prize == "killed",
        survivor_takes_all=bool(game.setting("sole-survivor")),
    )


def verdict(game: Game, battle: Battle, report: Report) -> Verdict:
    if report.towel:
        winner: Winner = "defender" if report.towel == battle.attacker else "attacker"
        return Verdict(winner, f"{game.name(report.towel)} has thrown in the towel.")
    # In a house scenario only a wipe-out can be told from here. Otherwise the players say who won.
    return RULES.get(battle.scenario, assault)(position_of(game, battle, report))
