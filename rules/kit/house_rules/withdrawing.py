"""Withdrawing a house rule."""

from collections.abc import Iterator

import msgspec

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Offer
from rules.core.records import HouseRule
from rules.core.values import replace
from rules.engine.game import Game
from rules.engine.ruleset import Ruleset
from rules.kit.house_rules import variants
from rules.kit.house_rules.additions import Addition
from rules.kit.house_rules.edits import HouseCommand, adopt, edit_of, in_force, note_on, variant


class WithdrawHouseRule(HouseCommand, frozen=True):
    """What it added is no longer offered, and gangs keep what they have."""

    label = "Withdraw"

    rule: int

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for rule, _ in in_force(game.ruleset):
            yield cls.offer(fixed={"rule": rule.key}, detail=note_on(game.ruleset, rule).name)

    def without(self, game: Game) -> tuple[HouseRule, Ruleset]:
        ruleset, others = game.ruleset, {rule.key: rule for rule, _ in in_force(game.ruleset)}
        if (rule := others.pop(self.rule, None)) is None:
            raise Refused("That house rule is not in force.", field="rule", code="stale")
        if isinstance(edit := edit_of(ruleset, rule), Addition):
            resting = [each for each in others.values() if edit.id in msgspec.json.encode(each).decode()]
            if needs := words.listing(f"“{note_on(ruleset, each).name}”" for each in resting) * bool(resting):
                raise Refused(f"{edit.name} is needed by {needs}. Withdraw that first.", field="rule")
        edit.require_unused(game)
        rules = game.state.house_rules
        rest = variant(
            ruleset, tuple(replace(each, withdrawn=True) if each == rule else each for each in rules)
        )
        for key, why in variants.of(rest).lapsed.items():
            if key not in variants.of(ruleset).lapsed:
                raise Refused(f"The other house rules need this one. {why}", field="rule")
        return rule, rest

    def check(self, game: Game, seat: int) -> None:
        self.without(game)

    def apply(self, game: Game, seat: int) -> None:
        rule, ruleset = self.without(game)
        game.say(f"House rule withdrawn. {note_on(game.ruleset, rule).name}.")
        adopt(game, ruleset)
