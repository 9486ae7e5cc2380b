"""The briefing, and the tracker, whose controls are the report's questions."""

from collections.abc import Iterator, Mapping

from rules.core import words
from rules.core.display import Note
from rules.core.offers import Option
from rules.core.values import replace
from rules.game_files.band import Member
from rules.game_files.battle import report
from rules.game_files.battle.report import ReportBattle, Told
from rules.game_files.battle.report_form import ABSENT, Asked
from rules.game_files.book import Game
from rules.game_files.display import cards
from rules.game_files.format.document import Question, named
from rules.game_files.records import Battle, Report, Showing
from rules.kit.features.tabletop import Briefing, Drawing
from rules.kit.tabletop.controls import Control, Panel, Row, Score
from rules.kit.tabletop.scripts import edges, paragraph, sections
from rules.kit.tabletop.tracker import Tracker

WINNER = "result.winner"


class FileTracker(Tracker[Battle]):
    game: Game
    commands = ("roll-for-scenario", "set-scenario")

    def __init__(self, game: Game, battle: Battle) -> None:
        super().__init__(game, battle)
        self.asked = Asked(game, battle)

    def briefing(self) -> Briefing:
        game, battle, file = self.game, self.battle, self.game.book.file
        scenario, table = (
            file.scenarios.get(battle.scenario),
            Drawing(file.briefing.table[0], file.briefing.table[1]),
        )
        caption = "Our suggestion, for a scenario that has no set-up of its own."
        return Briefing(
            title=battle.name,
            summary=f"{words.a(file.words.battle).capitalize()} between {len(battle.parties)} sides.",
            drawing=replace(table, shapes=tuple(edges(game, table, battle)), caption=caption),
            sections=sections(
                ("Sides", map(self._side, battle.seats)),
                ("The scenario", (*battle.briefing, *paragraph(scenario.text if scenario else ""))),
                ("Set-up", paragraph(file.briefing.set_up)),
            ),
            counted=tuple(named(id, each) for id, each in self.asked.of_a_side(battle.seats[0]).items()),
        )

    def _side(self, seat: int) -> Note:
        scope, models = (
            self.asked.scopes[seat],
            sum(each.fighter.models for each in self.asked.sides[seat].values()),
        )
        faction = cards.faction_name(scope.book, scope.band.gang.faction)
        notes = (scope.text(each.say) for each in scope.book.file.briefing.notes if scope.holds(each.when))
        return Note(
            self.game.name(seat),
            " ".join([f"{faction}: {words.count(models, 'model')} fit to fight.", *notes]),
        )

    def panels(self) -> Iterator[Panel]:
        for seat, members in self.asked.sides.items():
            own = tuple(self._questions(f"side-{seat}", self.asked.of_a_side(seat)))
            whole = [Row(key=f"side-{seat}", title=f"All of {self.game.name(seat)}", controls=own)] * bool(
                own
            )
            yield self.side(seat, [*whole, *self.fighter_rows(members, self._row)])
        if self.asked.rules.score is None:
            teams = (Option(str(seat), self.game.name(seat)) for seat in self.battle.captains)
            winner = self.choice(WINNER, "Won by", [Option("0", "Nobody yet"), *teams])
            yield Panel("table", "Result", (Row(key="result", title="The result", controls=(winner,)),))

    def _questions(self, key: str, questions: Mapping[str, Question]) -> Iterator[Control]:
        for id, each in questions.items():
            control, label = f"{key}.ask-{id}", named(id, each)
            yield (
                self.toggle(control, label)
                if each.most == 1
                else self.counter(control, label, high=each.most)
            )

    def _answers(self, key: str, questions: Mapping[str, Question]) -> dict[str, int]:
        given = {id: self.counts[f"{key}.ask-{id}"] + self.on(f"{key}.ask-{id}") for id in questions}
        return {id: answer for id, answer in given.items() if answer}

    def _row(self, ref: str, member: Member) -> Row:
        fighter, showing, down = (
            member.fighter,
            self._showing(ref),
            self.game.book.file.words.down.capitalize(),
        )
        scope, culprits = self.asked.scopes[fighter.seat].on(member), self.asked.culprits(fighter.seat)
        by = (
            self.choice(f"{ref}.by-{n}", label, culprits)
            for n, label in self.asked.culprit_labels(member).items()
        )
        return Row(
            key=ref,
            title=fighter.name,
            detail=words.times(fighter.title, fighter.models),
            badges=(Note("Absent" if showing.down == ABSENT else down, tone="bad"),) * bool(showing.down),
            stats=cards.stats(scope, member),
            out=showing.down in (ABSENT, fighter.models),
            quick=self.counter(f"{ref}.down", "Down", high=fighter.models),
            more=(
                *by,
                *self._questions(ref, self.asked.of_a_fighter(member)),
                self.toggle(f"{ref}.absent", "Absent"),
            ),
        )

    def _showing(self, ref: str) -> Showing:
        if self.on(f"{ref}.absent"):
            return Showing(ABSENT)
        member, down = self.asked.everyone[ref], self.counts[f"{ref}.down"]
        by = {
            number: self.values.get(f"{ref}.by-{number}", "")
            for number in [*self.asked.culprit_labels(member)][:down]
        }
        present = {
            number: culprit for number, culprit in by.items() if culprit and not self.on(f"{culprit}.absent")
        }
        return Showing(down, present, self._answers(ref, self.asked.of_a_fighter(member)))

    def _written(self) -> Report:
        sides = {
            str(seat): self._answers(f"side-{seat}", self.asked.of_a_side(seat)) for seat in self.battle.seats
        }
        winner = int(self.values.get(WINNER, 0)) or None
        return Report({ref: self._showing(ref) for ref in self.asked.everyone}, sides, winner)

    def _losses(self, seat: int) -> tuple[int, int]:
        """How many models are down, and how many began."""
        there = [(ref, each) for ref, each in self.asked.sides[seat].items() if not self.on(f"{ref}.absent")]
        return sum(self.counts[f"{ref}.down"] for ref, _ in there), sum(
            each.fighter.models for _, each in there
        )

    def scores(self) -> Iterator[Score]:
        scored = report.scores(self.asked, self._written()) if self.asked.rules.score else {}
        for seat in self.battle.seats:
            if seat in scored:
                yield Score("Score", str(scored[seat]), seat)
            elif not scored:
                yield Score("Down", "{}/{}".format(*self._losses(seat)), seat)

    def ending(self) -> str:
        standing = {
            self.battle.team_of(seat) for seat in self.battle.seats if len(set(self._losses(seat))) > 1
        }
        if int(self.values.get(WINNER, 0)):
            return "A winner has been named."
        return "" if len(standing) > 1 else f"{'Only one' if standing else 'No'} side is left standing."

    def report(self) -> ReportBattle:
        written = self._written()
        fighters = {
            ref: Told(each.down, each.by, dict(each.answers)) for ref, each in written.fighters.items()
        }
        sides = {seat: dict[str, int | bool](answers) for seat, answers in written.sides.items()}
        return ReportBattle(self.battle.key, self.battle.scenario, written.winner or 0, fighters, sides)

    def drafted(self) -> Battle:
        return replace(self.battle, report=self._written())
