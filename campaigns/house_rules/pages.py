"""House rules: the list, and the forms that add to it."""

from typing import IO, Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import render

from campaigns.forms import Upload, takes, whole_number
from campaigns.house_rules import files
from campaigns.models import Entry
from campaigns.pages.base import OrganizerPage
from rules.core import words
from rules.core.charts import Chart, Row
from rules.core.errors import Refused
from rules.core.offers import Offer
from rules.core.records import ENDED
from rules.engine.parsing import parse_command
from rules.kit.house_rules import marks, odds, rows
from rules.kit.house_rules.edits import in_force, note_on
from rules.kit.house_rules.rows import SetHouseRow
from rules.kit.house_rules.withdrawing import WithdrawHouseRule


class HousePage(OrganizerPage):
    def forms(self) -> list[Offer]:
        offers = self.access.offers("house", seat=0)
        return [each for each in offers if not each.refusal and each.command != WithdrawHouseRule.tag()]

    def after(self, entry: Entry) -> str | None:
        return self.url("house_rules")


class HouseRulesPage(HousePage):
    template_name = "house_rules/list.html"
    organizers_only = False

    def context(self) -> dict[str, Any]:
        game = self.access.game
        switches = game.ruleset.switches.values()
        return {
            "rules": [(rule, note_on(game.ruleset, rule)) for rule, _ in in_force(game.ruleset)],
            "switches": [(each, now) for each in switches if (now := game.setting(each.id)) != each.default],
            "editable": self.access.organizer and game.state.phase != ENDED,
            "forms": self.forms(),
            "chart_command": SetHouseRow.tag(),
        }

    def after(self, entry: Entry) -> None:
        return None

    @takes(file=Upload())
    def do_load(self, file: IO[bytes]) -> None:
        lines = words.count(len(self.access.give(files.as_command(file), self.key).lines), "line")
        messages.success(self.request, f"The file is loaded: {lines} in the log.")


class AddPage(HousePage):
    template_name = "house_rules/add.html"

    def context(self) -> dict[str, Any]:
        for offer in self.forms():
            if offer.command == self.kwargs["command"]:
                return {"offer": offer}
        raise Http404


class ChartsPage(HousePage):
    template_name = "house_rules/charts.html"

    def context(self) -> dict[str, Any]:
        ruleset = self.access.game.ruleset
        charts = ruleset.charts
        chapters = [
            (each, [charts[key] for key in each.charts]) for each in ruleset.reference() if each.charts
        ]
        return {"chapters": chapters}


class ChartPage(HousePage):
    """With `?row=ROLL`, the form for that row, beside the odds that it would give."""

    template_name = "house_rules/chart.html"

    @property
    def chart(self) -> Chart[Row]:
        if (found := self.access.game.ruleset.charts.get(self.kwargs["chart"])) is None:
            raise Http404
        return found

    def context(self) -> dict[str, Any]:
        chart, total = self.chart, whole_number(self.request.GET.get("row"))
        row = next((each for each in chart.rows if each.low == total), None)
        controls = rows.form(self.access.game.ruleset, chart, row) if row else []
        return {
            "chart": chart,
            "row": row,
            "controls": controls,
            "offer": SetHouseRow.offer_for(self.access.game.ruleset, chart) if row else None,
            "mark": marks.MARK,
        }

    def do_odds(self) -> HttpResponse:
        ruleset = self.access.game.ruleset
        try:
            edit = parse_command(ruleset, {**self.arguments, "command": SetHouseRow.tag()})
            assert isinstance(edit, SetHouseRow)
            context: dict[str, Any] = {"tables": odds.compare(ruleset, edit.tried(ruleset), edit.chart)}
        except Refused as refused:
            unchanged = refused.code == "unchanged"
            context = (
                {"tables": odds.compare(ruleset, ruleset, self.chart.id)}
                if unchanged
                else {"refused": refused}
            )
        return render(self.request, "house_rules/odds.html", context)

    def after(self, entry: Entry) -> str:
        return self.url("house_chart", self.kwargs["chart"])
