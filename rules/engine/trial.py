"""Trying something out on a copy of a game."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from rules.core.offers import refusal
from rules.engine.game import Game
from rules.engine.groups import Groups, grouped


class _Copy:
    """A source that holds what a game holds now, unsaved changes and all."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def load(self, kind: str, groups: Collection[int] | None) -> Groups:
        shape = self.game.ruleset.kinds[kind]
        if groups is None:
            return grouped(self.game.everything(shape))
        return {group: self.game.group(shape, group).copy() for group in groups}


def copy_of(game: Game) -> Game:
    copy: Game = Game(game.ruleset, _Copy(game))
    copy.under_way = game.under_way
    return copy


class Rehearsal(NamedTuple):
    said: str
    refusal: str


def rehearse(game: Game, action: Callable[..., object], *arguments: object) -> Rehearsal:
    """What `action(game, *arguments)` would put in the log. It must roll no dice."""
    copy = copy_of(game)
    refused = refusal(action, copy, *arguments)
    return Rehearsal("" if refused else " ".join(line.text for line in copy.lines), refused)
