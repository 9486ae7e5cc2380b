"""Where markers may stand, in inches from the table's west and north edges."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations, product
from math import cos, dist, floor, radians, sin

from rules.core.dice import D10, Dice, parse
from rules.core.errors import BadData, Refused
from rules.core.values import Value
from rules.kit.tabletop.rolls import Cup

Point = tuple[int, int]
Layout = Mapping[str, Point]

CLOCK, D100 = Dice.numbered(12), parse("d100")  # a direction is an hour, with 12 to the north
INCHES_A_PIP = 2
MOST_THROWS = 60  # for one marker, before the table counts as full


class Spot(Value, frozen=True):
    """A marker. `area` is the west, north, east and south limit of where it may go, which `where` words."""

    id: str
    label: str
    suggested: Point
    name: str = ""
    area: tuple[int, int, int, int] | None = None
    where: str = ""
    near: tuple[str, ...] = ()  # markers that it need not keep its distance from


class Markers(Value, frozen=True):
    width: int
    depth: int
    apart: int
    margin: int
    spots: tuple[Spot, ...]

    def __post_init__(self) -> None:
        for _, fault in self.faults(self.suggested):
            raise BadData(f"The suggested layout breaks its own rules: {fault}")

    @property
    def suggested(self) -> dict[str, Point]:
        return {spot.id: spot.suggested for spot in self.spots}

    def faults(self, layout: Layout) -> Iterator[tuple[tuple[str, ...], str]]:
        """Each distance that a layout breaks: the markers at fault, and how."""
        placed = [spot for spot in self.spots if spot.id in layout]
        for spot in placed:
            if not self._within_margin(layout[spot.id]):
                yield (spot.id,), f"{spot.label} has to be {self.margin}″ or more from every edge."
            elif not self._within_area(spot, layout[spot.id]):
                yield (spot.id,), f"{spot.label} has to be {spot.where}."
        for one, other in combinations(placed, 2):
            if self._crowds(one, layout[one.id], other, layout[other.id]):
                gap = floor(dist(layout[one.id], layout[other.id]) * 10) / 10
                fault = f"{one.label} and {other.label} are {gap:g}″ apart, and have to be {self.apart}″."
                yield (one.id, other.id), fault

    def shuffled(self, roll: Cup) -> dict[str, Point]:
        """From the suggested layout, each marker moves to a legal place that a d100 picks."""
        layout = self.suggested
        for spot in self.spots:
            if len(legal := _legal_points(self, spot, tuple(layout.items()))) > 1:
                layout[spot.id] = legal[roll(D100) * len(legal) // 100]
        return layout

    def scattered(self, roll: Cup, count: int) -> dict[str, Point]:
        """Each goes twice a d10 from the centre, and on until it is clear; past the margin, roll again."""
        layout: dict[str, Point] = {}
        for spot in self.spots[:count]:
            throws = (self._outward(roll(D10) * INCHES_A_PIP, roll(CLOCK)) for _ in range(MOST_THROWS))
            found = next((point for ray in throws for point in ray if self.fits(spot, point, layout)), None)
            if found is None:
                raise Refused("These dice left no room for every marker. Roll again.")
            layout[spot.id] = found
        return layout

    def measure(self, point: Point) -> str:
        """From the two nearest edges, as one would with a tape."""
        x, y = point
        across = (
            f"{x}″ from the west edge" if 2 * x <= self.width else f"{self.width - x}″ from the east edge"
        )
        down = f"{y}″ from the north" if 2 * y <= self.depth else f"{self.depth - y}″ from the south"
        return f"{across}, {down}"

    def _outward(self, start: int, hour: int) -> Iterator[Point]:
        angle = radians(30 * hour)
        for reach in range(start, self.width + self.depth):
            yield round(self.width / 2 + reach * sin(angle)), round(self.depth / 2 - reach * cos(angle))

    def fits(self, spot: Spot, point: Point, layout: Layout) -> bool:
        others = (other for other in self.spots if other.id in layout and other is not spot)
        return (
            self._within_margin(point)
            and self._within_area(spot, point)
            and not any(self._crowds(spot, point, other, layout[other.id]) for other in others)
        )

    def _within_margin(self, point: Point) -> bool:
        x, y = point
        return min(x, y, self.width - x, self.depth - y) >= self.margin

    def _within_area(self, spot: Spot, point: Point) -> bool:
        west, north, east, south = spot.area or (0, 0, self.width, self.depth)
        return west <= point[0] <= east and north <= point[1] <= south

    def _crowds(self, one: Spot, here: Point, other: Spot, there: Point) -> bool:
        return dist(here, there) < self.apart and one.id not in other.near and other.id not in one.near


@lru_cache(maxsize=64)  # a rolled layout is replayed whenever its tracker is drawn
def _legal_points(markers: Markers, spot: Spot, placed: tuple[tuple[str, Point], ...]) -> list[Point]:
    west, north, east, south = spot.area or (0, 0, markers.width, markers.depth)
    layout, grid = dict(placed), product(range(west, east + 1), range(north, south + 1))
    return [point for point in grid if markers.fits(spot, point, layout)]
