"""The games that Aftermath knows, with their charts, prices and rulings. Open to all.

A game that somebody has uploaded is among them for that person, and for all once it is offered to the site.
"""

from typing import Any, TypedDict, cast

from django.http import HttpResponse
from django.urls import path

from aftermath.api.endpoints import Endpoint, operation
from aftermath.api.paging import Page
from campaigns.games import catalogue, editions
from campaigns.games.catalogue import Listing, Origin
from rules.core.currency import Currency
from rules.core.data import Ruling
from rules.core.display import Chapter
from rules.core.values import Value
from rules.engine.ruleset import Feature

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
    """`words` are what this game calls a gang, a fighter, a turn and a battle.

    `edition` is the digest of its file, if it is played from one.
    """

    id: str
    name: str
    summary: str
    credit: str
    features: list[Feature]
    words: dict[str, str]
    origin: Origin
    edition: str | None


def _summary(it: Listing) -> RulesetSummary:
    return RulesetSummary(it.id, it.name, it.summary, it.credit, it.features, it.words, it.origin, it.digest)


class Rulesets(Endpoint):
    @operation(who="anyone")
    def get(self) -> Page[RulesetSummary]:
        """List the rulesets"""
        return Page(list(map(_summary, catalogue.games_for(self.account))))


class OneRuleset(Endpoint):
    @operation(who="anyone")
    def get(self, ruleset: str) -> RulesetData:
        """Read a ruleset

        The same JSON as `aftermath ruleset ID` prints.
        """
        found = catalogue.get_or_404(self.account, ruleset)
        return cast(RulesetData, found.ruleset.describe() | {"id": found.id})


class Reference(Endpoint):
    @operation(who="anyone")
    def get(self, ruleset: str) -> Page[Chapter]:
        """Read a ruleset's reference pages"""
        return Page(list(catalogue.get_or_404(self.account, ruleset).ruleset.reference()))


class GameFile(Endpoint):
    @operation(who="anyone", media_type=editions.MEDIA_TYPE)
    def get(self, ruleset: str) -> HttpResponse:
        """Download a ruleset's game file, if it is played from one"""
        return editions.download(catalogue.get_or_404(self.account, ruleset).ruleset)


urlpatterns = [
    path("rulesets/", Rulesets.as_view(), name="rulesets"),
    path("rulesets/<slug:ruleset>/", OneRuleset.as_view(), name="ruleset"),
    path("rulesets/<slug:ruleset>/reference/", Reference.as_view(), name="reference"),
    path("rulesets/<slug:ruleset>/game.yaml", GameFile.as_view(), name="ruleset-file"),
]
