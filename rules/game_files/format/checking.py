"""What has to hold across a file: every name resolves, and every roll hits one row."""

import ast
import re
from collections.abc import Collection, Iterator
from functools import cached_property

from rules.core import dice
from rules.core.errors import BadData
from rules.game_files.format import catalogue, effects, sizes, vocabulary
from rules.game_files.format.document import FORMAT, MISSES, SCENARIO, ChartEntry, GameFile, Grid
from rules.game_files.format.faults import Path, meant, quoted
from rules.game_files.format.kinds import ID
from rules.game_files.format.language import BUILT_IN, FUNCTIONS, Expr, spelt
from rules.game_files.format.sizes import Problems
from rules.game_files.format.spans import spans
from rules.game_files.format.walking import survey
from rules.kit.steps import DONE

DEEPEST_EXPRESSION = 60  # with its formulas written out
DEEPEST_FOLLOWED = 20  # since it is worked out inside any expression that reads the stat
KIT_SWITCHES = ("schedule", "ranking", "best-battles", "battles-a-pair")
REFERENCES = ("@", "#", "$", "=")  # text that starts so would be taken for a fighter, gang, item or row


def problems(file: GameFile) -> Problems:
    """A file that is too large is checked no further, as the rest would take too long."""
    if too_large := list(sizes.of_parts(file)):
        yield from too_large
        return
    yield from _essentials(file)
    yield from _entries(file)
    yield from _rulings(file)
    yield from _examples(file)
    for id, chart in file.charts.items():
        yield from _chart(("charts", id), chart)
    for id, grid in file.tables.items():
        yield from _grid(("tables", id), grid)
    try:
        wares = catalogue.wares(file)
    except catalogue.Unwieldy as unwieldy:
        yield unwieldy.path, str(unwieldy)
        return
    yield from sizes.of_listings(file, wares.values())
    yield from _Names(file, wares).problems()


def _essentials(file: GameFile) -> Problems:
    if file.format != FORMAT:
        yield ("format",), f"This version of Aftermath reads format {FORMAT}."
    for part in ("name", "currencies", "factions", "profiles", "ranking"):
        if not getattr(file, part):
            yield (part,), f"A game needs its “{part}”."
    for word in file.words.__struct_fields__:
        if not getattr(file.words, word):
            yield ("words", word), "This needs a word."
    if len(file.briefing.table) != 2:
        yield ("briefing", "table"), "Give the table's width and depth in inches, such as [48, 48]."
    for part in ("totals", "ranking"):
        names = [each.name.lower().replace("-", " ").split() for each in getattr(file, part)]
        for index, name in enumerate(names):
            if not name or name in names[:index]:
                yield (part, index, "name"), "This needs a name of its own."


def _entries(file: GameFile) -> Problems:
    seen: dict[str, str] = {}
    for part in (*catalogue.SHELVES, "profiles", "ranks", "types", "lists"):
        for id in getattr(file, part):
            if seen.setdefault(id, part) != part:
                yield (part, id), f"“{id}” is also in “{seen[id]}”, and has() could not tell them apart."
            if id == DONE:
                yield (part, id), "That id is kept for the way out of a choice."
    if file.typed and file.typed.gear not in file.gear:
        yield ("typed", "gear"), "This has to be a piece of gear."
    lines: dict[Path, tuple[int | str, ...]] = {("maximums", id): line for id, line in file.maximums.items()}
    lines |= {("profiles", id, "stats"): each.stats for id, each in file.profiles.items() if each.stats}
    for path, line in lines.items():
        if len(line) != len(file.stats):
            yield (
                path,
                f"This needs {len(file.stats)} figures ({', '.join(file.stats)}), and has {len(line)}.",
            )
    for shelf in catalogue.SHELVES:
        for id, thing in getattr(file, shelf).items():
            if thing.cost and thing.cost.constant is None:
                yield (shelf, id, "cost"), "A cost is a number, or dice such as 35+3d6. A shop can vary it."
    for id, counter in file.counters.items():
        earned = file.counters.get(counter.earns)
        if earned and (earned.tracks or earned.of != counter.of):
            yield ("counters", id, "earns"), f"This has to be a {counter.of}'s counter with no tracks."
        for index, track in enumerate(counter.tracks):
            if not track.at or list(track.at) != sorted(set(track.at)):
                yield ("counters", id, "tracks", index), "List its marks in rising order."
    for id, scenario in file.scenarios.items():
        if scenario.roll and not spans(scenario.roll):
            yield ("scenarios", id, "roll"), "Give its totals, such as 7 or 2-5."
    if file.scenario_dice and (why := _not_dice(file.scenario_dice)):
        yield ("scenario-dice",), why
    if SCENARIO in file.procedures:
        yield ("procedures", SCENARIO), "That name is kept for the rewards of the scenario that was played."


