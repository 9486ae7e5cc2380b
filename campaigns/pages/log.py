"""The log, undoing from it, and the dice secrets."""

from typing import Any

from django.contrib import messages
from django.shortcuts import get_object_or_404

from campaigns import undo
from campaigns.forms import WholeNumber, takes, whole_number
from campaigns.pages.base import CampaignPage
from rules.core.errors import Refused

PAGE_SIZE = 40


class UndoingPage(CampaignPage):
    after_undo = ""  # the page to go on to, if not this one

    @takes(entry=WholeNumber("Say which entry to undo."), previewed=WholeNumber())
    def do_undo(self, entry: int, previewed: int | None) -> str | None:
        undoing = undo.undo(self.access.campaign, self.member, entry, self.key, previewed=previewed)
        self.access.refresh()
        for told in self.access.tell([undoing]):
            messages.success(self.request, " ".join(line.text for line in told.lines))
        return self.url(self.after_undo) if self.after_undo else None


class LogPage(UndoingPage):
    template_name = "campaign/log.html"
    tab = "log"

    def context(self) -> dict[str, Any]:
        entries, before = self.access.entries, whole_number(self.request.GET.get("before"))
        if mine := "mine" in self.request.GET and self.access.seat:
            entries = entries.concerning(mine)
        if before:
            entries = entries.filter(number__lt=self.access.entries.place_of(before))
        page = list(entries[:PAGE_SIZE])
        return {
            "feed": self.access.tell(page),
            "mine": mine,
            # To tell whether an older entry can be undone takes all the ledger since.
            "undoable": set() if before or not self.access.member else undo.own_undoable(self.member, page),
            "older": page[-1].reference if len(page) == PAGE_SIZE else None,
        }


class UndoPage(UndoingPage):
    """Shows all that an undo would take with it."""

    template_name = "campaign/undo.html"
    tab = "log"
    organizers_only = True
    after_undo = "log"

    def context(self) -> dict[str, Any]:
        entry = get_object_or_404(self.access.entries.called(self.kwargs["number"]))
        try:
            chain = undo.Chain(self.access, entry)
        except Refused as refused:
            return {"why_not": refused.message}
        return {"entry": entry, "chain": chain, "losses": chain.losses(), "feed": chain.first_entries()}


class DicePage(CampaignPage):
    template_name = "campaign/dice.html"
    tab = "log"

    def context(self) -> dict[str, Any]:
        return {"turns": self.access.campaign.turns.defer("standings").reverse()}
