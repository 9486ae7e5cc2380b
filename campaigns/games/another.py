"""The ways into a game that is not shipped. The quickest starts `any-game` with the organizer's own names."""

from typing import Any

from django.contrib.auth.mixins import LoginRequiredMixin
from django.db import transaction
from django.http import HttpResponse
from django.urls import reverse

from campaigns import membership
from campaigns.forms import Flag, Text, takes
from campaigns.pages.posting import PostingPage
from campaigns.play import Actor, play
from rules.core import words
from rules.core.errors import Refused
from rules.game_files.typed.measures import NameMeasures
from rules.games import registry


class AnotherGamePage(LoginRequiredMixin, PostingPage):
    template_name = "games/another.html"

    def context(self) -> dict[str, Any]:
        self.user.check_may_start_campaigns()
        return {"typed": self.request.POST}

    def refuse(self, refused: Refused) -> HttpResponse:
        return self.draw(self.context() | {"refused": refused}, 422)

    @takes(name=Text(), stats=Text(), currencies=Text(), plays=Flag())
    @transaction.atomic
    def do_start(self, name: str, stats: str, currencies: str, plays: bool) -> str:
        self.user.check_may_start_campaigns()
        ruleset = registry.ruleset(registry.ANY_GAME)
        campaign = membership.start(self.user, words.typed(name, "name"), ruleset, plays)
        if stats.strip() or currencies.strip():
            usual = {"stats": ruleset.book.stat_labels.values(), "currencies": [ruleset.currency().name]}
            named = NameMeasures(
                stats.strip() or ",".join(usual["stats"]), currencies.strip() or ",".join(usual["currencies"])
            )
            play(campaign, named, Actor(campaign.members.get()), "measures")
        return reverse("dashboard", args=[campaign.pk])
