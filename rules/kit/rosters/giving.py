"""Giving a ruleset's own commands, as its `Rostering` does."""

from collections.abc import Mapping
from typing import Any

from rules.core.records import Fighter
from rules.core.values import replace
from rules.engine import run
from rules.engine.game import Game
from rules.engine.parsing import parse_command
from rules.kit import roster as gangs
from rules.kit.features.rosters import Listed


def give(game: Game, seat: int, command: str, **arguments: Any) -> None:
    """One of the ruleset's commands, as part of another. It is checked as if a player had sent it."""
    parsed = parse_command(game.ruleset, {"command": command, **arguments})
    run.ready(game, type(parsed), seat)
    parsed.check(game, seat)
    parsed.apply(game, seat)


def recruit(game: Game, seat: int, profile: str, name: str, count: int) -> list[int]:
    """Those after the first get numbered names. Gives their keys."""
    keys = []
    for number in range(1, count + 1):
        numbered = f"{name[:36]} {number}" if name and number > 1 else name
        give(game, seat, "recruit", profile=profile, name=numbered)
        keys.append(gangs.everyone(game, seat, Fighter)[-1].key)
    return keys


def needs_founding(game: Game, seat: int) -> bool:
    return not game.seat(seat).gang or game.gang(seat).status == "retired"


def rename(game: Game, seat: int, name: str) -> None:
    if name != game.gang(seat).name:
        give(game, seat, "rename-gang", name=name)


def set_switch(game: Game, switch: str, value: int) -> None:
    game.put(replace(game.state, settings={**game.state.settings, switch: value}))


def filled(columns: Mapping[str, Listed | int | None]) -> dict[str, Listed]:
    """A line's `more`, without what is empty, zero or unticked."""
    return {
        column: "yes" if value is True else str(value) if isinstance(value, int) else value
        for column, value in columns.items()
        if value
    }
