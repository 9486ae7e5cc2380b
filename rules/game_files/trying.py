"""Whether a game file is sound: it loads, its examples hold, and bots can play it."""

from collections.abc import Iterator

from rules.core.errors import Refused
from rules.core.offers import refusal
from rules.core.values import Value
from rules.engine import run
from rules.engine.ruleset import Ruleset
from rules.game_files import examples
from rules.game_files.book import Book
from rules.game_files.display.cards import faction_name
from rules.game_files.evaluator import OutOfTime, require_time, time_limit
from rules.game_files.format import nodes
from rules.game_files.format.faults import Fault, Faulty, Path, dotted
from rules.game_files.ruleset import from_file
from rules.simulation import MemoryTable, Simulation

GANGS, ROUNDS, SEED = 4, 4, 1
MOST_INPUTS, MOST_TO_START = 3_000, 500
EXAMPLE_SECONDS, BOT_SECONDS, PAGE_SECONDS = 4.0, 4.0, 3.0  # of processor time


class Verdict(Value, frozen=True, kw_only=True):
    """A file that is not `readable` is not YAML, or is past a limit.

    With `cut_short`, the bots ran out of time, which is no fault once they have played a battle.
    """

    id: str = ""
    name: str = ""
    readable: bool = True
    faults: list[Fault]
    examples: int = 0
    battles: int = 0
    cut_short: bool = False


def check(source: bytes) -> Verdict:
    try:
        ruleset = from_file(source)
    except Faulty as faulty:
        return Verdict(readable=not faulty.unreadable, faults=faulty.faults)
    faults = _failed_examples(ruleset, source)
    simulation = Simulation(table := MemoryTable(ruleset, SEED), SEED)
    broken, finished = _within(BOT_SECONDS, _play(ruleset, simulation))
    battles = sum(gang.won + gang.drawn + gang.lost for gang in table.look().gangs()) // 2
    if not (finished or battles):
        broken.append("It takes too long to get through one battle. Its sums and loops need to be simpler.")
    faults += [Fault(0, "", f"Bots could not play it. {why}") for why in dict.fromkeys(broken)]
    broken, drawn = _within(PAGE_SECONDS, _draw(ruleset, table))
    broken += ["They take too long to work out. Its sums need to be simpler."] * (not drawn)
    faults += [Fault(0, "", f"Its pages could not be drawn. {why}") for why in dict.fromkeys(broken)]
    return Verdict(
        id=ruleset.id,
        name=ruleset.name,
        faults=faults,
        examples=len(ruleset.book.file.examples),
        battles=battles,
        cut_short=not finished,
    )


def _within(seconds: float, work: Iterator[str]) -> tuple[list[str], bool]:
    """What went wrong, and whether there was time enough."""
    broken: list[str] = []
    try:
        with time_limit(seconds):
            broken += work
    except Refused as refused:
        broken.append(refused.message)
    except OutOfTime:
        return broken, False
    return broken, True


def _failed_examples(ruleset: Ruleset[Book], source: bytes) -> list[Fault]:
    failed: list[tuple[Path, str]] = []
    try:
        with time_limit(EXAMPLE_SECONDS):
            failed += examples.failures(ruleset)
    except OutOfTime:
        failed.append((("examples",), f"They take more than {EXAMPLE_SECONDS:g} seconds to play."))
    if not failed:
        return []
    lines = nodes.Lines(nodes.parse(source))
    return [Fault(lines.of(path), dotted(path), message) for path, message in failed]


def _play(ruleset: Ruleset[Book], simulation: Simulation) -> Iterator[str]:
    simulation.seat_bots(GANGS)
    for game in simulation.moves():
        if game.turn > ROUNDS or simulation.inputs > (MOST_INPUTS if game.turn else MOST_TO_START):
            break
        require_time()
    game = simulation.table.look()
    yield from simulation.violations
    if not game.turn:
        for gang in game.gangs():
            if gang.status == "draft":
                faction = faction_name(ruleset.book, gang.faction)
                problems = ruleset.sheet(simulation.table.look(), gang.seat).problems
                yield " ".join([f"None could build a legal roster for {faction}.", *problems])
    elif game.turn <= ROUNDS and not simulation.violations:
        yield f"{ruleset.words['turn'].capitalize()} {game.turn} never ended."


def _draw(ruleset: Ruleset[Book], table: MemoryTable) -> Iterator[str]:
    """Each page has a game of its own, and so its own allowance of effort."""
    for gang in table.look().gangs():
        yield from filter(None, [refusal(ruleset.sheet, table.look(), gang.seat)])
    for gang in table.look().gangs()[:1]:
        list(run.offers(table.look(), gang.seat, organizer=False))
    ruleset.standings(table.look())
    ruleset.reference()
