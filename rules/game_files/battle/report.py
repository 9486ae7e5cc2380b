"""A battle's report: checking it, and working out the result."""

from collections.abc import Iterator, Mapping

from rules.core import words
from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.offers import Offer
from rules.core.records import gang_scope
from rules.core.values import Value, replace
from rules.engine.inputs import Command
from rules.game_files.battle import report_form
from rules.game_files.battle.report_form import ABSENT, Asked
from rules.game_files.battle.setting_up import with_scenario
from rules.game_files.book import Game
from rules.game_files.format.document import Question, named
from rules.game_files.format.language import spelt
from rules.game_files.records import Battle, Report, Showing
from rules.kit import battles

Answers = dict[str, int | bool]


class Told(Value, frozen=True):
    """`down` is a number of models, or "absent". `by` has who felled each, by the model's number from 1."""

    down: int | str = 0
    by: dict[str, str] = {}
    answers: Answers = {}


def scores(asked: Asked, report: Report) -> dict[int, int]:
    """Each team's, by its first seat."""
    score = asked.rules.score

    def of(seat: int) -> int:
        answers = dict.fromkeys(asked.rules.side, 0) | report.sides.get(str(seat), {})
        given = asked.scopes[seat].given({spelt(id): answer for id, answer in answers.items()})
        return given.number(score) if score else 0

    return {team[0]: sum(map(of, team)) for team in asked.battle.parties}


def result(asked: Asked, report: Report) -> tuple[tuple[int, ...], str]:
    """The winners, and the outcome in words."""
    winner, figures = report.winner, ""
    if asked.rules.score:
        scored = scores(asked, report)
        best = [seat for seat, score in scored.items() if score == max(scored.values())]
        winner, figures = (
            None if best[1:] else best[0],
            ", " + "–".join(map(str, sorted(scored.values(), reverse=True))),
        )
    winners = asked.battle.with_teams([winner]) if winner else ()
    return (
        winners,
        f"Won by {words.listing(map(asked.game.name, winners))}{figures}."
        if winners
        else f"A draw{figures}.",
    )


def _in_words(questions: Mapping[str, Question], answers: Mapping[str, int]) -> Iterator[str]:
    for id, answer in sorted(answers.items()):
        yield named(id, questions[id]) + (f": {answer}" if questions[id].most > 1 else "")


def account(asked: Asked, report: Report) -> Iterator[Note]:
    down = asked.game.book.file.words.down
    for seat, members in asked.sides.items():
        fallen = sum(each for ref in members if isinstance(each := report.fighters[ref].down, int))
        facts = [
            f"{words.count(fallen, 'model')} {down}",
            *_in_words(asked.rules.side, report.sides[str(seat)]),
        ]
        yield Note(asked.game.name(seat), f"{'; '.join(facts)}.")
        for ref, member in members.items():
            showing, facts = report.fighters[ref], []
            if showing.down:
                culprits = dict.fromkeys(
                    asked.everyone[by].fighter.name for _, by in sorted(showing.by.items())
                )
                fate = f"{showing.down} {down}" if member.fighter.models > 1 else down.capitalize()
                facts.append(
                    "Absent"
                    if showing.down == ABSENT
                    else fate + f", by {words.listing(culprits)}" * bool(culprits)
                )
            if facts := [*facts, *_in_words(asked.rules.fighter, showing.answers)]:
                tone = "bad" if showing.down not in (0, ABSENT) else ""
                yield Note(f"{member.fighter.name}, {member.fighter.title}", f"{'; '.join(facts)}.", tone)  # type: ignore[arg-type]


def _checked(questions: Mapping[str, Question], answers: Answers, path: str) -> dict[str, int]:
    given = {id: int(answer) for id, answer in sorted(answers.items()) if answer}
    for id, answer in given.items():
        if id not in questions:
            raise Refused("That is not asked in this scenario. Clear it first.", field=f"{path}.{id}")
        if not 0 < answer <= (most := questions[id].most):
            raise Refused(f"“{named(id, questions[id])}” runs from 0 to {most}.", field=f"{path}.{id}")
    return given


