"""Expanding the shorthand of `advancement.yaml` into ordinary charts."""

import re
from collections.abc import Iterator

import msgspec

from rules.core.charts import Chart
from rules.core.errors import BadData
from rules.core.values import Value
from rules.games.wasteland.book import schema

Rolls = dict[int | str, object]  # a roll or a run such as "1-3", to a result or to further rolls

_SPAN = re.compile(r"(\d+)(?:-(\d+))?")
_SKILL = re.compile(r"(learn|improve) (.+?)(?: from (\d+))?(?: to (\d+))?")
_STEPS = {"move": "+1″", "range": "+3″", "mp": "−1"}


class ShortChart(Value, frozen=True):
    rolls: Rolls
    caps: dict[str, int | str] = {}


class ShortAdvancement(schema.Entry, frozen=True):
    charts: dict[schema.ChartKind, ShortChart]

    def advancement(self) -> schema.Advancement:
        """A chart with no cap of its own for a stat takes that of the first chart that has one."""
        any_cap = {stat: cap for chart in reversed(self.charts.values()) for stat, cap in chart.caps.items()}
        charts = {
            kind: schema.AdvancementChart(self._chart_id(kind), any_cap | chart.caps)
            for kind, chart in self.charts.items()
        }
        return schema.Advancement(self.id, self.name, charts)

    def expand(self) -> Iterator[Chart[schema.AdvanceRow]]:
        for kind, chart in self.charts.items():
            yield from _expand(self._chart_id(kind), f"{self.name} {kind} advancement", chart.rolls)

    def _chart_id(self, kind: schema.ChartKind) -> str:
        return f"advance-{self.id}-{kind}"


def _expand(id: str, name: str, rolls: Rolls) -> list[Chart[schema.AdvanceRow]]:
    """The chart, then each chart that it says to roll again on."""
    rows, further = [], []
    for roll, result in rolls.items():
        span = _SPAN.fullmatch(str(roll))
        if not span:
            raise BadData(f"{name}: {roll!r} is not a roll such as 4 or 1-3.")
        low, high = int(span[1]), int(span[2] or span[1])
        effect: schema.AdvanceEffect
        if isinstance(result, dict):
            below = _expand(f"{id}-{low}", f"{name}, after a {str(roll).replace('-', '–')}", result)
            further += below
            effect = schema.RollAgain(below[0].id)
            title, text = "Roll again", " · ".join(f"{row.span}: {row.name}" for row in below[0].rows)
        else:
            effect = _read(name, str(result))
            title, text = _describe(effect)
        rows.append(schema.AdvanceRow(low, high, title, text, effect=effect))
    return [Chart(id, name, "d6", tuple(rows)), *further]


def _read(chart: str, result: str) -> schema.AdvanceEffect:
    match result.split():
        case ["raise", stat] if stat in schema.STAT_NAMES:
            return schema.Raise(stat)
        case ["star", stat] if stat in schema.STAT_NAMES:
            return schema.Star(stat)
        case ["master"]:
            return schema.MasterSkill()
        case ["spell"]:
            return schema.LearnSpell()
    unknown = BadData(f"{chart}: {result!r} is not an advance, such as 'raise mac' or 'learn melee from 9'.")
    skill = _SKILL.fullmatch(result)
    if not skill:
        raise unknown
    verb, kinds, start, best = skill.groups()
    levels = {key: int(level) for key, level in {"start": start, "best": best}.items() if level}
    try:
        if verb == "learn":
            return msgspec.convert({"categories": kinds.split(" or "), **levels}, schema.LearnSkill)
        return msgspec.convert({"category": kinds, **levels}, schema.ImproveSkill)
    except msgspec.ValidationError as error:
        raise unknown from error


def _describe(effect: schema.AdvanceEffect) -> tuple[str, str]:
    """A row's name and text."""
    match effect:
        case schema.Raise(stat):
            text = "A lower Morale Point is better." if stat == "mp" else ""
            return f"{_STEPS.get(stat, '+1')} {schema.STAT_NAMES[stat]}", text
        case schema.Star(stat):
            return f"Supernatural {schema.STAT_NAMES[stat]}", "A star: this stat may pass its cap by one."
        case schema.LearnSkill(categories, start, best):
            name = f"{' or '.join(categories).capitalize()} skill"
            return name, f"Learn one at {start}+, or improve one as far as {best}+."
        case schema.ImproveSkill(category, best):
            return f"Better {category} skill", f"Improve a known one, as far as {best}+."
        case schema.MasterSkill():
            return "Supernatural skill", "One known skill goes to 3+."
        case _:
            return "New spell", "Learn a spell of your choice."
