"""What a ruleset knows about the house rules that it was made with."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.core.records import HouseRule
from rules.engine.game import BookT
from rules.engine.ruleset import Ruleset


class Variant(NamedTuple):
    """A part of any ruleset that has house rules."""

    printed: Ruleset
    rules: tuple[HouseRule, ...]
    lapsed: Mapping[int, str]  # why each rule that does not fit the book is set aside, by its key


def of(ruleset: Ruleset) -> Variant:
    return ruleset.part(Variant) if ruleset.has(Variant) else Variant(ruleset, (), {})


def printed(ruleset: Ruleset[BookT]) -> Ruleset[BookT]:
    """The ruleset with no house rules."""
    return of(ruleset).printed


def rules_of(ruleset: Ruleset) -> tuple[HouseRule, ...]:
    return ruleset.part(Variant).rules if ruleset.has(Variant) else ()
