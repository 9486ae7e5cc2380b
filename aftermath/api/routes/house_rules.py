"""House rules. They are made and withdrawn by commands, which `commands/?place=house` lists."""

from typing import Any, cast

from django.urls import path

from aftermath.api.endpoints import CampaignEndpoint, operation
from aftermath.api.paging import Page
from aftermath.api.routes.rulesets import RulesetData
from rules.core.display import Chapter
from rules.core.values import Value, plain
from rules.engine.parsing import parse_command
from rules.kit.house_rules import odds, sharing
from rules.kit.house_rules.additions import Addition
from rules.kit.house_rules.edits import in_force, note_on
from rules.kit.house_rules.odds import Comparison
from rules.kit.house_rules.rows import SetHouseRow
from rules.kit.house_rules.sharing import RulesFile


class HouseRuleDetail(Value, frozen=True):
    """`rule` is what `withdraw-house-rule` takes. `entry` is the id of what it adds, or null."""

    rule: int
    name: str
    text: str
    entry: str | None
    command: dict[str, Any]


class ProposedRow(Value, frozen=True):
    """The arguments of `set-house-row`."""

    chart: str
    low: int
    high: int
    name: str
    text: str = ""
    does: dict[str, Any] = {}


class HouseRules(CampaignEndpoint):
    @operation()
    def get(self) -> Page[HouseRuleDetail]:
        """List the house rules in force"""
        ruleset = self.access.game.ruleset
        return Page(
            [
                HouseRuleDetail(
                    rule.key, note.name, note.text, edit.id if isinstance(edit, Addition) else None, rule.edit
                )
                for rule, edit in in_force(ruleset)
                for note in [note_on(ruleset, rule)]
            ]
        )


class SavedRules(CampaignEndpoint):
    @operation()
    def get(self) -> RulesFile:
        """Read the house rules as a file

        Send its `ruleset`, `switches` and `rules` to another campaign as the command `load-house-rules`.
        """
        return sharing.saved(self.access.game)


class Odds(CampaignEndpoint):
    @operation(
        who="organizer",
        example={"chart": "wounds-melee", "low": 10, "high": 10, "name": "Winded", "does": {"effects": []}},
    )
    def post(self, body: ProposedRow) -> Page[Comparison]:
        """See a chart's exact odds before and after a change

        It saves nothing.
        """
        ruleset = self.access.game.ruleset
        edit = cast(SetHouseRow, parse_command(ruleset, {**plain(body), "command": SetHouseRow.tag()}))
        return Page(odds.compare(ruleset, edit.tried(ruleset), edit.chart))


class PlayedRuleset(CampaignEndpoint):
    @operation()
    def get(self) -> RulesetData:
        """Read the ruleset with this campaign's house rules in it"""
        return cast(RulesetData, self.access.game.ruleset.describe())


class PlayedReference(CampaignEndpoint):
    @operation()
    def get(self) -> Page[Chapter]:
        """Read the reference pages with this campaign's house rules in them"""
        return Page(list(self.access.game.ruleset.reference()))


urlpatterns = [
    path("campaigns/<number:campaign>/house-rules/", HouseRules.as_view(), name="house-rules"),
    path("campaigns/<number:campaign>/house-rules/file/", SavedRules.as_view(), name="house-rules-file"),
    path("campaigns/<number:campaign>/house-rules/odds/", Odds.as_view(), name="house-rules-odds"),
    path("campaigns/<number:campaign>/ruleset/", PlayedRuleset.as_view(), name="campaign-ruleset"),
    path(
        "campaigns/<number:campaign>/ruleset/reference/", PlayedReference.as_view(), name="campaign-reference"
    ),
]
