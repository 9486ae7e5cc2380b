"""The part of a ruleset that every league shares."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules.core.appearances import Appearance
from rules.core.currency import POINTS, Currency
from rules.core.display import Column, Note, Phase, Standing, Task
from rules.engine.game import AnyGame, BookT
from rules.engine.inputs import Command
from rules.engine.ruleset import Bot, Feature, Inputs, OfGame, OfSeat
from rules.kit import ruleset
from rules.kit.freeform import commands as freeform
from rules.kit.league import appearances as careers
from rules.kit.league import bot, decisions, lists, matches, rounds, table
from rules.kit.matches import AcceptBattle, AddBattle, DeclineBattle, PlayAfterAll, StartBattle
from rules.kit.open_play import CloseRound
from rules.kit.ratings import Scoring
from rules.kit.tonight import StartTonight

COMMON: Inputs = (
    *ruleset.COMMON,
    freeform,
    lists,
    rounds,
    decisions,
    StartBattle,
    AcceptBattle,
    DeclineBattle,
    PlayAfterAll,
    AddBattle,
    StartTonight,
    CloseRound,
)
PARTS = (matches.MATCHES, Scoring(table.scores))

# Lists have no treasury, stores or wounds, and a locked one is not to be changed.
UNUSED = (
    "correct-money",
    "remove-item",
    "remove-modifier",
    "remove-fighter",
    "restore-fighter",
    "rename-fighter",
)


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class LeagueRuleset(ruleset.KitRuleset[BookT]):
    """Its rulings must have the switch "points-limit", and "minor-win-points" if it has minor victories."""

    features: frozenset[Feature] = frozenset({"league"})
    currencies: tuple[Currency, ...] = (POINTS,)
    task: OfSeat[Task | None] = rounds.task
    organizers_tasks: OfGame[Iterator[str]] = rounds.organizers_tasks
    phases: OfSeat[tuple[Phase, ...]] = rounds.phases
    due: OfGame[bool] = rounds.due
    advance: OfGame[None] = rounds.advance
    hurry: OfSeat[None] = rounds.hurry
    hurrying: str = "For {} still writing, hands in the list if it is legal, and otherwise stops waiting."
    leavers_forfeit: bool = True
    battle_ended: Callable[[AnyGame, Any], None] = matches.after_battle
    reminders: OfSeat[Iterator[Note]] = rounds.reminders
    standing_columns: tuple[Column, ...] = table.COLUMNS
    standings: OfGame[list[Standing]] = table.standings
    appearances: Callable[[AnyGame, Any], Iterable[Appearance]] = careers.appearances
    successors: OfSeat[Mapping[int, int]] = careers.successors
    bot: Bot = bot.choose
    violations: OfGame[Iterator[str]] = lists.violations

    @cached_property
    def commands(self) -> dict[str, type[Command]]:
        """Pages keep this order, so copying and removing a line go after each game's ways to change it."""
        ordered = sorted(
            super().commands.items(), key=lambda entry: issubclass(entry[1], freeform.OnEachLine)
        )
        return {tag: command for tag, command in ordered if tag not in UNUSED}
