"""One game of the arc, whichever ruleset hosts it: its briefing, what is reported, and who won."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from rules.core import words
from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.offers import Field
from rules.core.values import Value
from rules.engine.game import Game
from rules.games.uprising.book import FIRE_TRAP, PLUG_THE_HOLE, USUAL_SUSPECTS, Mutant, Scenario, arc_of

MOST_OF_A_DEED = 99
MOST_CAPTIVES = 20  # each is a die to roll


class Purse(Value, frozen=True):
    """The hosting ruleset's currencies that stand for CAP, LOY and EXP."""

    cap: str
    loy: str
    exp: str


class Deeds(Value, frozen=True, omit_defaults=True):
    """What one player's models did."""

    shut: int = 0
    mutants: int = 0
    bigguns: int = 0
    captives: int = 0
    civilians: int = 0


# Each deed's label in the form, and its noun and verb in the account.
WORDING = {
    "shut": ("Entry points shut", "entry point", "shut"),
    "mutants": ("Mutants killed", "mutant", "killed"),
    "bigguns": ("Bigguns killed", "Biggun", "killed"),
    "captives": ("Mutants captured", "mutant", "captured"),
    "civilians": ("Civilians rescued", "civilian", "rescued"),
}
REWARDED = {
    PLUG_THE_HOLE: ("shut", "mutants", "bigguns"),
    USUAL_SUSPECTS: ("captives",),
    FIRE_TRAP: ("civilians",),
}


def mutant_text(mutant: Mutant) -> str:
    stats = ", ".join(f"{stat.upper()} {figure}" for stat, figure in mutant.stats.items())
    return f"{stats}. {mutant.weapon}. Melee {mutant.melee}. {mutant.text} Worth {mutant.points} points."


def briefing(game: Game, scenario: Scenario, players: int, purse: Purse) -> tuple[Note, ...]:
    markers = "; ".join(
        f"{words.count(entry.each * players, entry.name)} ({entry.text})" for entry in scenario.set_up
    )
    names = {tally: game.ruleset.currency(getattr(purse, tally)).name for tally in ("cap", "loy", "exp")}
    return (
        Note("The job", scenario.text),
        Note(f"Set-up for {words.count(players, 'player')}", f"{markers}."),
        *scenario.rules,
        *(
            Note(arc_of(game).mutants[key].name, mutant_text(arc_of(game).mutants[key]))
            for key in scenario.mutants
        ),
        Note("It ends when", scenario.ends),
        Note("Rewards", scenario.pays.format(**names, rate=game.setting("kill-points"))),
    )


def _most(scenario: Scenario, deed: str, players: int) -> int:
    if deed == "shut":
        return scenario.count("entry-points", players)
    return MOST_CAPTIVES if deed == "captives" else MOST_OF_A_DEED


def fields(scenario: Scenario, seat: int, players: int, earlier: Mapping[str, Deeds]) -> tuple[Field, ...]:
    deeds = earlier.get(str(seat), Deeds())
    return tuple(
        Field(
            f"deeds.{seat}.{deed}",
            WORDING[deed][0],
            "number",
            value=getattr(deeds, deed),
            low=0,
            high=_most(scenario, deed, players),
            optional=True,
        )
        for deed in REWARDED[scenario.id]
    )


def checked(scenario: Scenario, seats: Sequence[int], reported: Mapping[str, Deeds]) -> dict[str, Deeds]:
    """Every player's deeds, by seat."""
    if reported.keys() - set(map(str, seats)):
        raise Refused("Only those who played can be credited.", field="deeds")
    deeds = {str(seat): reported.get(str(seat), Deeds()) for seat in seats}
    for seat, done in deeds.items():
        for deed, (label, *_) in WORDING.items():
            number, most, field = (
                getattr(done, deed),
                _most(scenario, deed, len(seats)),
                f"deeds.{seat}.{deed}",
            )
            if number and deed not in REWARDED[scenario.id]:
                raise Refused(f"{scenario.name} does not count {label.lower()}.", field=field)
            if not 0 <= number <= most:
                raise Refused(f"{label}: enter from 0 to {most}.", field=field)
    shut, placed = sum(done.shut for done in deeds.values()), scenario.count("entry-points", len(seats))
    if shut > placed:
        raise Refused(f"That is {shut} entry points shut, and there were only {placed}.", field="deeds")
    return deeds


def result(scenario: Scenario, deeds: Mapping[str, Deeds]) -> tuple[bool, str]:
    """Whether the players won, and the outcome in words."""
    aim = REWARDED[scenario.id][0]
    total, (_, noun, verb) = sum(getattr(done, aim) for done in deeds.values()), WORDING[aim]
    placed = scenario.count("entry-points", len(deeds))
    won = total >= max(placed, 1)
    score = f"{total} of {words.count(placed, noun)}" if placed else words.count(total, noun)
    return won, f"{'The mutants are beaten' if won else 'The mutants win'}: {score} {verb}."


def account(deeds: Deeds) -> Iterator[str]:
    for deed, (_, noun, verb) in WORDING.items():
        if number := getattr(deeds, deed):
            yield f"{verb} {words.count(number, noun)}"


def made_up_deeds(scenario: Scenario, seats: Sequence[int], chance: Random) -> dict[str, Deeds]:
    """A result for bots to report."""
    if scenario.id == USUAL_SUSPECTS:
        return {str(seat): Deeds(captives=chance.randint(0, 4)) for seat in seats}
    if scenario.id == FIRE_TRAP:
        return {str(seat): Deeds(civilians=chance.randint(0, 8)) for seat in seats}
    closers = chance.choices(seats, k=scenario.count("entry-points", len(seats)) - (chance.random() < 0.2))
    return {str(seat): Deeds(closers.count(seat), chance.randint(2, 12)) for seat in seats}
