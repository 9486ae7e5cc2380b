"""The tracker and the briefing: objectives turn by turn, secret bullets, and who is still standing."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial

from rules.core import words
from rules.core.display import Note
from rules.core.offers import Option
from rules.core.values import replace
from rules.games.punkapocalyptic import report
from rules.games.punkapocalyptic.book import Objective, Scenario
from rules.games.punkapocalyptic.game import Game
from rules.games.punkapocalyptic.records import Account, Battle, Model, Turn
from rules.games.punkapocalyptic.reveals import in_reserve
from rules.kit import battles
from rules.kit.features.tabletop import Briefing
from rules.kit.freeform import cards
from rules.kit.league.game import lines, points_limit
from rules.kit.tabletop.controls import Panel, Row, Score
from rules.kit.tabletop.placing import Placing
from rules.kit.tabletop.scripts import paragraph, script, sections
from rules.kit.tabletop.taps import Tap
from rules.kit.tabletop.tracker import Tracker

WIPED_OUT = Note("Wiped out", "A gang with no models left on the table loses at once, whatever the score.")
SECRETS = Note("Secrets", "Your rival may know everything but your bullets, and any models that deploy late.")


class PunkTracker(Tracker[Battle]):
    game: Game
    commands = ("deploy",)

    def __init__(self, game: Game, battle: Battle) -> None:
        super().__init__(game, battle)
        unchosen = Scenario("", battle.name, "The winner of the roll-off has yet to choose the scenario.")
        self.scenario = game.book.scenario(battle.scenario) if battle.scenario else unchosen
        self.script = script("punkapocalyptic", battle.scenario)
        assert self.script.markers, "every table of this game can have objectives"
        self.placing = Placing(self, self.script.markers, scatter=not self.scenario.objectives)
        self.names = {seat: battles.team_name(game, battle, seat) for seat in battle.captains}
        self.placing.names = {
            each.id: report.objective_name(self.scenario, each, [*self.names.values()])
            for each in self.scenario.objectives
        }
        self.last_turn = self.scenario.turns or report.MOST_TURNS
        self.gangs = {
            seat: {
                f"{seat}-{model.key}": model
                for model in lines(game, seat, battle.list_of(seat), Model)
                if model.on_the_table
            }
            for seat in battle.seats
        }
        self.taken: defaultdict[str, dict[int, str]] = defaultdict(
            dict
        )  # each objective's new holder, by turn
        self.points: defaultdict[int, Counter[int]] = defaultdict(Counter)  # each seat's, by turn

    def briefing(self) -> Briefing:
        book, scenario, script = self.game.book, self.scenario, self.script
        sides = (
            Note(self.game.name(seat), f"The {edge} edge, with up to {points_limit(self.game):,} points.")
            for team, edge in zip(self.battle.parties, ("north", "south"), strict=True)
            for seat in team
        )
        described = bool(scenario.objectives)
        objectives = [Note("Objectives", scenario.set_up)] if described else script.set_up
        scoring = (
            Note("Scoring", scenario.scoring),
            Note("The result", "The higher score wins, and equal scores draw."),
        )
        terrain = (Note(f"{name} ground", text) for name, text in book.terrain.items())
        return Briefing(
            title=self.battle.name,
            summary=scenario.text,
            drawing=script.drawing(self.game, self.battle.captains, self.placing.shapes(), self.names),
            sections=sections(
                ("Sides", sides),
                ("Set-up", [*objectives, Note("Deployment", book.deployment)]),
                ("Markers", self.placing.notes()),
                ("Special rules", [Note("Holding an objective", book.control), SECRETS, *terrain]),
                ("Length", paragraph(f"{scenario.turns} turns." if described else script.length)),
                ("Victory", [*(scoring if described else script.victory), WIPED_OUT]),
            ),
        )

    def set_up(self) -> Iterator[Row]:
        return self.placing.rows() if self.battle.scenario else iter(())

    def panels(self) -> Iterator[Panel]:
        if self.scenario.objectives:
            yield Panel("table", "Objectives", tuple(map(self._objective_row, self.scenario.objectives)))
        elif self.battle.scenario:
            yield Panel("table", "Score", tuple(map(self._points_row, self.names)))
        for seat, models in self.gangs.items():
            yield self.side(seat, [*self.fighter_rows(models, self._model_row), *self._late_rows(seat)])

    def _objective_row(self, objective: Objective) -> Row:
        names = [*self.names.values()]
        first, second = objective.points
        only = "" if first and second else f", to {names[bool(second)]} only"
        sides = (Option(str(seat), name) for seat, name in self.names.items())
        holder = self.choice(
            f"held.{objective.id}",
            "Held by",
            (Option("", "Nobody"), *sides),
            partial(self._take, objective.id),
            value=self._holder(objective.id, self.turn),
            each_turn=True,
        )
        return Row(
            key=objective.id,
            title=self.placing.names[objective.id],
            detail=f"{words.count(max(first, second), 'point')} a turn{only}",
            controls=(holder,),
        )

    def _points_row(self, seat: int) -> Row:
        counter = self.counter(
            f"points.{seat}", "Points", high=report.MOST_POINTS, effect=partial(self._score, seat)
        )
        return Row(key=f"points-{seat}", title=self.names[seat], quick=counter)

    def _model_row(self, key: str, model: Model) -> Row:
        bullets = model.known_bullets.count
        # A tap that everyone saw would name a model that only this table knows of.
        down = self.toggle(f"{key}.down", "Down", tone="bad", secret_of=model.seat if model.hidden else 0)
        loaded = (
            [self.counter(f"{key}.bullets", "Bullets", bullets, bullets, secret_of=model.seat)]
            if bullets
            else []
        )
        return Row(
            key=key,
            title=model.name,
            detail=" · ".join(filter(None, [model.title, ", ".join(model.gear)])),
            stats=cards.card(self.game, model).stats,
            out=self.on(down.id),
            quick=down,
            controls=tuple(loaded),
        )

    def _late_rows(self, seat: int) -> Iterator[Row]:
        for model in in_reserve(self.game, self.battle, seat):
            badge = Note("Not deployed: your rival cannot see it")
            yield Row(key=f"late-{seat}-{model.key}", title=model.name, badges=(badge,), out=True)

    def _take(self, objective: str, tap: Tap) -> None:
        self.taken[objective][min(tap.turn, self.last_turn)] = tap.value

    def _holder(self, objective: str, turn: int) -> str:
        since = [number for number in self.taken[objective] if number <= turn]
        return self.taken[objective][max(since)] if since else ""

    def _score(self, seat: int, tap: Tap) -> None:
        by_turn = self.points[seat]
        by_turn[min(tap.turn, self.last_turn) if tap.value == "1" else max(+by_turn)] += int(tap.value)

    def _wiped_out(self) -> list[int]:
        teams = {team[0]: [key for seat in team for key in self.gangs[seat]] for team in self.battle.parties}
        return [seat for seat, keys in teams.items() if keys and all(self.on(f"{key}.down") for key in keys)]

    def _turn(self, number: int) -> Turn:
        seats = self.battle.captains
        if not self.scenario.objectives:
            return Turn(points={str(seat): points for seat in seats if (points := self.points[seat][number])})
        held = {
            str(seat): tuple(
                each.id
                for each in self.scenario.objectives
                if each.points[side] and self._holder(each.id, number) == str(seat)
            )
            for side, seat in enumerate(seats)
        }
        return Turn(held={seat: ids for seat, ids in held.items() if ids})

    def _account(self) -> Account:
        """Objectives score as a turn ends, and ending the battle in its last turn ends that turn."""
        wiped_out = self._wiped_out()
        last = not wiped_out and self.turn >= self.last_turn
        scored = (
            self.last_turn if last or not self.scenario.objectives else min(self.turn - 1, self.last_turn)
        )
        turns = {str(number): self._turn(number) for number in range(1, scored + 1)}
        return Account(turns, wiped_out[0] if len(wiped_out) == 1 else None)

    def scores(self) -> Iterator[Score]:
        by_turn = report.scores(self.scenario, self.battle, self._account())
        for side, seat in enumerate(self.battle.captains):
            yield Score("Points", str(sum(each.points[side] for each in by_turn)), seat)

    def warnings(self) -> Iterator[Note]:
        if self.battle.invited:
            yield Note("Not everyone has accepted", "The gangs show once they have, on the battle's page.")
        if not self.battle.scenario:
            yield Note("No scenario yet", self.scenario.text)

    def ending(self) -> str:
        if wiped_out := self._wiped_out():
            return f"Wiped out: {words.listing(self.names[seat] for seat in wiped_out)}."
        return "The last turn is over." if self.out_of_turns else ""

    def report(self) -> report.ReportBattle:
        account = self._account()
        return report.ReportBattle(self.battle.key, account.turns, account.wiped_out)

    def drafted(self) -> Battle:
        return replace(self.battle, report=self._account())
