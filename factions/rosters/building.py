"""A person's own rosters: the list, the builder, and the link that shows one to others."""

from functools import cached_property
from typing import Any

from django.contrib import messages
from django.contrib.auth.mixins import LoginRequiredMixin
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from accounts.links import shareable_url
from campaigns.access import Access
from campaigns.forms import Text, takes
from campaigns.games import catalogue
from campaigns.models import Campaign, Member
from campaigns.pages.posting import PostingPage
from factions.models.drafts import Draft
from factions.pages import by_place, with_offers
from factions.rosters import files, saving
from rules.core.display import Card
from rules.core.offers import Field, Offer
from rules.core.values import replace
from rules.engine.game import Game
from rules.engine.ruleset import Ruleset
from rules.kit.rosters import export
from rules.kit.rosters.checking import why_closed
from rules.kit.rosters.drafts import SEAT, Workbench, read_limit


def shown(game: Game) -> dict[str, Any]:
    ruleset = game.ruleset
    return {
        "ruleset": ruleset,
        "words": ruleset.words,
        "gang": game.gang(SEAT),
        "sheet": ruleset.sheet(game, SEAT),
    }


class DraftsPage(LoginRequiredMixin, PostingPage):
    template_name = "rosters/drafts.html"

    def context(self) -> dict[str, Any]:
        rows = [{"draft": draft, **shown(draft.open().game)} for draft in saving.drafts_of(self.user)]
        return {"rows": rows, "rulesets": catalogue.games_for(self.user)}


class NewDraftPage(LoginRequiredMixin, PostingPage):
    template_name = "rosters/new.html"

    @cached_property
    def ruleset(self) -> Ruleset:
        return catalogue.get_or_404(self.user, self.kwargs["ruleset"]).ruleset

    def context(self) -> dict[str, Any]:
        bench = Workbench(self.ruleset)
        [offer] = bench.offers("founding")
        fields = offer.fields
        if bench.limit is not None:
            limit = bench.adapter.currency.figure(bench.limit)
            fields = (fields[0], Field("_limit", "Points to spend", "text", value=limit), *fields[1:])
        return {
            "ruleset": bench.ruleset,
            "chosen": self.kwargs["ruleset"],
            "offer": replace(offer, label="Start building", detail="", fields=fields),
        }

    @takes(_limit=Text())
    def do_command(self, _limit: str) -> str:
        bench = Workbench.blank(self.ruleset, read_limit(self.ruleset, _limit))
        bench.give(self.arguments)
        return saving.create(self.user, bench, self.key).get_absolute_url()


class DraftScreen(LoginRequiredMixin, PostingPage):
    """To anyone but its owner, a draft does not exist."""

    @cached_property
    def draft(self) -> Draft:
        return get_object_or_404(saving.drafts_of(self.user), pk=self.kwargs["draft"])

    @cached_property
    def bench(self) -> Workbench:
        return self.draft.open()

    def context(self) -> dict[str, Any]:
        return {"draft": self.draft, **shown(self.bench.game)}

    def offers(self, *places: str) -> list[Offer]:
        return [offer for offer in self.bench.offers(*places) if not offer.refusal or offer.fixed]

    def do_command(self) -> str | None:
        if lines := saving.give(self.draft, self.command, self.key):
            messages.success(self.request, lines[0].text)
        return None


class DraftPage(DraftScreen):
    template_name = "rosters/draft.html"

    def context(self) -> dict[str, Any]:
        context = super().context()
        seats = Member.objects.filter(
            user=self.user, campaign__ruleset_id=self.draft.ruleset_id, seat__isnull=False
        ).filter(campaign__in=Campaign.objects.reachable().filter(archived=False))
        return context | {
            "offers": by_place(self.offers("recruit", "shop", "gang")),
            "first_url": reverse("draft_fighter", args=[self.draft.pk, 0]),
            "gear": with_offers(context["sheet"].stores, self.offers("item")),
            "campaigns": [
                member.campaign
                for member in seats.select_related("campaign", "seat").order_by("-campaign")
                if not why_closed(Access(member.campaign, member, member.seat_key).game, member.seat_key)
            ],
        }

    def do_copy(self) -> str:
        copy = saving.copy(self.draft, self.key)
        messages.success(self.request, "This is the copy.")
        return copy.get_absolute_url()

    def do_delete(self) -> str:
        name = str(self.draft)
        self.draft.delete()
        messages.success(self.request, f"{name} is deleted.")
        return reverse("drafts")


class DraftFighterPage(DraftScreen):
    template_name = "rosters/fighter.html"

    def card(self) -> Card | None:
        cards = self.bench.ruleset.sheet(self.bench.game, SEAT).cards
        return next((card for card in cards if card.key == self.kwargs["key"]), None)

    def context(self) -> dict[str, Any]:
        if (card := self.card()) is None:
            raise Http404
        offers = [offer for offer in self.offers("fighter") if offer.fixed.get("fighter") == card.key]
        gear = with_offers(card.gear, self.offers("item"))
        return super().context() | {"card": card, "gear": gear, "offers": offers}

    def do_command(self) -> str | None:
        super().do_command()
        return None if self.card() else self.draft.get_absolute_url()


class ShareDraftPage(DraftScreen):
    template_name = "rosters/share.html"

    def context(self) -> dict[str, Any]:
        bench, token = self.bench, self.draft.share_token
        return super().context() | {
            "url": token and shareable_url(self.request, reverse("shared_draft", args=[token])),
            "text": export.as_text(bench.game, SEAT),
            "csv_url": reverse("draft_csv", args=[self.draft.pk]),
            "secret": export.tells_more(bench.game, bench.rivals_view(), SEAT),
        }

    def do_share(self) -> None:
        saving.share(self.draft, on=True)

    def do_unshare(self) -> None:
        saving.share(self.draft, on=False)
        messages.success(self.request, "The link no longer works.")


class DraftCsv(DraftScreen):
    http_method_names = ["get", "head"]

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return files.csv_file(self.bench.game, SEAT)


class SharedPage(PostingPage):
    """Whoever has the link sees what a rival would, the owner too."""

    template_name = "rosters/shared.html"

    @cached_property
    def draft(self) -> Draft:
        return get_object_or_404(Draft, share_token=self.kwargs["token"])

    def context(self) -> dict[str, Any]:
        bench = self.draft.open()
        game = bench.rivals_view()
        csv_url = reverse("shared_draft_csv", args=[self.kwargs["token"]])
        problems = bench.ruleset.sheet(bench.game, SEAT).problems
        if problems and export.tells_more(bench.game, game, SEAT):
            problems = ("Its owner has yet to mend it. The reason could give a secret away.",)
        text = export.as_text(game, SEAT) + "".join(f"\nNot legal yet: {each}" for each in problems)
        return shown(game) | {"text": text, "csv_url": csv_url, "problems": problems}

    def do_copy(self) -> HttpResponse | str:
        if not self.request.user.is_authenticated:
            return redirect_to_login(self.request.path)
        copy = saving.copy_shared(self.draft, self.user, self.key)
        messages.success(self.request, "This copy is yours.")
        return copy.get_absolute_url()


class SharedCsv(SharedPage):
    http_method_names = ["get", "head"]

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return files.csv_file(self.draft.open().rivals_view(), SEAT)