def _rulings(file: GameFile) -> Problems:
    ids = [ruling.id for ruling in file.rulings]
    for index, ruling in enumerate(file.rulings):
        if ruling.id in (*KIT_SWITCHES, *ids[:index]) or not _is_id(ruling.id):
            yield ("rulings", index, "id"), "This needs an id of its own, in small letters and hyphens."
        for place, switch in enumerate(ruling.switches):
            path, default = ("rulings", index, "switches", place), switch.default
            if switch.id in KIT_SWITCHES or not (_is_id(switch.id) and switch.id[0].isalpha()):
                yield path, "This needs an id of its own, in small letters and hyphens."
            if switch.pattern or (isinstance(default, str) and default not in switch.choices):
                yield path, "A switch is true or false, a number, or one of its “choices”."
            elif type(default) is int and not 0 <= switch.low <= default <= switch.high:
                yield path, "Its default has to lie between “low” and “high”, from 0 up."
            if any(not choice or choice.startswith(REFERENCES) for choice in switch.choices):
                yield (*path, "choices"), "A choice cannot be empty, or start with @, #, $ or =."


def _is_id(text: str) -> bool:
    return len(text) <= 50 and bool(re.fullmatch(ID, text))


def _examples(file: GameFile) -> Problems:
    switches = {switch.id: switch for ruling in file.rulings for switch in ruling.switches}
    for index, example in enumerate(file.examples):
        for id, value in example.settings.items():
            path = "examples", index, "settings", id
            if not (switch := switches.get(id)):
                yield path, f"There is no switch {quoted(id)}.{meant(id, switches)}"
            elif type(value) is not type(switch.default) or (
                isinstance(value, str) and value not in switch.choices
            ):
                yield path, f"The switch cannot be {quoted(str(value))}."
        for key, side in (("gang", example.gang), ("rival", example.rival)):
            for id, said in side.last.items() if side else ():
                if isinstance(said, str) and not _is_id(said):
                    yield ("examples", index, key, "last", id), "This has to be a number or an id."


def _not_dice(notation: str) -> str:
    try:
        dice.parse(notation)
    except BadData:
        return f"{quoted(notation)} is not a roll such as d6, 2d6, d20, d66 or d100."
    return ""


def _chart(path: Path, chart: ChartEntry) -> Problems:
    if why := _not_dice(chart.dice):
        yield (*path, "dice"), why
        return
    rows_of: dict[int, list[str]] = {total: [] for total in dice.odds(dice.parse(chart.dice))}
    for key in chart.rows:
        hit = [[total for total in rows_of if low <= total <= high] for low, high in spans(key)]
        if not hit or not all(hit):
            yield (*path, "rows", key), f"A row stands under totals that {chart.dice} can roll, such as 2-5."
        for total in (total for run in hit for total in run):
            rows_of[total].append(key)
    if missed := [str(total) for total, keys in rows_of.items() if not keys]:
        yield (
            (*path, "rows"),
            f"No row is hit by a roll of {', '.join(missed[:12])}{'…' * (len(missed) > 12)}.",
        )
    for total, keys in rows_of.items():
        if keys[1:]:
            yield (*path, "rows", keys[1]), f"A roll of {total} hits both this row and {keys[0]}."


