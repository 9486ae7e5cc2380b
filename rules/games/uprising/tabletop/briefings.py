"""A game's briefing, whichever ruleset hosts it."""

from collections.abc import Iterable, Iterator
from math import ceil, sqrt

from rules.core import words
from rules.core.display import Card, Note, Stat
from rules.core.records import Battle
from rules.engine.game import Game
from rules.games.uprising.book import Scenario, arc_of
from rules.games.uprising.games import REWARDED, WORDING
from rules.kit.features.tabletop import Briefing, Drawing, Shape
from rules.kit.tabletop.scripts import paragraph, script, sections

EXIT_WIDTH = 4


def briefing(game: Game, battle: Battle, sides: Iterable[Note], terms: Iterable[Note] = ()) -> Briefing:
    scenario, written = arc_of(game).games[battle.scenario], script("uprising", battle.scenario)
    players = len(battle.seats)
    markers = (
        Note(words.count(entry.each * players, entry.name), f"{entry.text[0].upper()}{entry.text[1:]}.")
        for entry in scenario.set_up
    )
    return Briefing(
        title=battle.name,
        summary=scenario.text,
        drawing=written.drawing(game, battle.seats, _shapes(written.table, scenario, players)),
        sections=sections(
            ("Sides", [*sides, Note("The mutants", "Nobody plays them: the rules and the dice do.")]),
            ("Set-up", [*markers, *written.set_up]),
            ("Special rules", [*scenario.rules, *terms]),
            ("Length", paragraph(scenario.ends)),
            ("Victory", [*written.victory, *(note for note in battle.briefing if note.name == "Rewards")]),
        ),
        cards=tuple(_cards(game, scenario)),
        counted=tuple(WORDING[deed][0] for deed in REWARDED[scenario.id]),
    )


def _shapes(table: Drawing, scenario: Scenario, players: int) -> Iterator[Shape]:
    entries, exits = scenario.count("entry-points", players), scenario.count("exits", players)
    columns = ceil(sqrt(entries))
    for place in range(entries):
        row, column = divmod(place, columns)
        across, rows = min(columns, entries - row * columns), ceil(entries / columns)
        x, y = table.width * (column + 0.5) / across, table.depth * (row + 0.5) / rows
        yield Shape(kind="marker", x=round(x), y=round(y), label=str(place + 1))
    for place in range(exits):
        width = min(EXIT_WIDTH, table.width / exits / 2)
        yield Shape(
            kind="exit", x=table.width * (place + 0.5) / exits - width / 2, y=0, width=width, label="Exit"
        )


def _cards(game: Game, scenario: Scenario) -> Iterator[Card]:
    for key, mutant in enumerate((arc_of(game).mutants[each] for each in scenario.mutants), 1):
        yield Card(
            key=key,
            name=mutant.name,
            title=f"Worth {mutant.points} points",
            value="",
            stats=tuple(Stat(stat.upper(), str(figure)) for stat, figure in mutant.stats.items()),
            gear=(Note(mutant.weapon), Note(f"Melee {mutant.melee}"), Note(mutant.text)),
        )