def _require_once(asked: Asked, report: Report) -> None:
    fighters = [
        (asked.everyone[ref].fighter.name, f"fighters.{ref}.answers", showing.answers)
        for ref, showing in report.fighters.items()
    ]
    sides = [(asked.game.name(int(seat)), f"sides.{seat}", answers) for seat, answers in report.sides.items()]
    for questions, answering in ((asked.rules.fighter, fighters), (asked.rules.side, sides)):
        for id, question in questions.items():
            claims = [(name, path) for name, path, answers in answering if id in answers]
            if question.once and claims[1:]:
                names = words.listing(name for name, _ in claims)
                raise Refused(
                    f"“{named(id, question)}” can go to only one of {names}.", field=f"{claims[-1][1]}.{id}"
                )


class ReportBattle(Command, frozen=True):
    """Fighters go by "seat-key", and sides by seat. Whoever is not listed took part and was left standing.

    `winner` is a seat of the winning team, or 0 for a draw. In a game that is scored, the answers decide.
    """

    label = "Send the report"
    place = "report"

    battle: int
    scenario: str = ""
    winner: int = 0
    fighters: dict[str, Told] = {}
    sides: dict[str, Answers] = {}

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for unsettled in battles.unsettled(game, seat):
            fields, groups = report_form.build(Asked(game, battles.find(game, unsettled.key, Battle)))
            yield cls.offer(fixed={"battle": unsettled.key}, fields=fields, groups=groups)

    def check(self, game: Game, seat: int) -> None:
        for side in battles.reportable(game, self.battle, seat, Battle).seats:
            if game.busy(gang_scope(side)):
                raise Refused(f"{game.name(side)} has to answer its open questions first.")

    def preview(self, game: Game, seat: int) -> str:
        return self.reported(game, seat).outcome

    def apply(self, game: Game, seat: int) -> None:
        battles.submit(game, self.reported(game, seat), seat)

    def reported(self, game: Game, seat: int) -> Battle:
        battle = battles.reportable(game, self.battle, seat, Battle)
        asked = Asked(game, with_scenario(game, battle, self.scenario) if self.scenario else battle)
        _require_once(asked, report := self.tidied(asked))
        winners, outcome = result(asked, report)
        return replace(
            asked.battle,
            report=report,
            winners=winners,
            outcome=outcome,
            account=tuple(account(asked, report)),
        )

    def tidied(self, asked: Asked) -> Report:
        battle = asked.battle
        if self.fighters.keys() - asked.everyone.keys() or self.sides.keys() - set(map(str, battle.seats)):
            raise Refused("The report names somebody who cannot be in it. Open it again.", code="stale")
        if self.winner and (self.winner not in battle.seats or asked.rules.score):
            raise Refused(
                "The score decides." if asked.rules.score else "Only a side that fought can win.",
                field="winner",
            )
        absent = {ref for ref, told in self.fighters.items() if told.down == ABSENT}
        for seat, members in asked.sides.items():
            if members and members.keys() <= absent:
                raise Refused(f"{asked.game.name(seat)} fielded nobody. An organizer can record a forfeit.")
        return Report(
            {
                ref: Showing(ABSENT) if ref in absent else self.showing(asked, ref, absent)
                for ref in asked.everyone
            },
            {
                str(seat): _checked(asked.of_a_side(seat), self.sides.get(str(seat), {}), f"sides.{seat}")
                for seat in battle.seats
            },
            battle.team_of(self.winner)[0] if self.winner else None,
        )

    def showing(self, asked: Asked, ref: str, absent: set[str]) -> Showing:
        member, told, path = asked.everyone[ref], self.fighters.get(ref) or Told(), f"fighters.{ref}"
        if str(told.down) not in map(str, range(member.fighter.models + 1)):
            raise Refused(
                f"{member.fighter.name} has {words.count(member.fighter.models, 'model')}.",
                field=f"{path}.down",
            )
        down, rivals = int(told.down), asked.battle.rivals(member.fighter.seat)
        by = {
            number: told.by[number]
            for number in [*asked.culprit_labels(member)][:down]
            if told.by.get(number)
        }
        for number, culprit in by.items():
            if (
                culprit in absent
                or culprit not in asked.everyone
                or asked.everyone[culprit].fighter.seat not in rivals
            ):
                raise Refused(
                    f"Only a rival who took part can fell {member.fighter.name}.", field=f"{path}.by.{number}"
                )
        return Showing(down, by, _checked(asked.of_a_fighter(member), told.answers, f"{path}.answers"))
