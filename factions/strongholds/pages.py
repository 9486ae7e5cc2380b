"""A gang's bases: their floor plans for anyone to see, and for their owner to build on."""

from typing import Any

from django.http import Http404
from django.utils.http import urlencode

from campaigns.access import Access
from campaigns.models import Entry
from campaigns.pages.base import CampaignPage, page_url
from campaigns.pages.extensions import Drawn, panel
from factions.strongholds import drawing
from rules.core.display import Tile
from rules.core.records import Battle, Block
from rules.core.values import replace
from rules.engine import run
from rules.kit.features.strongholds import Blueprint, Strongholds

FEATURE = "strongholds"


def plan_url(access: Access, seat: int, **query: str) -> str:
    url = page_url(access, "bases", seat)
    return f"{url}{'&' if '?' in url else '?'}{urlencode(query)}" if query else url


class BasesPage(CampaignPage):
    """`?at=` picks the base, and `?place=` what is being put on its plan."""

    template_name = "strongholds/bases.html"
    tab = "gang"
    feature = FEATURE

    def context(self) -> dict[str, Any]:
        access, game, owner = self.access, self.access.game, self.kwargs["seat"]
        rules = game.ruleset.part(Strongholds)
        if game.peek_gang(owner) is None:
            raise Http404("That gang is not in this campaign.")
        bases = rules.bases(game, owner)
        base = next(
            (base for base in bases if base.block == self.request.GET.get("at")), next(iter(bases), None)
        )
        if base is None or (plan := rules.plan(game, base.block, access.seat)) is None:
            return {"owner": owner}
        for_sale = [] if plan.closed else [each for each in plan.blueprints if not each.refusal]
        placeable = {each.id: each for each in (*for_sale, *plan.movable)}
        placing = placeable.get(self.request.GET.get("place", ""))
        return {
            "owner": owner,
            "bases": [(each, plan_url(access, owner, at=each.block)) for each in bases],
            "plan": plan,
            "here": plan_url(access, owner, at=plan.block),
            "links": {key: plan_url(access, owner, at=plan.block, place=key) for key in placeable},
            "placing": placing and self.with_basis(placing),
            "moving": placing in plan.movable,
            "drawing": drawing.of(plan, placing),
        }

    def with_basis(self, placing: Blueprint) -> Blueprint:
        game = self.access.game
        offers = run.offers_of(game, game.ruleset.commands[placing.command], self.access.seat)
        found = (offer.basis for offer in offers if offer.fixed.items() <= placing.fixed.items())
        return replace(placing, basis=next(found, None))

    def after(self, entry: Entry) -> str | None:
        placed = "place" in self.request.GET
        return (
            plan_url(self.access, self.kwargs["seat"], at=self.request.GET.get("at", "")) if placed else None
        )


def _link(access: Access, seat: int | None, label: str, **query: str) -> Drawn:
    if not seat or FEATURE not in access.campaign.ruleset.features:
        return None
    return "strongholds/link.html", {"plan_url": plan_url(access, seat, **query), "plan_label": label}


@panel("gang")
def from_the_gang(access: Access, seat: int) -> Drawn:
    gang = access.game.peek_gang(seat)
    return _link(access, seat, "Bases and floor plans") if gang and gang.status == "active" else None


@panel("build")
def from_the_turn(access: Access) -> Drawn:
    return _link(access, access.seat, "Build rooms and defences")


@panel("block")
def from_the_map(access: Access, tile: Tile) -> Drawn:
    return _link(access, tile.owner, "Floor plan", at=tile.key)


@panel("battle")
def from_a_battle(access: Access, battle: Battle) -> Drawn:
    if battle.over or FEATURE not in access.campaign.ruleset.features:
        return None
    block = access.game.peek(Block, battle.block)
    return _link(access, block.owner, "Floor plan", at=block.key) if block else None
