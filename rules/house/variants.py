"""A ruleset as one campaign plays it."""

from __future__ import annotations

from copy import copy
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import msgspec

from rules.records import HouseRule

if TYPE_CHECKING:
    from rules.ruleset import Ruleset


def printed(ruleset: Ruleset) -> Ruleset:
    """The ruleset with no house rules."""
    found: Ruleset = getattr(ruleset, "printed", ruleset)
    return found


def variant(ruleset: Ruleset, rules: tuple[HouseRule, ...]) -> Ruleset:
    """Raises `BadData` if the book that they make fails the checks on the printed one."""
    return (
        _variant(printed(ruleset), msgspec.json.encode(rules, order="sorted")) if rules else printed(ruleset)
    )


@lru_cache(maxsize=128)
def _variant(ruleset: Any, encoded: bytes) -> Ruleset:
    book = ruleset.book
    for rule in msgspec.json.decode(encoded, type=list[HouseRule]):
        edit = msgspec.convert(rule.edit, ruleset.commands[rule.edit["command"]])
        book = edit.amend(ruleset, book, rule)
    ruleset.part("house").HOUSE.check(book)
    kinds = ruleset.kinds  # shared, so that records read under one variant equal those made under another
    amended: Ruleset = copy(ruleset)
    vars(amended).update(book=book, printed=ruleset, kinds=kinds)
    return amended
