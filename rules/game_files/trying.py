"""Whether a game file is sound: it loads, its examples hold, and bots can play it."""

from collections.abc import Iterator

from rules.core.errors import Refused
from rules.core.records import Seat
from rules.core.values import Value
from rules.engine import run
from rules.engine.ruleset import Ruleset
from rules.game_files import examples
from rules.game_files.book import Book
from rules.game_files.display.cards import faction_name
from rules.game_files.format import nodes
from rules.game_files.format.faults import Fault, Faulty, dotted
from rules.game_files.ruleset import from_file
from rules.simulation import MemoryTable, Simulation

GANGS, ROUNDS, SEED = 4, 4, 1
MOST_INPUTS = 3_000


class Verdict(Value, frozen=True, kw_only=True):
    """A file that is not `readable` is not YAML, or is past a limit."""

    id: str = ""
    name: str = ""
    readable: bool = True
    faults: list[Fault]
    examples: int = 0
    battles: int = 0


def check(source: bytes) -> Verdict:
    try:
        ruleset = from_file(source)
    except Faulty as faulty:
        return Verdict(readable=not faulty.unreadable, faults=faulty.faults)
    failed = list(examples.failures(ruleset))
    root = nodes.parse(source) if failed else None
    faults = [Fault(root.line_of(path), dotted(path), message) for path, message in failed if root]
    simulation = Simulation(table := MemoryTable(ruleset, SEED), SEED)
    try:
        broken = list(_play(ruleset, simulation))
    except Refused as refused:
        broken = [refused.message]
    faults += [Fault(0, "", f"Bots could not play it. {why}") for why in dict.fromkeys(broken)]
    played = sum(gang.won + gang.drawn + gang.lost for gang in table.look().gangs()) // 2
    return Verdict(
        id=ruleset.id,
        name=ruleset.name,
        faults=faults,
        examples=len(ruleset.book.file.examples),
        battles=played,
    )


def _play(ruleset: Ruleset[Book], simulation: Simulation) -> Iterator[str]:
    simulation.seat_bots(GANGS)
    for game in simulation.moves():
        if game.turn > ROUNDS or simulation.inputs > MOST_INPUTS:
            break
    game = simulation.table.look()
    yield from simulation.violations
    for seat in game.scan(Seat):
        game = simulation.table.look()
        if gang := game.peek_gang(seat.key):
            problems = ruleset.sheet(game, seat.key).problems
            list(run.offers(game, seat.key, organizer=True))
            if gang.status == "draft" and not game.turn:
                faction = faction_name(ruleset.book, gang.faction)
                yield " ".join([f"None could build a legal roster for {faction}.", *problems])
    if 0 < game.turn <= ROUNDS and not simulation.violations:
        yield f"{ruleset.words['turn'].capitalize()} {game.turn} never ended."
    ruleset.reference()
