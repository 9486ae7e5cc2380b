"""The page for any part of a draft: `?at=` is its path, and `&new=` what is being added to it."""

from itertools import pairwise
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.forms import Text, takes
from campaigns.games.editor import drafts
from campaigns.games.editor.pages import DraftBase
from rules.core.errors import BadData, Refused
from rules.game_files.editing import extras, labels, outline, pasting, profiles, recipes
from rules.game_files.editing.changing import PLAIN, kinds_for
from rules.game_files.editing.forms import Control
from rules.game_files.editing.places import Place, address, nearest
from rules.game_files.editing.sections import MAIN, STEPS, section_of
from rules.game_files.format import document
from rules.game_files.format.effects import Effect
from rules.game_files.format.faults import Path

SEARCHED_FROM = 15  # entries
_WITH_PAGES = ("charts", "procedures", "actions", "scenarios", "counters")  # whose entries have lists inside


def _steps(at: str) -> Path:
    return tuple(at.split("/")) if at else ()


class PartPage(DraftBase):
    template_name = "games/editor/part.html"

    @property
    def steps(self) -> Path:
        return _steps(self.request.GET.get("at", ""))

    @property
    def place(self) -> Place:
        place = self.editing.at(self.steps)
        if not (section_of(place.path) and (place.shape or place.holds)):
            raise Http404
        if place.shape and place.shape not in labels.SHOWN and not self.editing.at(place.path[:-1]).holds:
            raise Http404
        if place.path[:1] == ("examples",) and place.path[2:]:
            raise Http404
        return place

    def link(self, path: Path, **query: str) -> str:
        return reverse("game_draft_part", args=[self.kwargs["draft"]], query={"at": address(path), **query})

    def home(self, path: Path) -> str:
        """The page on which the part at a path is listed."""
        section = section_of(path)
        if not section or (section.path == path and not section.one):
            return reverse("game_draft", args=[self.kwargs["draft"]])
        if len(path) > 2 and path[0] in _WITH_PAGES:  # a long page opens at the row or step
            return f"{self.link(path[:2])}#{outline.anchor(address(path[: 4 if path[0] == 'charts' else 3]))}"
        return self.link(section.path)

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().get(request, *args, **kwargs)
        except Refused as refused:
            if request.method == "GET":
                messages.error(request, refused.message)
            return self.go_on(self.home(nearest(self.editing.data, self.steps).path))

    def refuse(self, refused: Refused) -> HttpResponse:
        try:
            self.context()
        except Refused:  # there is no page left to draw again
            messages.error(self.request, refused.message)
            return self.go_on(self.home(nearest(self.editing.data, self.steps).path))
        return super().refuse(refused)

    def context(self) -> dict[str, Any]:
        place, lines, new = self.place, self.outline, self.request.GET.get("new")
        section, trail = section_of(place.path), lines.trail(place)
        assert section
        crumbs = [
            (self.link(section.path), section.title),
            *((self.link(it.path), lines.title(it)) for it in trail),
        ]
        context: dict[str, Any] = {
            "section": section,
            "at": address(place.path),
            "here": self.link(place.path),
        }
        if new is not None:
            return context | {"crumbs": crumbs, "back": self.home((*place.path, 0))} | self.adding(place, new)
        sought = self.request.GET.get("q", "")
        branches = [lines.branch(place, sought=sought)] if place.holds else lines.branches(place)
        below = tuple(f"{branch.at}/" for branch in branches)
        return (
            context
            | self.asking(self.editing.form(place))
            | {
                "crumbs": crumbs[:-1],
                "title": crumbs[-1][1],
                "is_section": place.path == section.path,
                "back": self.home(place.path),
                "branches": branches,
                "folded": place.shape is document.ChartEntry and bool(branches[0].lines),
                "faults": [
                    it
                    for it in lines.faults_in(place.path)
                    if place.path and not f"{it.at}".startswith(below)
                ],
                "advice": [it for it in lines.advice() if it.at == context["at"]] if not trail else [],
                "removable": place.path == ("typed",) or (trail and trail[-1].path == place.path),
                "searched": place.path == section.path
                and place.holds not in (None, Effect)
                and len(place.value) >= SEARCHED_FROM,
                "sought": sought,
                "leads_to": (target := lines.leads_to(place))
                and (self.link(target.path), lines.title(target)),
                "next": dict(pairwise(MAIN)).get(section),
                "stat_names": ", ".join(self.editing.phrases.options("stat").values()),
                "write_up": place.path == STEPS
                and self.editing.file.typed
                and self.editing.file.typed.write_up,
            }
        )

    def asking(self, form: list[Control]) -> dict[str, Any]:
        return {"usual": [it for it in form if not it.rare], "rare": [it for it in form if it.rare]}

    def adding(self, place: Place, kind: str) -> dict[str, Any]:
        kinds, title = kinds_for(place), f"New {self.outline.called(place)}"
        if not kind and len(kinds) > 1:
            return {"title": title, "menus": _menus(place)}
        form = self.editing.new_form(place, kind := kind or PLAIN)
        title = getattr(kinds[kind], "label", None) or labels.WORDS.get(kind, title)
        return {"title": title, "new": kind} | self.asking(form)

    def keep(self, said: str) -> None:
        drafts.save(self.draft, self.editing.text())
        messages.success(self.request, " ".join([said, *self.editing.notes]).strip())

    @property
    def sent(self) -> dict[str, list[str]]:
        return {name.removesuffix("[]"): values for name, values in self.request.POST.lists()}

    def do_save(self) -> str:
        place = self.place
        self.editing.save(place, self.sent)
        self.keep("Saved.")
        return self.link(place.path) if place.shape is document.ChartEntry else self.home(place.path)

    @takes(kind=Text())
    def do_pick(self, kind: str) -> str:
        """What has nothing to ask is added at once."""
        return (
            self.link(self.place.path, new=kind)
            if self.editing.new_form(self.place, kind)
            else self.add(kind)
        )

    @takes(_kind=Text())
    def do_add(self, _kind: str) -> str:
        return self.add(_kind)

    def add(self, kind: str) -> str:
        path = self.editing.add(self.place, kind, self.sent)
        self.keep("Added.")
        if "_another" in self.request.POST:
            return self.link(path[:-1], new=kind)
        return self.link(path) if len(path) == 2 and path[0] in _WITH_PAGES[:-1] else self.home(path)

    def do_remove(self) -> str:
        path = self.place.path
        self.editing.remove(path)
        self.keep("Removed.")
        return self.link(("procedures",)) if path == STEPS else self.home(path)

    def do_rearrange(self) -> None:
        """One form has the buttons of every line."""
        if "drop" in self.request.POST:
            self.editing.remove(_steps(self.request.POST["drop"]))
            self.keep("Removed.")
        else:
            self.editing.move_up(_steps(self.request.POST.get("up", "")))
            self.keep("Moved.")

    @takes(names=Text())
    def do_name_stats(self, names: str) -> None:
        self.editing.name_stats(names)
        self.keep("Saved.")

    @takes(pasted=Text())
    def do_paste_prices(self, pasted: str) -> None:
        self.editing.paste_prices(pasted)
        self.keep("")

    @takes(pasted=Text())
    def do_paste_profiles(self, pasted: str) -> None:
        self.editing.paste_profiles(pasted)
        self.keep("")


