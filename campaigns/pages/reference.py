"""Each game's charts with their odds, its lists and its rulings. Open to all."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules import registry
from rules.ruleset import Ruleset


def _find(ruleset_id: str) -> Ruleset:
    if ruleset_id not in registry.IDS:
        raise Http404
    return registry.ruleset(ruleset_id)


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/games.html", {"rulesets": registry.rulesets()})


@require_safe
def contents(request: HttpRequest, ruleset: str) -> HttpResponse:
    found = _find(ruleset)
    return render(request, "rules/contents.html", {"ruleset": found, "chapters": found.reference()})


@require_safe
def rulings(request: HttpRequest, ruleset: str) -> HttpResponse:
    return render(request, "rules/rulings.html", {"ruleset": _find(ruleset)})


@require_safe
def chapter(request: HttpRequest, ruleset: str, chapter: str) -> HttpResponse:
    found = _find(ruleset)
    wanted = next((each for each in found.reference() if each.id == chapter), None)
    if wanted is None:
        raise Http404
    charts = found.charts
    context = {"ruleset": found, "chapter": wanted, "charts": [charts[chart] for chart in wanted.charts]}
    return render(request, "rules/chapter.html", context)
