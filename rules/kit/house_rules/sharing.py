"""House rules as a file, for another campaign."""

from collections.abc import Iterator
from typing import Any, Literal

from rules.core import words
from rules.core.data import Setting
from rules.core.errors import Refused
from rules.core.offers import Offer
from rules.core.values import Value
from rules.engine.game import Game
from rules.engine.parsing import parse_command
from rules.kit.house_rules import variants
from rules.kit.house_rules.edits import MOST_RULES, Edit, HouseCommand, in_force
from rules.kit.settings import ChangeSettings

KIND, VERSION = "house-rules", 1


class RulesFile(Value, frozen=True, kw_only=True):
    """Each of `rules` is the command that makes it. `switches` are those that an organizer has set."""

    aftermath: Literal["house-rules"]
    version: int
    ruleset: str
    switches: dict[str, Setting] = {}
    rules: list[dict[str, Any]] = []


def saved(game: Game) -> RulesFile:
    lapsed = variants.of(game.ruleset).lapsed
    return RulesFile(
        aftermath="house-rules",
        version=VERSION,
        ruleset=game.ruleset.id,
        switches=dict(sorted(game.state.settings.items())),
        rules=[rule.edit for rule, _ in in_force(game.ruleset) if rule.key not in lapsed],
    )


class LoadHouseRules(HouseCommand, frozen=True):
    """The `ruleset`, `switches` and `rules` of a saved file. All that are new are taken, or none."""

    label = "Load house rules"

    ruleset: str
    switches: dict[str, Setting] = {}
    rules: tuple[dict[str, Any], ...] = ()

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        """It takes a file, which no offer can describe."""
        return iter(())

    def check(self, game: Game, seat: int) -> None:
        if self.ruleset != game.ruleset.id:
            raise Refused(f"Those house rules are for another game, not {game.ruleset.name}.", field="file")
        if len(self.rules) > MOST_RULES:
            raise Refused(f"A campaign can have {MOST_RULES} house rules.", field="file")

    def apply(self, game: Game, seat: int) -> None:
        if self.switches:
            game.say("The settings are taken from a file.")
            ChangeSettings(switches=self.switches).apply(game, seat)
            if len(game.lines) == 1:
                game.lines.clear()
        for number, given in enumerate(self.rules, 1):
            try:
                if not isinstance(edit := parse_command(game.ruleset, given), Edit):
                    raise Refused("It is not a house rule.")
                if all(edit != other for _, other in in_force(game.ruleset)):
                    edit.apply(game, seat)
            except Refused as refused:
                if refused.code != "unchanged":
                    message = f"Rule {number} of {len(self.rules)}: {refused.message} Nothing was loaded."
                    raise Refused(message, field="file") from None
        if not game.lines:
            known = words.count(len(self.rules) + len(self.switches), "rule")
            raise Refused(f"The file has nothing new: this campaign has its {known} already.", field="file")
