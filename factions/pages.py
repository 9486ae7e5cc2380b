"""A gang, one of its fighters, its stores, and an organizer's corrections to it."""

from collections.abc import Iterable
from typing import Any

from django.http import Http404

from campaigns.access import Access
from campaigns.models import Entry
from campaigns.news import EVERYTHING, TABLE
from campaigns.pages.base import CampaignPage
from campaigns.pages.extensions import Drawn, panel
from rules.core.display import Card, Note
from rules.core.offers import Offer


def by_place(offers: Iterable[Offer]) -> dict[str, list[Offer]]:
    places: dict[str, list[Offer]] = {}
    for offer in offers:
        places.setdefault(offer.place, []).append(offer)
    return places


def with_offers(notes: Iterable[Note], offers: list[Offer]) -> list[tuple[Note, list[Offer]]]:
    return [(note, [offer for offer in offers if offer.fixed.get("item") == note.item]) for note in notes]


class GangScreen(CampaignPage):
    """Any member can read any gang, through the secrets gate. Offers are for the seat being played."""

    tab = "gang"

    @property
    def topic(self) -> str:
        is_own = self.seat == self.access.seat and self.access.game.peek_gang(self.seat)
        return TABLE if is_own else EVERYTHING

    @property
    def seat(self) -> int:
        seat: int = self.kwargs.get("seat", self.access.seat)
        return self.access.game.seat(seat).key

    def offers(self, *places: str) -> list[Offer]:
        own = self.seat == self.access.seat
        return self.access.offers(*places, fighter=self.kwargs.get("key")) if own else []

    def shared_context(self) -> dict[str, Any]:
        game, own = self.access.game, self.seat == self.access.seat
        gang = game.peek_gang(self.seat)
        return {
            **super().shared_context(),
            "seat": game.seat(self.seat),
            "gang": gang,
            "own": own,
            "tab": self.tab if own else "",
            "sheet": gang and game.ruleset.sheet(game, self.seat),
        }


class GangPage(GangScreen):
    template_name = "gang/gang.html"

    def context(self) -> dict[str, Any]:
        offers = self.offers("founding", "recruit", "muster", "shop", "gang")
        explained = ("recruit", "muster")  # elsewhere, what cannot be done now is not shown
        places = by_place(
            offer for offer in offers if not offer.refusal or offer.fixed or offer.place in explained
        )
        access = self.access
        veiled = self.seat == access.seat and not access.viewer.knows(self.seat)
        return {"offers": places, "opening": self.offers("secrets") if veiled else [], "player": self.player}

    @property
    def player(self) -> str | None:
        """One's own name costs no query."""
        own = self.access.member and self.access.member.seat_key == self.seat
        return self.user.username if own else self.access.players.get(self.seat)

    def after(self, entry: Entry) -> str | None:
        mustered = self.access.campaign.ruleset.commands[entry.command["command"]].place == "muster"
        return self.url("now") if mustered else super().after(entry)


class FighterPage(GangScreen):
    template_name = "gang/fighter.html"

    def card(self) -> Card | None:
        sheet = self.access.game.ruleset.sheet(self.access.game, self.seat)
        return next((card for card in (*sheet.cards, *sheet.former) if card.key == self.kwargs["key"]), None)

    def context(self) -> dict[str, Any]:
        if (card := self.card()) is None:
            raise Http404
        offers = self.offers("fighter", "fighter-corrections")
        places = by_place(offer for offer in offers if offer.fixed.get("fighter") == card.key)
        return {
            "card": card,
            "gear": with_offers(card.gear, self.offers("item")),
            "offers": places.get("fighter"),
            "corrections": places.get("fighter-corrections"),
        }

    def after(self, entry: Entry) -> str | None:
        return super().after(entry) if self.card() else self.url("gang")


class StoresPage(GangScreen):
    template_name = "gang/stores.html"

    def context(self) -> dict[str, Any]:
        game = self.access.game
        return {"gear": with_offers(game.ruleset.sheet(game, self.seat).stores, self.offers("item"))}


class CorrectionsPage(GangScreen):
    template_name = "gang/corrections.html"
    organizers_only = True

    def context(self) -> dict[str, Any]:
        return {"offers": [offer for offer in self.offers("gang-corrections") if not offer.refusal]}


@panel("build")
def trading(access: Access) -> Drawn:
    return ("gang/trading.html", {}) if "territories" in access.campaign.ruleset.features else None
