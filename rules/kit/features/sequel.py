"""A ruleset whose campaigns lead on to a next one."""

from collections.abc import Callable
from typing import NamedTuple

from rules.core.values import Value
from rules.engine.inputs import Command
from rules.engine.ruleset import OfGame


class Heir(Value, frozen=True):
    """A player of a finished campaign, and the points that they start the next one with."""

    seat: int
    points: int
    why: str


class Sequel(NamedTuple):
    heirs: OfGame[list[Heir]]  # those who go on to the next campaign, in their order of choosing
    name: OfGame[str]  # of the next campaign, once it has been started
    hand_on: Callable[[str], Command]  # notes the next campaign in this one; refused before the end, or twice
    inheritance: Callable[[tuple[Heir, ...]], Command]  # hands them their points, in the new campaign