def _menus(place: Place) -> list[tuple[str, list[tuple[str, str, str]]]]:
    """Each choice as its kind, label and icon."""

    def listed(found: dict[str, type[recipes.Recipe]]) -> list[tuple[str, str, str]]:
        return [(kind, recipe.label, recipe.icon) for kind, recipe in found.items()]

    if place.holds is not Effect:
        return [
            ("The usual ones", listed(recipes.LIMITS)),
            ("Anything else", [(PLAIN, "One with a formula", "")]),
        ]
    menus = [("For a fighter", listed(recipes.FOR_A_FIGHTER)), ("For the gang", listed(recipes.FOR_THE_GANG))]
    vocabulary = ("Anything else", [(word, label, "") for word, label in labels.WORDS.items()])
    return [menus[1], vocabulary] if place.path == STEPS else [*menus, vocabulary]


class PastePreview(DraftBase):
    """How pasted text would be read. It changes nothing, so it needs no version."""

    http_method_names = ["post"]

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        file, text = self.editing.file, request.POST.get("pasted", "")
        context: dict[str, Any] = {}
        try:
            if text.strip() and request.POST.get("_action") == "paste_prices":
                context["priced"], context["left_out"] = extras.price_list(file, text)
            elif text.strip() and request.POST.get("_action") == "paste_profiles":
                phrases = self.editing.phrases
                context["profiles"] = [
                    (
                        each,
                        phrases.name(each.faction),
                        zip(phrases.options("stat").values(), each.stats, strict=True),
                    )
                    for each in profiles.read(phrases, text)
                ]
            elif text.strip():
                dice, rows = pasting.chart(text, extras.notation(request.POST.get("dice", "")))
                chances = [outline.chance(dice, row.totals) or 0 for row in rows]
                missing = str(1 - sum(chances)) if sum(chances) < 1 else ""
                context = {
                    "dice": dice,
                    "rows": zip(rows, map(str, chances), strict=True),
                    "missing": missing,
                }
        except (BadData, Refused) as error:
            context = {"why": getattr(error, "message", str(error))}
        return render(request, "games/editor/preview.html", context)