def _grid(path: Path, grid: Grid) -> Problems:
    for key, row in grid.rows.items():
        if (len(row) if isinstance(row, tuple) else 0) != len(grid.columns) or row == ():
            wanted = f"a list of {len(grid.columns)} figures" if grid.columns else "one figure"
            yield (*path, "rows", key), f"This needs {wanted}, to match the table's columns."
    for part in ("rows", "columns"):
        for key in getattr(grid, part):
            if not (spans(key) or _is_id(key)):
                yield (*path, part, key), f"{quoted(key)} is neither an id nor a range such as 3, 1-5 or 16+."
    if len(grid.rows) > 500 or len(grid.columns) > 100:
        yield path, "A table can have 500 rows and 100 columns at most."


class _Names:
    def __init__(self, file: GameFile, wares: Collection[str]) -> None:
        self.file = file
        self.found = survey(file)
        self.wares = wares
        self.formulas = vocabulary.formulas(file)
        self.depths: dict[str, int] = {}

    def defined(self, what: str) -> set[str]:
        return {name for _, kind, name in self.found.defined if kind == what}

    @cached_property
    def known(self) -> dict[str, Collection[str]]:
        file, variables = self.file, {*self.defined("variable"), "it"}
        things = {*self.wares, *(id for shelf in catalogue.SHELVES for id in getattr(file, shelf))}
        tags = {*self.defined("tag"), *things, *catalogue.SHELVES}
        tags |= {*file.profiles, *file.ranks, *file.types, *file.lists, *file.factions}
        choices = (choice for ruling in file.rulings for each in ruling.switches for choice in each.choices)
        keys = (key for grid in file.tables.values() for key in (*grid.rows, *grid.columns))
        return {
            "stat": file.stats,
            "currency": file.currencies,
            "counter": {*file.counters, MISSES},
            "rank": file.ranks,
            "type": file.types,
            "profile": file.profiles,
            "faction": file.factions,
            "chart": file.charts,
            "procedure": {*file.procedures, SCENARIO},
            "scenario": file.scenarios,
            "tag": tags,
            "thing": self.wares,
            "table": file.tables,
            "chart or dice": file.charts,
            "ruling": {ruling.id for ruling in file.rulings},
            "thing or variable": things | variables,
            "tag or variable": tags | variables,
            "profile or variable": {*file.profiles, *variables},
            "id": {*tags, *file.stats, *file.scenarios, *file.tables, *file.charts, *choices, *keys, ""},
        }

    def problems(self) -> Problems:
        names = dict.fromkeys([*BUILT_IN, *FUNCTIONS], "built-in name")
        for path, meaning, name in self.definitions():
            if (taken := names.get(name)) and (taken != meaning or meaning not in ("variable", "figure")):
                yield path, f"“{name}” is a {taken} already. Call this {meaning} something else."
            names.setdefault(name, meaning)
        for what, most in sizes.MOST_NAMES.items():
            if sum(meaning == what for meaning in names.values()) > most:
                yield (), f"A game can have {most} different {what}s at most."
        for path, what, name in self.found.named:
            if name not in self.known[what] and (why := self.unknown(what, name)):
                yield path, why
        for path, effect in self.found.effects:
            yield from ((path, why) for why in self.misused(effect))
        for key in self.file.formulas:
            if not vocabulary.heading(key):
                yield ("formulas", key), "A formula is called something like rating, or can_rise(stat)."
        sound: set[str] = set()
        for path, written in self.found.written:
            for expression in written.expressions():
                if expression.source not in sound:
                    sound.add(expression.source)
                    for why in self.in_expression(expression, names):
                        sound.discard(expression.source)
                        yield path, why
                if (
                    path[0] == "profiles"
                    and path[2] == "follows"
                    and self.too_deep(expression, DEEPEST_FOLLOWED)
                ):
                    yield path, f"What a stat follows can be {DEEPEST_FOLLOWED} levels deep at most."

    def definitions(self) -> Iterator[tuple[Path, str, str]]:
        yield from ((path, meaning, spelt(id)) for path, meaning, id in vocabulary.measures(self.file))
        for name, formula in self.formulas.items():
            yield ("formulas", formula.key), "formula", name
            yield from ((("formulas", formula.key), "variable", each) for each in formula.parameters)
        yield from ((path, what, spelt(name)) for path, what, name in self.found.defined if what != "tag")

    def unknown(self, what: str, name: str) -> str:
        try:
            if what == "chart or dice" and dice.Throw.read(name):
                return ""
        except BadData:
            return f"{quoted(name)} cannot be rolled. A roll has up to 9 dice, of up to 20 sides."
        return f"There is no {what} {quoted(name)}.{meant(name, self.known[what])}"

    def misused(self, effect: effects.Effect) -> Iterator[str]:
        if isinstance(effect, effects.Roll):
            tested = effect.needs is not None or effect.at_most is not None
            if effect.roll in self.file.charts and (tested or effect.shows):
                yield "A roll on a chart takes no “needs”, “at-most” or “shows”."
            if (effect.passed or effect.failed) and not tested:
                yield "Say what the roll “needs”, or what it may be “at-most”."
        if isinstance(effect, effects.Give) and effect.give not in self.wares:
            general = any(effect.give in getattr(self.file, shelf) for shelf in catalogue.SHELVES)
            if general and effect.of is None:
                yield f"Say what this {quoted(effect.give)} is “of”."

    def in_expression(self, expression: Expr, names: Collection[str]) -> Iterator[str]:
        calls: dict[ast.AST, list[ast.expr]] = {}
        for node in ast.walk(expression.tree):  # which gives a call before what it calls
            if isinstance(node, ast.Call):
                calls[node.func] = node.args
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                if node.value not in self.known["id"]:
                    yield self.unknown("id", node.value)
            elif isinstance(node, ast.Name | ast.Attribute):
                yield from self.in_use(_name(node), calls.get(node), names)
        if self.too_deep(expression, DEEPEST_EXPRESSION):
            yield "This is nested too deeply, or uses a formula that leads back to itself."

    def too_deep(self, expression: Expr, deepest: int) -> bool:
        return self.depth(expression.tree, 0) > deepest

    def in_use(self, name: str, arguments: list[ast.expr] | None, names: Collection[str]) -> Iterator[str]:
        formula = self.formulas.get(name)
        fewest, most = (len(formula.parameters),) * 2 if formula else FUNCTIONS.get(name, (0, 0))
        if name not in names:
            quotes = " An id goes in 'quotes'." * (name in self.known["id"])
            yield f"Nothing is called “{name}”.{quotes or meant(name, names)}"
        elif not fewest <= len(arguments or ()) <= most or arguments == []:
            count = f"{fewest} or more" if most > fewest else str(fewest)
            yield f"“{name}” takes {count} in brackets." if most else f"“{name}” takes no brackets."
        elif arguments and name in _TAKES:
            id = getattr(arguments[0], "value", None)
            if isinstance(id, str) and id in self.known["id"] and id not in self.known[_TAKES[name]]:
                yield self.unknown(_TAKES[name], str(id))

    def depth(self, node: ast.AST, above: int) -> int:
        if above > DEEPEST_EXPRESSION:
            return above
        inner = [self.depth(child, above + 1) for child in ast.iter_child_nodes(node)]
        if isinstance(node, ast.Name | ast.Attribute) and (name := _name(node)) in self.formulas:
            if name not in self.depths:
                self.depths[name] = DEEPEST_EXPRESSION  # which stands if it comes round to itself
                self.depths[name] = self.depth(self.formulas[name].body.tree, above + 1) - above
            inner.append(above + self.depths[name])
        return max(inner, default=above)


_TAKES = {
    "table": "table",
    "row": "chart",
    "own": "stat",
    "maximum": "stat",
    "has": "tag",
    "number": "tag",
    "owns": "tag",
    "ever": "tag",
}


def _name(node: ast.Name | ast.Attribute) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr
