"""A ruleset as one campaign plays it."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from functools import lru_cache
from typing import TYPE_CHECKING, cast

import msgspec

from rules.core.records import HouseRule
from rules.kit.house_rules.base import book_of, house_of

if TYPE_CHECKING:
    from rules.engine.ruleset import Ruleset
    from rules.kit.house_rules.edits import Edit


def printed(ruleset: Ruleset) -> Ruleset:
    """The ruleset with no house rules."""
    found: Ruleset = getattr(ruleset, "printed", ruleset)
    return found


def rules_of(ruleset: Ruleset) -> tuple[HouseRule, ...]:
    return getattr(ruleset, "house_rules", ())


def edit_of(ruleset: Ruleset, rule: HouseRule) -> Edit:
    return cast("Edit", msgspec.convert(rule.edit, ruleset.commands[rule.edit["command"]]))


def variant(ruleset: Ruleset, rules: tuple[HouseRule, ...]) -> Ruleset:
    original = printed(ruleset)
    return _variant(original, msgspec.json.encode(rules, order="sorted")) if rules else original


@lru_cache(maxsize=128)
def _variant(original: Ruleset, encoded: bytes) -> Ruleset:
    return amended(original, msgspec.json.decode(encoded, type=list[HouseRule]))


def amended(ruleset: Ruleset, further: Iterable[HouseRule]) -> Ruleset:
    """With more rules. Raises `BadData` if the book that they make fails the checks on the printed one."""
    house, book, rules = house_of(ruleset), book_of(ruleset), rules_of(ruleset)
    for rule in further:
        edit, rules = edit_of(ruleset, rule), (*rules, rule)
        book = edit.keep(book) if rule.withdrawn else edit.amend(ruleset, book)
    house.check(book)
    kinds = ruleset.kinds  # shared, so that records read under one variant equal those made under another
    result = copy(ruleset)
    vars(result).update(book=book, printed=printed(ruleset), house_rules=rules, kinds=kinds)
    return result
