"""The games that Aftermath knows, with their charts, prices and rulings. Open to all."""

from typing import Any, TypedDict, cast

from django.http import Http404
from django.urls import path

from aftermath.api.endpoints import Endpoint, operation
from aftermath.api.paging import Page
from rules.core.currency import Currency
from rules.core.data import Ruling
from rules.core.display import Chapter
from rules.core.values import Value
from rules.engine.ruleset import Feature, Ruleset
from rules.games import registry

ChartRow = TypedDict("ChartRow", {"from": int, "to": int, "name": str})


class ChartData(TypedDict):
    name: str
    dice: str
    rows: list[ChartRow]


class Named(TypedDict):
    id: str
    name: str


class FactionData(Named):
    profiles: list[Named]


class RulesetData(Named):
    """A ruleset may add fields of its own, at any level."""

    credit: str
    features: list[Feature]
    currencies: list[Currency]
    factions: list[FactionData]
    charts: dict[str, ChartData]
    tables: dict[str, Any]
    prices: dict[str, list[Named]]
    rulings: list[Ruling]


class RulesetSummary(Value, frozen=True):
    """`words` are what this game calls a gang, a fighter, a turn and a battle."""

    id: str
    name: str
    summary: str
    credit: str
    features: list[Feature]
    words: dict[str, str]


def find(ruleset: str) -> Ruleset:
    try:
        return registry.ruleset(ruleset)
    except LookupError as error:
        raise Http404(str(error)) from None


class Rulesets(Endpoint):
    @operation(who="anyone")
    def get(self) -> Page[RulesetSummary]:
        """List the rulesets"""
        return Page(
            [
                RulesetSummary(
                    each.id, each.name, each.summary, each.credit, sorted(each.features), dict(each.words)
                )
                for each in registry.rulesets()
            ]
        )


class OneRuleset(Endpoint):
    @operation(who="anyone")
    def get(self, ruleset: str) -> RulesetData:
        """Read a ruleset

        The same JSON as `aftermath ruleset ID` prints.
        """
        return cast(RulesetData, find(ruleset).describe())


class Reference(Endpoint):
    @operation(who="anyone")
    def get(self, ruleset: str) -> Page[Chapter]:
        """Read a ruleset's reference pages"""
        return Page(list(find(ruleset).reference()))


urlpatterns = [
    path("rulesets/", Rulesets.as_view(), name="rulesets"),
    path("rulesets/<slug:ruleset>/", OneRuleset.as_view(), name="ruleset"),
    path("rulesets/<slug:ruleset>/reference/", Reference.as_view(), name="reference"),
]
