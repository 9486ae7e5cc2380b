"""The log, undoing from it, and the dice secrets."""

from typing import Any

from django.contrib import messages
from django.shortcuts import get_object_or_404

from campaigns import undo
from campaigns.forms import WholeNumber, takes, whole_number
from campaigns.pages.base import CampaignPage
from campaigns.searching import Search
from rules.core.errors import Refused
from rules.core.records import Fighter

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

    @property
    def search(self) -> Search:
        """`about` is a seat, or SEAT-FIGHTER."""
        query = self.request.GET
        seat, _, fighter = query.get("about", "").partition("-")
        chosen = self.access.seat if "mine" in query else whole_number(seat) or 0
        return Search(self.access, chosen, whole_number(fighter) or 0, query.get("q", "").strip())

    def context(self) -> dict[str, Any]:
        access, search, before = self.access, self.search, whole_number(self.request.GET.get("before"))
        entries = search.entries
        if before:
            entries = entries.filter(number__lt=access.entries.place_of(before))
        found = search.page(entries, PAGE_SIZE)
        # To tell whether an entry can be undone takes all that has touched its gang since.
        whole = not (before or search.words or search.fighter) and search.seat in (0, access.seat)
        latest = found.read if whole and access.member else []
        return {
            "feed": found.told,
            "search": search,
            "mine": search.seat == access.seat and not search.fighter,
            "fighters": access.game.scan(Fighter, search.seat) if search.seat else [],
            "undoable": undo.own_undoable(self.member, latest) if latest else set(),
            "older": found.last,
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
