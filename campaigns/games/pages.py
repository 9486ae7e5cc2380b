"""Uploading one's own game, and a campaign's edition."""

from typing import IO, Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.mixins import LoginRequiredMixin
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.access import Access
from campaigns.forms import Text, Upload, takes
from campaigns.games import catalogue, editions, taking_up, uploads
from campaigns.models import Campaign
from campaigns.pages.base import OrganizerPage
from campaigns.pages.extensions import Drawn, panel
from campaigns.pages.posting import PostingPage
from rules.core.errors import Refused
from rules.game_files.format.nodes import LARGEST_FILE


class OwnGamesPage(LoginRequiredMixin, PostingPage):
    template_name = "games/own.html"

    def context(self) -> dict[str, Any]:
        games = list(uploads.games_of(self.user))
        if not games:  # whoever has lost the right can still delete theirs
            self.user.check_may_start_campaigns()
        organized = Campaign.objects.running().filter(
            members__user=self.user, members__is_organizer=True, edition__isnull=False
        )
        campaigns = list(organized.order_by("-pk"))
        return {
            "rows": [(game, [it for it in campaigns if it.ruleset_id == game.game_id]) for game in games],
            "megabytes": LARGEST_FILE // 2**20,
            "most_games": uploads.MOST_GAMES,
            "most_an_hour": uploads.MOST_AN_HOUR,
        }

    def refuse(self, refused: Refused) -> HttpResponse:
        return self.draw(self.context() | {"refused": refused}, 422)

    @takes(file=Upload())
    def do_upload(self, file: IO[bytes]) -> str | None:
        game, made = uploads.upload(self.user, file)
        said = {
            "game": "is sound, and yours to start campaigns on.",
            "edition": "has a new edition. A running campaign stays as it is until you take it up.",
            "nothing": "is unchanged: that is the file that you uploaded last.",
        }
        messages.success(self.request, f"{game.latest.name} {said[made]}")
        return reverse("new_campaign", query={"ruleset": game.key}) if made == "game" else None

    @takes(game=Text())
    def do_delete(self, game: str) -> None:
        found = uploads.called(game, uploads.games_of(self.user))
        found.delete()
        messages.success(self.request, f"{found.latest.name} is deleted. Its campaigns and rosters go on.")


@require_safe
def game_file(request: HttpRequest, ruleset: str) -> HttpResponse:
    return editions.download(catalogue.get_or_404(request.user, ruleset).ruleset)


@require_safe
@login_required
def campaign_file(request: HttpRequest, campaign: int) -> HttpResponse:
    return editions.download(Access.of(request.user, campaign).game.ruleset)


class EditionPage(OrganizerPage):
    template_name = "games/edition.html"

    def require_editions(self) -> None:
        if not taking_up.has_editions(self.access):
            raise Http404

    def context(self) -> dict[str, Any]:
        self.require_editions()
        return {
            "present": taking_up.present(self.access),
            "others": taking_up.others(self.access),
            "editor": self.editor(),
        }

    def editor(self) -> str:
        """The organizer's draft of this game, or else the way to start one."""
        user, id = self.user, self.access.campaign.ruleset_id
        if draft := user.game_drafts.filter(game_id=id).order_by("-changed").values_list("pk").first():
            return reverse("game_draft", args=draft)
        own = uploads.games_of(user).filter(game_id=id).first()
        return reverse("game_drafts", query={"from": own.key if own else id})

    @takes(edition=Text(), replacing=Text())
    def do_take_up(self, edition: str, replacing: str) -> None:
        self.require_editions()
        taking_up.take_up(self.access, edition, replacing, self.key)
        messages.success(self.request, "The campaign is on that edition. You can undo this in the log.")


@panel("manage-top")
def newer_edition(access: Access) -> Drawn:
    return ("games/newer.html", {}) if taking_up.has_editions(access) and taking_up.newer(access) else None
