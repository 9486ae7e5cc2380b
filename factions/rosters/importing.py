"""Importing a file as a draft, and editing a draft as a sheet. Both go through the preview."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.mixins import LoginRequiredMixin
from django.http import HttpRequest, HttpResponse

from campaigns.forms import cleaned
from campaigns.games import catalogue
from factions.rosters import preview, saving
from factions.rosters.building import DraftScreen
from rules.core.basis import Changed
from rules.core.errors import Refused
from rules.core.values import replace
from rules.kit.rosters import drafts
from rules.kit.rosters.drafts import SEAT, Workbench
from rules.kit.rosters.entering import basis_of
from rules.kit.rosters.readers import Reading


class DraftPreviewPage(preview.PreviewingPage):
    def blank(self) -> Workbench:
        raise NotImplementedError

    def store(self, bench: Workbench) -> str:
        """Gives the address of what was saved."""
        raise NotImplementedError

    def show(
        self, reading: Reading, typed_limit: str, *, save: bool = False, **more: Any
    ) -> HttpResponse | str:
        blank, limit, error = self.blank(), None, ""
        ruleset, typed_limit = blank.ruleset, typed_limit or reading.limit
        reading = replace(reading, limit="")  # the form has a field for it
        try:
            limit = drafts.read_limit(ruleset, typed_limit)
        except Refused as refused:
            error = refused.message
        checked = drafts.check(ruleset, reading, limit)
        if save and not (error or checked.faults) and self.form.total_is_news(checked):
            error = preview.TOTAL_UNSEEN
        if save and not (error or checked.faults):
            try:
                return self.store(Workbench.of(ruleset, checked.roster, limit))
            except Changed:
                raise
            except Refused as refused:
                error = refused.message
        usual = "" if blank.limit is None else blank.adapter.currency.figure(blank.limit)
        context = self.context() | preview.context(blank.game, reading, checked)
        context |= {"ruleset": ruleset, "limit": typed_limit or usual, "error": error}
        context |= {"saving": "Save the roster", **(more or {"basis": self.basis})}
        return self.draw(context, 409 if "changes" in more else 422 if save else 200, "rosters/preview.html")

    def do_check(self, *, save: bool = False) -> HttpResponse | str:
        reading = self.form.reading(self.blank().adapter.layout)
        return self.show(reading, cleaned(self.form)["limit"], save=save)

    def do_save(self) -> HttpResponse | str:
        return self.do_check(save=True)


class ImportPage(LoginRequiredMixin, DraftPreviewPage):
    template_name = "rosters/import.html"

    def context(self) -> dict[str, Any]:
        given = cleaned(self.form if self.request.POST else preview.RosterForm(self.request.GET))
        games = catalogue.games_for(self.user)
        return {"rulesets": games, "chosen": given["ruleset"], "pasted": given["pasted"]}

    def blank(self) -> Workbench:
        return Workbench(catalogue.get_or_404(self.user, cleaned(self.form)["ruleset"]).ruleset)

    def do_read(self) -> HttpResponse | str:
        try:
            return self.do_check()
        except Refused as refused:
            return self.draw(self.context() | preview.unread(refused), 422)

    def store(self, bench: Workbench) -> str:
        draft = saving.create(self.user, bench, self.key)
        messages.success(self.request, f"{draft} is saved.")
        return draft.get_absolute_url()


class DraftLinesPage(DraftScreen, DraftPreviewPage):
    template_name = "rosters/preview.html"

    def blank(self) -> Workbench:
        return Workbench(self.draft.ruleset)

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        bench = self.bench
        limit = "" if bench.limit is None else bench.adapter.currency.figure(bench.limit)
        page = self.show(Reading(bench.roster), limit, basis=basis_of(bench.game, SEAT))
        assert isinstance(page, HttpResponse)
        return page

    def do_save(self) -> HttpResponse | str:
        try:
            return super().do_save()
        except Changed as changed:
            typed = self.form.reading(self.bench.adapter.layout)
            both = preview.with_lines_added_since(typed, self.bench.roster, changed)
            return self.show(both, cleaned(self.form)["limit"], basis=changed.basis, changes=changed.changes)

    def store(self, bench: Workbench) -> str:
        saving.replace_whole(self.draft, bench, self.basis)
        messages.success(self.request, f"{self.draft} is saved.")
        return self.draft.get_absolute_url()
