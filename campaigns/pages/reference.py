"""Each game's charts with their odds, its lists and its rulings: as printed, or as one campaign plays it."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.access import Access
from campaigns.games import catalogue, editions
from rules.engine.ruleset import Ruleset
from rules.kit.house_rules import variants
from rules.kit.house_rules.edits import notes

RULINGS = "rulings"


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/games.html", {"rulesets": catalogue.games_for(request.user)})


@require_safe
def of_game(request: HttpRequest, ruleset: str, chapter: str = "") -> HttpResponse:
    root, file = (reverse(name, args=[ruleset]) for name in ("reference", "game_file"))
    return _page(request, catalogue.get_or_404(request.user, ruleset).ruleset, chapter, file, root=root)


@require_safe
@login_required
def of_campaign(request: HttpRequest, campaign: int, chapter: str = "") -> HttpResponse:
    access = Access.of(request.user, campaign)
    game, root = access.game, reverse("house_reference", args=[campaign])
    switches = game.ruleset.switches.values()
    changed = {each.id: now for each in switches if (now := game.setting(each.id)) != each.default}
    file = reverse("edition_file", args=[campaign])
    return _page(request, game.ruleset, chapter, file, root=root, campaign=access.campaign, changed=changed)


def _page(request: HttpRequest, ruleset: Ruleset, chapter: str, file: str, **shared: Any) -> HttpResponse:
    def show(template: str, **context: Any) -> HttpResponse:
        return render(request, f"rules/{template}.html", {"ruleset": ruleset, **shared, **context})

    if not chapter:
        file = file if editions.digest_of(ruleset) else ""
        return show("contents", chapters=ruleset.reference(), house_rules=notes(ruleset), file=file)
    if chapter == RULINGS:
        return show("rulings")
    wanted = next((each for each in ruleset.reference() if each.id == chapter), None)
    if wanted is None:
        raise Http404
    charts = ruleset.charts
    printed = variants.printed(ruleset).reference() if variants.rules_of(ruleset) else (wanted,)
    usual = {row for each in printed if each.id == chapter for table in each.tables for row in table.rows}
    house_rows = {row for table in wanted.tables for row in table.rows} - usual
    return show(
        "chapter", chapter=wanted, charts=[charts[key] for key in wanted.charts], house_rows=house_rows
    )
