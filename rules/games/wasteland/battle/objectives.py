"""What a report has to say about each scenario's objective, and the result that follows from it."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.offers import Field, Option
from rules.core.values import replace
from rules.games.wasteland.battle import victory
from rules.games.wasteland.game import Game
from rules.games.wasteland.records import Battle, Objective, Report
from rules.games.wasteland.roster.presence import available


class Question(NamedTuple):
    """`fact` is the field of an `Objective` that answers it. With no `answers` it asks for a number."""

    fact: str
    label: str
    answers: tuple[tuple[str, str], ...] = ()


QUESTIONS = {
    "advance": Question("exited", "Attackers who got through"),
    "ambush": Question("exited", "Defenders who escaped by the exit"),
    "patrol": Question("markers", "Markers that the attacker took"),
    "raid": Question("prize", "The item", (("held", "Not carried off"), ("out", "Carried off"))),
    "rescue": Question("prize", "The prisoner", (("held", "Did not get away"), ("out", "Got away"))),
    "hostage-taking": Question("prize", "The hostage", (("held", "Not dragged off"), ("out", "Dragged off"))),
    "free-the-hostage": Question(
        "prize", "The hostage", (("held", "Did not get away"), ("out", "Got away"), ("killed", "Killed"))
    ),
}
RESERVES = "Defenders who never left the barracks"
RETREATED = "Left the table by its edge"


def _answers(question: Question, fighters: int) -> dict[int | str, str]:
    most = victory.MARKERS if question.fact == "markers" else fighters
    return {**dict(question.answers)} or {number: str(number) for number in range(most + 1)}


def _with_an_exit(battle: Battle) -> int:
    return battle.seats[victory.EXITS.get(battle.scenario, 0)]


def _count(game: Game, report: Report, seat: int, fate: str) -> int:
    return sum(report.fighters[str(fighter.ref)].fate == fate for fighter in available(game, seat))


def fields(game: Game, battle: Battle, objective: Objective) -> Iterator[Field]:
    if question := QUESTIONS.get(battle.scenario):
        answers = _answers(question, len(available(game, _with_an_exit(battle))))
        options = (Option("", "–"), *(Option(str(value), label) for value, label in answers.items()))
        given = getattr(objective, question.fact)
        value = "" if given is None else str(given)
        yield Field(f"objective.{question.fact}", question.label, "choice", options, value, optional=True)


def seldom_needed(game: Game, battle: Battle, objective: Objective) -> Iterator[Field]:
    if battle.scenario in victory.EXITS and QUESTIONS[battle.scenario].fact != "exited":
        label = f"{RETREATED}, of {game.name(_with_an_exit(battle))}"
        yield Field("objective.exited", label, "number", value=objective.exited or 0, low=0, optional=True)
    if battle.scenario == "rescue":
        hint = "Mark them as absent too."
        yield Field("objective.reserves", RESERVES, "number", (), objective.reserves, 0, None, hint, True)


def check(game: Game, battle: Battle, report: Report) -> None:
    objective, question = report.objective, QUESTIONS.get(battle.scenario)
    standing = _count(game, report, _with_an_exit(battle), "standing") * (battle.scenario in victory.EXITS)
    if not 0 <= (objective.exited or 0) <= standing:
        raise Refused(
            f"From 0 to {standing} can have left the table: those who did count as standing.",
            field="objective.exited",
        )
    absent = _count(game, report, battle.defender, "absent") * (battle.scenario == "rescue")
    if not 0 <= objective.reserves <= absent:
        raise Refused(
            f"From 0 to {absent} can have stayed in the barracks: those who did count as absent.",
            field="objective.reserves",
        )
    for fact in ("markers", "prize"):
        answers = _answers(question, standing) if question and question.fact == fact else {}
        if getattr(objective, fact) not in (None, *answers):
            raise Refused(f"{battle.name} cannot end that way.", field=f"objective.{fact}")


def _possible(game: Game, battle: Battle, report: Report) -> list[Report]:
    """The report with each answer that it could have given, if it gives none."""
    question = QUESTIONS.get(battle.scenario)
    if question is None or getattr(report.objective, question.fact) is not None:
        return [report]
    standing = _count(game, report, _with_an_exit(battle), "standing")
    return [
        replace(report, objective=replace(report.objective, **{question.fact: answer}))
        for answer in _answers(question, standing)
        if answer != "out" or standing
    ]


def scored(game: Game, battle: Battle, report: Report) -> tuple[int, ...] | None:
    """The winners by the scenario's own rule, or None if the report does not say enough."""
    first, *others = {victory.verdict(game, battle, each).winner for each in _possible(game, battle, report)}
    results = {"attacker": (battle.attacker,), "defender": (battle.defender,), "draw": ()}
    return None if others else results.get(first)


def undecided(battle: Battle, objective: Objective) -> Refused:
    question = QUESTIONS.get(battle.scenario)
    if question and getattr(objective, question.fact) is None:
        return Refused(
            f"{battle.name} is won by its objective, so fill in “{question.label}”, or say who won.",
            field=f"objective.{question.fact}",
        )
    return Refused("Both sides are still on the table, so say who won.", field="result")


def account(game: Game, battle: Battle, objective: Objective) -> Iterator[Note]:
    question = QUESTIONS.get(battle.scenario)
    if question and (given := getattr(objective, question.fact)) is not None:
        yield Note(question.label, f"{dict(question.answers).get(given, given)}.")
    if question and question.fact != "exited" and objective.exited:
        yield Note(RETREATED, f"{objective.exited} of {game.name(_with_an_exit(battle))}.")
    if objective.reserves:
        yield Note(RESERVES, f"{objective.reserves}.")
