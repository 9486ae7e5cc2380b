"""The list of drafts, and a draft's front page and trial."""

from functools import cached_property
from typing import Any

from django.contrib import messages
from django.contrib.auth.mixins import LoginRequiredMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from campaigns import downloads
from campaigns.forms import Text, takes
from campaigns.games import editions, uploads
from campaigns.games.editor import drafts, trials
from campaigns.games.editor.models import GameDraft, Trial
from campaigns.models import Campaign
from campaigns.pages.posting import PostingPage
from rules.core.errors import Refused
from rules.game_files.editing import draft as drafting
from rules.game_files.editing import sections, trial
from rules.game_files.editing.changing import Editing
from rules.game_files.editing.outline import Outline
from rules.game_files.editing.places import address
from rules.game_files.format.document import named


class DraftsPage(LoginRequiredMixin, PostingPage):
    template_name = "games/editor/drafts.html"

    def context(self) -> dict[str, Any]:
        own = list(self.user.game_drafts.defer("text", "before").order_by("-changed"))
        if not own:  # whoever has lost the right can still download and delete theirs
            self.user.check_may_start_campaigns()
        return {
            "drafts": own,
            "sources": drafts.starting_points(self.user),
            "chosen": self.request.GET.get("from"),
        }

    @takes(source=Text(), name=Text())
    def do_start(self, source: str, name: str) -> str:
        return reverse("game_draft", args=[drafts.start(self.user, source, name).pk])


class DraftBase(LoginRequiredMixin, PostingPage):
    """Every form names the version that it was drawn from. To anyone but its maker, a draft is not there."""

    @cached_property
    def draft(self) -> GameDraft:
        return get_object_or_404(self.user.game_drafts, pk=self.kwargs["draft"])

    @cached_property
    def editing(self) -> Editing:
        return Editing(self.draft.text)

    @property
    def outline(self) -> Outline:
        return Outline(self.editing)

    def act(self) -> Any:
        try:
            if str(self.draft.version) != self.request.POST.get("_basis_version"):
                raise drafts.Stale
            return super().act()
        finally:  # what is drawn next is what was saved
            for name in ("draft", "editing"):
                vars(self).pop(name, None)

    def shared_context(self) -> dict[str, Any]:
        data, faulty = self.editing.data, [sections.section_of(path) for path, _ in self.editing.faults]

        def listed(part: tuple[sections.Section, ...]) -> list[dict[str, Any]]:
            return [
                {"section": each, "at": address(each.path), "faults": faulty.count(each)}
                for each in part
                if each.path[:1] not in (("typed",), ("examples",)) or data.get(str(each.path[0]))
            ]

        contents = {"main": listed(sections.MAIN), "more": listed(sections.MORE)}
        return super().shared_context() | contents | {"draft": self.draft}

    def do_undo(self) -> str | None:
        if not self.draft.before:
            raise Refused("There is nothing to undo.")
        drafts.save(self.draft, self.draft.before, undoable=False)
        messages.success(self.request, "The last change is undone.")
        return None

    def require_sound(self) -> None:
        self.user.check_may_start_campaigns()
        if self.editing.faults:
            raise Refused("Mend the draft's faults first.")


class DraftPage(DraftBase):
    template_name = "games/editor/draft.html"

    def context(self) -> dict[str, Any]:
        game, outline = drafts.published_game(self.draft), self.outline
        organized = Campaign.objects.running().filter(members__user=self.user, members__is_organizer=True)
        return {
            "faults": outline.faults_in(()),
            "advice": list(outline.advice())[:8],
            "summaries": {address(each.path): outline.summary(each.path) for each in sections.MAIN},
            "game": game,
            "overtaken": game and game.latest_id != self.draft.follows,
            "is_published": game
            and (game.latest_id, self.draft.version) == (self.draft.follows, self.draft.published),
            "campaigns": organized.filter(ruleset_id=self.draft.game_id, edition__isnull=False)
            if game
            else (),
        }

    @takes(replacing=Text())
    def do_publish(self, replacing: str) -> HttpResponse | None:
        self.require_sound()
        try:
            game, made = drafts.publish(self.draft, replacing)
        except uploads.FaultyFile as faulty:
            found = [self.outline.remark(_path(fault.path), fault.message) for fault in faulty.faults]
            messages.error(self.request, "It was not published. See what to mend.")
            return self.draw(self.context() | {"faults": found}, 409)
        said = {
            "game": "is published, and yours to start campaigns on.",
            "edition": "has a new edition. A running campaign stays as it is until you take it up.",
            "nothing": "is just as you last published it.",
        }
        messages.success(self.request, f"{game.latest.name} {said[made]}")
        return None

    def do_delete(self) -> str:
        messages.success(self.request, f"The draft of {self.draft.name} is deleted.")
        self.draft.delete()
        return reverse("game_drafts" if self.user.may_start_campaigns else "home")


def _path(dotted: str) -> tuple[str | int, ...]:
    """A fault counts the entries of a list from 1."""
    return tuple(int(step) - 1 if step.isdecimal() else step for step in dotted.split(".") if step)


class DraftFile(DraftBase):
    http_method_names = ["get", "head"]

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return downloads.download(
            self.draft.game_id, ".yaml", drafts.source(self.draft.text), editions.MEDIA_TYPE
        )


class TrialPage(DraftBase):
    template_name = "games/editor/trial.html"

    def context(self) -> dict[str, Any]:
        context = {"size": {"campaigns": trial.CAMPAIGNS, "gangs": trial.GANGS, "rounds": trial.ROUNDS}}
        if not (tried := Trial.objects.filter(draft=self.draft).first()):
            return context
        file, played = drafting.read(tried.text).file, trials.played(tried)
        currency, running = named(*next(iter(file.currencies.items()))), trials.is_running(tried)
        return context | {
            "trial": tried,
            "running": running,
            "played": len(played),
            "plots": trials.plots(played, currency, file.ranking[0].name),
            "troubles": [*dict.fromkeys(each.trouble for each in played if each.trouble)][:3],
            "troubled": sum(bool(each.trouble) for each in played),
        }

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "progress" in request.GET:  # a poll needs none of the page around it
            bare = PostingPage.shared_context(self) | {"draft": self.draft}
            return render(request, f"{self.template_name}#results", bare | self.context())
        return super().get(request, *args, **kwargs)

    def do_try(self) -> str:
        self.require_sound()
        trials.start(self.draft)
        return reverse("game_draft_trial", args=[self.draft.pk])
