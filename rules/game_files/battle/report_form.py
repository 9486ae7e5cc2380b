"""What a battle's report asks, which its tracker asks too, and the form for it."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from rules.core.offers import Field, Group, Option
from rules.game_files.band import Member
from rules.game_files.battle.setting_up import facing, scenario_field
from rules.game_files.book import Game
from rules.game_files.format.document import Question, named
from rules.game_files.records import Battle, Report, Showing
from rules.game_files.scope import Scope

ABSENT, DRAW = "absent", 0
MOST_CULPRITS = 5  # asked for, in one group


class Asked:
    """Fighters go by "seat-key"."""

    def __init__(self, game: Game, battle: Battle) -> None:
        self.game = game
        self.battle = battle
        self.rules = game.book.file.report
        self.scopes = {seat: facing(game, battle, seat) for seat in battle.seats}
        self.sides = {
            seat: {each.ref[1:]: each for each in scope.band.living if each.fit}
            for seat, scope in self.scopes.items()
        }

    @cached_property
    def everyone(self) -> dict[str, Member]:
        return {ref: member for side in self.sides.values() for ref, member in side.items()}

    def _those(self, scope: Scope, questions: Mapping[str, Question]) -> dict[str, Question]:
        played = self.battle.scenario
        suiting = ((id, each) for id, each in questions.items() if played in (each.scenarios or [played]))
        return {id: each for id, each in suiting if scope.holds(each.test)}

    def of_a_fighter(self, member: Member) -> dict[str, Question]:
        return self._those(self.scopes[member.fighter.seat].on(member), self.rules.fighter)

    def of_a_side(self, seat: int) -> dict[str, Question]:
        return self._those(self.scopes[seat], self.rules.side)

    def fates(self, member: Member) -> tuple[Option, ...]:
        models = member.fighter.models
        counts = map(str, range(models + 1)) if models > 1 else ("Standing", "Down")
        return *(Option(str(number), label) for number, label in enumerate(counts)), Option(ABSENT, "Absent")

    def culprits(self, seat: int) -> tuple[Option, ...]:
        rivals = self.battle.rivals(seat)
        named_ones = (
            Option(ref, each.fighter.name + f" ({self.game.name(rival)})" * bool(rivals[1:]))
            for rival in rivals
            for ref, each in self.sides[rival].items()
        )
        return Option("", "Nobody"), *named_ones

    def culprit_labels(self, member: Member) -> dict[str, str]:
        """By the number of the model."""
        numbers = range(1, min(member.fighter.models, MOST_CULPRITS) * self.rules.asks_who + 1)
        return {str(number): f"Model {number} felled by" if number > 1 else "Felled by" for number in numbers}


def _questions(path: str, questions: Mapping[str, Question], answers: Mapping[str, int]) -> Iterator[Field]:
    for id, each in questions.items():
        name, label, given = f"{path}.{id}", named(id, each), answers.get(id, 0)
        if each.most == 1:
            yield Field(name, label, "flag", value=bool(given), help=each.text)
        else:
            yield Field(name, label, "number", (), given, 0, each.most, each.text, optional=True)


def build(asked: Asked) -> tuple[tuple[Field, ...], tuple[Group, ...]]:
    game, battle, report = asked.game, asked.battle, asked.battle.report or Report()
    groups: list[Group] = []
    for seat, members in asked.sides.items():
        if own := tuple(_questions(f"sides.{seat}", asked.of_a_side(seat), report.sides.get(str(seat), {}))):
            groups.append(Group(f"The whole {game.ruleset.words['gang']}", seat=seat, fields=own))
        culprits = asked.culprits(seat)
        groups += [_group(asked, ref, report.fighters.get(ref) or Showing(), culprits) for ref in members]
    fields = [scenario_field(game, battle)] if len(game.book.file.scenarios) > 1 else []
    if asked.rules.score is None:
        teams = (Option(str(team[0]), " and ".join(map(game.name, team))) for team in battle.parties)
        winner = str(report.winner or DRAW)
        fields.insert(0, Field("winner", "Won by", "choice", (*teams, Option(str(DRAW), "A draw")), winner))
    return tuple(fields), tuple(groups)


def _group(asked: Asked, ref: str, showing: Showing, culprits: tuple[Option, ...]) -> Group:
    member, path = asked.everyone[ref], f"fighters.{ref}"
    fates, down = asked.fates(member), asked.game.book.file.words.down.capitalize()
    by = [
        Field(f"{path}.by.{number}", label, "choice", culprits, showing.by.get(number, ""), optional=True)
        for number, label in asked.culprit_labels(member).items()
    ]
    return Group(
        member.fighter.name,
        f"How many are {down.lower()}?" if member.fighter.models > 1 else member.fighter.title,
        member.fighter.seat,
        fields=(Field(f"{path}.down", down, "choice", fates, str(showing.down)),),
        then=tuple(by[:1]),
        then_if=tuple(each.value for each in fates[1:-1]) * bool(by),
        more=(*_questions(f"{path}.answers", asked.of_a_fighter(member), showing.answers), *by[1:]),
    )
