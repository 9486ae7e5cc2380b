"""Placing a scenario's markers: suggested, rolled, or measured on the table and checked."""

from collections.abc import Iterator
from typing import Any

from rules.core import words
from rules.core.display import Note
from rules.core.offers import Field, Option
from rules.engine.game import Game
from rules.kit.features.tabletop import Shape
from rules.kit.tabletop.controls import Row
from rules.kit.tabletop.geometry import Markers, Point, Spot
from rules.kit.tabletop.rolls import Cup, TableRoll
from rules.kit.tabletop.taps import Tap
from rules.kit.tabletop.tracker import Tracker


class RollLayout(TableRoll[dict[str, Point]], frozen=True):
    """With `scatter`, that many are thrown out from the centre."""

    markers: Markers
    scatter: int = 0

    def throw(self, game: Game, roll: Cup) -> tuple[dict[str, Point], str]:
        layout = self.markers.scattered(roll, self.scatter) if self.scatter else self.markers.shuffled(roll)
        return layout, f"The dice place {words.count(len(layout), 'marker')}."


class Placing:
    """With `scatter`, the players say how many markers there are, so there are none to begin with."""

    def __init__(self, tracker: Tracker[Any], markers: Markers, *, scatter: bool = False) -> None:
        self.tracker = tracker
        self.markers = markers
        self.scatter = scatter
        self.layout = {} if scatter else markers.suggested
        self.names: dict[str, str] = {}  # of markers that the report has names for

    @property
    def placed(self) -> list[Spot]:
        return [spot for spot in self.markers.spots if spot.id in self.layout]

    def name(self, spot: Spot) -> str:
        own = f"{spot.label} · {spot.name}" if spot.name else f"Marker {spot.label}"
        return self.names.get(spot.id, own)

    def shapes(self) -> Iterator[Shape]:
        faulty = {id for ids, _ in self.markers.faults(self.layout) for id in ids}
        for spot in self.placed:
            x, y = self.layout[spot.id]
            yield Shape(kind="marker", x=x, y=y, label=spot.label, faulty=spot.id in faulty)

    def notes(self) -> Iterator[Note]:
        for spot in self.placed:
            yield Note(self.name(spot), f"{self.markers.measure(self.layout[spot.id])}.")

    def rows(self) -> Iterator[Row]:
        button, spots = self.tracker.button, self.markers.spots
        if self.scatter:
            count = Field("count", "How many markers?", "number", (), min(4, len(spots)), 1, len(spots))
            dice = "a d10 and a d12 (the hour, with 12 to the north) for each"
            controls = [button("layout.roll", "Scatter markers", self._roll, fields=(count,), dice=dice)]
        else:
            controls = [button("layout.roll", "Roll a layout", self._roll, dice="a d100 for each marker")]
            if self.layout != self.markers.suggested:
                controls.append(button("layout.suggest", "Suggest a layout", self._suggest))
        if movable := [spot for spot in self.placed if not spot.area or spot.area[:2] != spot.area[2:]]:
            names = tuple(Option(each.id, self.name(each)) for each in movable)
            fields = (
                Field("marker", "Marker", "choice", names, names[0].value),
                Field("x", "Inches from the west edge", "number", low=0, high=self.markers.width),
                Field("y", "Inches from the north edge", "number", low=0, high=self.markers.depth),
            )
            controls.append(button("layout.move", "Place one yourself", self._move, fields=fields))
        faults = tuple(Note(fault, tone="bad") for _, fault in self.markers.faults(self.layout))
        yield Row(
            key="layout",
            title="Markers",
            detail="Every distance holds." if self.layout and not faults else "",
            badges=faults,
            controls=tuple(controls),
        )

    def _roll(self, tap: Tap) -> str:
        self.layout, said = self.tracker.throw(RollLayout(self.markers, int(tap.answers.get("count", 0))))
        return said

    def _suggest(self, tap: Tap) -> str:
        self.layout = self.markers.suggested
        return "The markers go back to the suggested layout."

    def _move(self, tap: Tap) -> str:
        spot = next(spot for spot in self.placed if spot.id == tap.answers["marker"])
        self.layout[spot.id] = int(tap.answers["x"]), int(tap.answers["y"])
        return f"Marker {spot.label} goes {self.markers.measure(self.layout[spot.id])}."
