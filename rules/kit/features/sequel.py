"""A ruleset whose campaigns lead on to a next one."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from rules.core.values import Value
from rules.engine.game import Game
from rules.engine.inputs import Command


class Heir(Value, frozen=True):
    """A player of a finished campaign, and the points that they start the next one with."""

    seat: int
    points: int
    why: str


@runtime_checkable
class HasSequel(Protocol):
    def heirs(self, game: Game) -> list[Heir]:
        """Those who go on to the next campaign, in their order of choosing."""

    def sequel(self, game: Game) -> str:
        """The name of the next campaign, once it has been started."""

    def hand_on(self, name: str) -> Command:
        """The command that notes the next campaign in this one. It is refused before the end, or twice."""

    def inheritance(self, heirs: Sequence[Heir]) -> Command:
        """The command that hands them their points, given with their seats in the new campaign."""
