"""A player's word on what a file left unclear: these are models, or this is gear. The total stays."""

from rules.core.errors import Refused
from rules.core.values import replace
from rules.kit.features.rosters import Layout, Pick, RosterLine
from rules.kit.freeform.lines import MOST_COST
from rules.kit.rosters import cells
from rules.kit.rosters.readers.base import Reading


def gear_of(line: RosterLine) -> list[str]:
    try:
        return cells.split(line.gear)
    except Refused:  # the line's own verdict says why
        return []


def _figure(text: str, heading: str) -> int:
    return 0 if cells.blank(text) else cells.whole(text, heading, "cost", 0, MOST_COST)


def _with(line: RosterLine, gear: list[str], cost: int) -> RosterLine:
    return replace(line, gear=cells.picks(gear), cost=str(cost))


def _spliced(reading: Reading, start: int, end: int, lines: list[RosterLine]) -> Reading:
    before = reading.roster.lines
    shift = len(lines) - (end - start)
    doubts = {index + shift * (index > start): doubt for index, doubt in reading.doubts.items()}
    roster = replace(reading.roster, lines=(*before[:start], *lines, *before[end:]))
    return replace(reading, roster=roster, doubts=doubts)


def _priced(reading: Reading, source: str, name: str, cost: int) -> Reading:
    return replace(reading, prices=reading.prices | {source: reading.prices.get(source, {}) | {name: cost}})


def as_models(reading: Reading, layout: Layout, index: int, place: int) -> Reading:
    """One thing in a line's gear becomes a line of its own; where lines are units, more of its models."""
    line = reading.roster.lines[index]
    gear, count, cost = gear_of(line), cells.count(line), _figure(line.cost, "Cost")
    thing = cells.readings(written := gear.pop(place))[0]
    if layout.units:
        return _spliced(
            reading, index, index + 1, [replace(_with(line, gear, cost), count=str(count + thing.count))]
        )
    prices = reading.prices.get(line.source, {})
    each = min(prices.get(thing.name) or prices.get(written, 0), cost) // thing.count
    models = RosterLine(name=thing.name, count=str(thing.count * count), cost=str(each), source=line.source)
    return _spliced(reading, index, index + 1, [_with(line, gear, cost - each * thing.count), models])


def as_gear(reading: Reading, layout: Layout, index: int) -> Reading:
    """A line goes into the gear of the line above: of each of its models if it divides, or else of one."""
    above, line = reading.roster.lines[index - 1 : index + 1]
    if index in reading.doubts:
        raise Refused(f"{line.source}: {reading.doubts[index].text}")
    owners, count = 1 if layout.units else cells.count(above), cells.count(line)
    each = _figure(line.cost, "Cost") + _supply_cost(line, layout)
    cost, rest = each * (1 if layout.units else count), []
    if count % owners:
        above, rest, owners = replace(above, count="1"), [replace(above, count=str(owners - 1))], 1
    name = line.name or line.profile
    gear = [*gear_of(above), *cells.split((Pick(name, count // owners),)), *gear_of(line)]
    carrying = _with(above, gear, _figure(above.cost, "Cost") + cost // owners)
    return _spliced(
        _priced(reading, above.source, name, cost // owners), index - 1, index + 1, [carrying, *rest]
    )


def _supply_cost(line: RosterLine, layout: Layout) -> int:
    return _figure(cells.text_in(line, layout.supply.cost_column), "Its cost") if layout.supply else 0


def supplies_as_gear(reading: Reading, layout: Layout, index: int) -> Reading:
    """What was taken for secret supplies is in plain view, as gear."""
    line, supply = reading.roster.lines[index], layout.supply
    if supply is None:
        return reading
    heading = next(column.heading for column in layout.columns if column.id == supply.count_column)
    held = Pick(heading, _figure(cells.text_in(line, supply.count_column), heading) or 1)
    cost = _figure(line.cost, "Cost") + _supply_cost(line, layout)
    more = {
        key: text for key, text in line.more.items() if key not in (supply.count_column, supply.cost_column)
    }
    shown = replace(_with(line, [*gear_of(line), *cells.split((held,))], cost), more=more)
    return _spliced(reading, index, index + 1, [shown])
