"""Bringing a roster into a campaign, and taking a gang out as a file or as a draft."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.access import Access
from campaigns.forms import cleaned, whole_number
from campaigns.pages.base import CampaignPage
from factions.pages import GangScreen
from factions.rosters import files, preview, saving
from factions.rosters.building import shown
from rules.core.basis import Changed
from rules.core.errors import Refused
from rules.core.values import plain, replace
from rules.kit.features.rosters import rostering
from rules.kit.rosters import checking, export
from rules.kit.rosters.drafts import Workbench
from rules.kit.rosters.entering import EnterRoster, basis_of, present_roster
from rules.kit.rosters.readers import Reading


class EnterRosterPage(CampaignPage, preview.PreviewingPage):
    """With `?draft=ID` it starts from the preview of that draft."""

    template_name = "rosters/enter.html"
    tab = "gang"

    def context(self) -> dict[str, Any]:
        access = self.access
        game, seat = access.game, access.game.seat(access.seat).key
        if closed := checking.why_closed(game, seat):
            return {"closed": closed}
        drafts = saving.drafts_of(self.user).filter(ruleset_id=access.campaign.ruleset_id)
        if (chosen := self.request.GET.get("draft", "")) and self.request.method != "POST":
            draft = get_object_or_404(drafts, pk=whole_number(chosen) or 0)
            return self.previewed(self.as_this_gang(Reading(draft.open().roster)))
        return {"drafts": [{"draft": draft, **shown(draft.open().game)} for draft in drafts]}

    def as_this_gang(self, reading: Reading) -> Reading:
        """A gang that the campaign knows already keeps its name, unless that is changed in the preview."""
        gang = self.access.game.peek_gang(self.access.seat)
        if gang is None or gang.status == "retired":
            return reading
        roster = replace(reading.roster, name=gang.name, faction=reading.roster.faction or gang.faction)
        return replace(reading, roster=roster)

    def previewed(self, reading: Reading) -> dict[str, Any]:
        game, seat = self.access.game, self.access.seat
        gang = game.peek_gang(seat)
        return preview.context(game, reading, checking.check(game, seat, reading)) | {
            "saving": "Enter the roster",
            "basis": basis_of(game, seat) if self.basis is None else self.basis,
            "replaces": gang and gang.status != "retired" and game.ruleset.sheet(game, seat).cards,
        }

    def reading(self) -> Reading:
        if not self.access.seat:
            raise Http404
        return self.form.reading(rostering(self.access.game.ruleset).layout)

    def do_read(self) -> HttpResponse:
        try:
            return self.draw(self.previewed(self.as_this_gang(self.reading())))
        except Refused as refused:
            typed = preview.unread(refused) | {"pasted": cleaned(self.form)["pasted"]}
            return self.draw(self.context() | typed, 422)

    def do_check(self) -> HttpResponse:
        return self.draw(self.previewed(self.reading()))

    def do_save(self) -> HttpResponse | str:
        reading = self.reading()
        if reading.doubts or reading.total:  # which the command knows nothing of
            checked = (context := self.previewed(reading))["checked"]
            if checked.faults or self.form.total_is_news(checked):
                return self.draw(context | {"error": "" if checked.faults else preview.TOTAL_UNSEEN}, 422)
        try:
            self.access.give(plain(EnterRoster(reading.roster)) | {"basis": self.basis}, self.key)
        except Changed as changed:
            present = present_roster(self.access.game, self.access.seat)
            context = self.previewed(preview.with_lines_added_since(reading, present, changed))
            return self.draw(context | {"basis": changed.basis, "changes": changed.changes}, 409)
        except Refused as refused:
            context = self.previewed(reading)
            return self.draw(context | {"error": "" if context["checked"].faults else refused.message}, 422)
        messages.success(self.request, "The roster is in. Look it over before you say that it is ready.")
        return self.url("gang")


class ExportPage(GangScreen):
    template_name = "rosters/export.html"

    def context(self) -> dict[str, Any]:
        game, public = self.access.game, Access(self.access.campaign).game
        return {
            "text": export.as_text(game, self.seat),
            "csv_url": self.url("gang_csv", self.seat),
            "secret": export.tells_more(game, public, self.seat),
        }

    def do_keep(self) -> str:
        game = self.access.game
        adapter = rostering(game.ruleset)
        bench = Workbench.of(game.ruleset, adapter.roster(game, self.seat), adapter.limit(game, self.seat))
        draft = saving.create(self.user, bench, self.key)
        messages.success(self.request, f"{draft} is among your rosters.")
        return draft.get_absolute_url()


class GangCsv(GangScreen):
    http_method_names = ["get", "head"]

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if self.access.game.peek_gang(kwargs["seat"]) is None:
            raise Http404
        return files.csv_file(self.access.game, kwargs["seat"])
