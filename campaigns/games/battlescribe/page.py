"""Upload, preview, save. Between them the zip waits in the shared cache, one for each person."""

import secrets
from typing import IO, Any, NamedTuple

from django.contrib import messages
from django.contrib.auth.mixins import LoginRequiredMixin
from django.core.cache import cache
from django.http import HttpResponse
from django.urls import reverse

from campaigns.forms import Text, Upload, WholeNumber, takes
from campaigns.games import uploads
from campaigns.games.battlescribe import making
from campaigns.pages.posting import PostingPage
from rules.core.errors import Refused
from rules.game_files.catalogues.converting import Preview, Wishes
from rules.game_files.catalogues.files import LARGEST_ZIP

KEPT, KEPT_ONCE_SAVED = 3600, 60  # in seconds; the latter for a second tap
GONE = "That preview has lapsed, or a newer one has replaced it. Upload the zip again."


class Shown(NamedTuple):
    """The `token` ties a form to the preview that it was drawn with."""

    token: str
    preview: Preview


class CataloguePage(LoginRequiredMixin, PostingPage):
    template_name = "games/catalogue.html"

    def cached(self, what: str) -> str:
        return f"catalogue-{what}:{self.user.pk}"

    def shown(self) -> Preview | None:
        shown: Shown | None = cache.get(self.cached("preview"))
        return shown.preview if shown and shown.token == self.request.GET.get("preview") else None

    def waiting(self) -> tuple[bytes, Preview]:
        self.user.check_may_start_campaigns()
        preview, (token, data) = self.shown(), cache.get(self.cached("zip"), ("", b""))
        if preview is None or token != self.request.GET["preview"]:
            raise Refused(GONE, field="file", code="stale")
        return data, preview

    def context(self) -> dict[str, Any]:
        self.user.check_may_start_campaigns()
        preview = self.shown()
        return {
            "preview": preview,
            "gone": GONE if "preview" in self.request.GET and not preview else "",
            "replaced": preview and uploads.games_of(self.user).filter(game_id=preview.id).first(),
            "typed": self.request.POST,
            "typed_action": self.request.POST.get("_action"),
            "factions": preview and list(preview.factions.items()),
            "megabytes": LARGEST_ZIP // 2**20,
        }

    def refuse(self, refused: Refused) -> HttpResponse:
        return self.draw(self.context() | {"refused": refused}, 409 if refused.code == "stale" else 422)

    def show(self, data: bytes, wishes: Wishes) -> str:
        shown = Shown(secrets.token_urlsafe(9), making.converted(self.user, data, wishes).preview)
        cache.set_many({self.cached("zip"): (shown.token, data), self.cached("preview"): shown}, KEPT)
        return reverse("catalogue_game", query={"preview": shown.token})

    @takes(file=Upload())
    def do_upload(self, file: IO[bytes]) -> str:
        return self.show(making.read(file), Wishes())

    @takes(system=Text(), cost_type=Text())
    def do_reread(self, system: str, cost_type: str) -> str:
        data, preview = self.waiting()
        same = system in ("", preview.system.id)  # another system has cost types of its own
        return self.show(data, Wishes(system=system or preview.system.id, cost_type=cost_type * same))

    @takes(name=Text(), funds=WholeNumber("Enter the starting funds as a whole number, such as 500."))
    def do_save(self, name: str, funds: int) -> str:
        data, preview = self.waiting()
        wishes = Wishes(system=preview.system.id, cost_type=preview.cost_type.id, name=name, funds=funds)
        (game, made), _ = making.save(self.user, data, wishes)
        for what in ("zip", "preview"):
            cache.touch(self.cached(what), KEPT_ONCE_SAVED)
        said = "has a new edition" if made == "edition" else "is saved"
        messages.success(self.request, f"{game.latest.name} {said}, and is yours to start campaigns on.")
        return reverse("new_campaign", query={"ruleset": game.key})
