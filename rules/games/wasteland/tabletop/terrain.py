"""Rolling the terrain: how many pieces, and then where each goes and how it is shifted."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

from rules.core.display import Note
from rules.games.wasteland.tabletop.rolls import (
    CountTerrain,
    PlaceTerrain,
    RollOn,
    TerrainStep,
    dice_for,
    dice_for_terrain,
)
from rules.kit.tabletop.controls import Row
from rules.kit.tabletop.taps import Tap
from rules.kit.tabletop.tracker import Tracker


class Terrain:
    def __init__(self, tracker: Tracker[Any]) -> None:
        self.tracker = tracker
        self.counted = ""
        self.extra = ""
        self.steps: list[TerrainStep] = []
        self.results: list[str] = []

    def rows(self) -> Iterator[Row]:
        button, left = self.tracker.button, self.steps[len(self.results) :]
        controls = []
        if not self.counted:
            dice = "four d6: the attacker's pieces and cover, then the defender's"
            controls.append(button("terrain.count", "Roll how much", self._count, dice=dice))
        if left:
            verb = "Place" if left[0].chart == "placement" else "Adjust"
            dice = dice_for_terrain(self.tracker.game)
            controls.append(button("terrain.next", f"{verb} it", partial(self._place, left[:1]), dice=dice))
        if left[1:]:
            controls.append(button("terrain.rest", "Roll the rest", partial(self._place, left), dice="d6s"))
        if self.counted and not left and not self.extra:
            dice = dice_for(self.tracker.game.book.table_charts["extra-terrain"])
            controls.append(button("terrain.extra", "Add extra terrain", self._extra, dice=dice))
        detail = f"Next: {left[0].piece}." if left else "All placed." if self.counted else ""
        yield Row(key="terrain", title="Terrain", detail=detail, controls=tuple(controls))

    def notes(self) -> Iterator[Note]:
        if self.counted:
            yield Note("", self.counted)
        by_piece = defaultdict(list)
        for step, result in zip(self.steps, self.results, strict=False):
            by_piece[step.piece].append(result)
        for piece, results in by_piece.items():
            text = "; then ".join(results)
            yield Note(piece, f"{text[0].upper()}{text[1:]}.")
        if self.extra:
            yield Note("", self.extra)

    def _count(self, tap: Tap) -> str:
        counts, self.counted = self.tracker.throw(CountTerrain(self.tracker.battle.seats))
        kinds = (("piece", ("placement", "adjustment")), ("cover", ("adjustment",)))
        self.steps = [
            TerrainStep(f"{self.tracker.game.name(seat)}, {kind} {number}", chart)
            for place, (kind, charts) in enumerate(kinds)
            for number in range(1, 7)
            for seat in counts
            if number <= counts[seat][place]
            for chart in charts
        ]
        return self.counted

    def _place(self, steps: list[TerrainStep], tap: Tap) -> str:
        results, said = self.tracker.throw(PlaceTerrain(tuple(steps)))
        self.results += results
        return said

    def _extra(self, tap: Tap) -> str:
        _, self.extra = self.tracker.throw(RollOn("extra-terrain", "Extra terrain"))
        return self.extra
