"""The tracker and the briefing."""

import re
from collections.abc import Iterator

from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.values import replace
from rules.games.apocalypse_z import patrol, scenarios
from rules.games.apocalypse_z.game import Game
from rules.games.apocalypse_z.records import Battle
from rules.games.apocalypse_z.report import ReportBattle, human_units
from rules.games.apocalypse_z.tabletop.missions import MISSIONS, Mission
from rules.games.apocalypse_z.tabletop.squads import TABLE, Squad, Squads
from rules.kit import battles
from rules.kit.features.tabletop import Briefing
from rules.kit.tabletop.controls import Panel, Row, Score
from rules.kit.tabletop.scripts import paragraph, script, sections
from rules.kit.tabletop.tracker import Tracker


def _sentences(text: str) -> Iterator[Note]:
    return (Note("", sentence) for sentence in re.split(r"(?<=\.) (?=[A-Z])", text))


class OutbreakTracker(Tracker[Battle]):
    game: Game
    first_turn = 0  # reserves and ambushes are chosen first

    def __init__(self, game: Game, battle: Battle) -> None:
        super().__init__(game, battle)
        self.scenario = game.book.scenarios[battle.scenario]
        self.last_turn = self.scenario.turns
        self.squads = Squads(self, self.scenario)
        self.mission = MISSIONS.get(battle.scenario, Mission)(self, self.squads)

    def briefing(self) -> Briefing:
        battle, scenario, book = self.battle, self.scenario, self.game.book
        sides = [note for note in battle.briefing if note.name.startswith(("The humans: ", "The zombies: "))]
        charts = scenarios.chart_notes(
            self.game, scenario
        )  # as it is rolled now, not as when the battle was set
        traits = {
            "Endless Horde": any(any(self.squads.pool_rows(seat)) for seat in battle.seats),
            "Hidden Reserve": scenario.zombie_reserves,
            "Ambush": any(squad.ambushes for squad in self.squads.all.values()),
        }
        reminders = (book.trait(name) for name, matters in traits.items() if matters)
        endings = [Note(scenarios.verdict(each), f"{each.text}.") for each in scenario.endings]
        return Briefing(
            title=battle.name,
            summary=scenario.text,
            drawing=script("apocalypse_z", scenario.id).drawing(
                self.game,
                [self.mission.humans, self.mission.zombies],
                teams={seat: battles.team_name(self.game, battle, seat) for seat in battle.captains},
            ),
            sections=sections(
                ("Sides", sides),
                ("Set-up", _sentences(scenario.set_up)),
                ("Special rules", [*paragraph(scenario.special), *charts, *reminders]),
                ("Length", paragraph(f"{scenario.turns} turns, or until a side is wiped out.")),
                ("Victory", endings or _sentences(scenario.victory)),
            ),
        )

    def panels(self) -> Iterator[Panel]:
        for seat in self.battle.seats:
            units = self.fighter_rows(self.squads.of(seat), self._row)
            yield self.side(seat, [*self.squads.pool_rows(seat), *units])
        yield Panel("table", "Mission", tuple(self.mission.rows()))

    def _row(self, key: str, squad: Squad) -> Row:
        return self.squads.row(squad, *self.mission.unit_controls(squad))

    def scores(self) -> Iterator[Score]:
        points = {} if self.scenario.endings else self._victory_points()
        for seat in self.battle.captains:
            models = sum(map(self.squads.models, self.squads.at(seat, TABLE)))
            yield Score("Points", points[seat], seat) if points else Score("Models", str(models), seat)

    def _victory_points(self) -> dict[int, str]:
        try:
            scores = patrol.scores(
                self.game.book, human_units(self.game, self.battle), self.mission.account()
            )
        except Refused:  # the result says why
            return {}
        return {
            self.mission.humans: patrol.VICTORY_POINTS.figure(sum(each.humans for each in scores)),
            self.mission.zombies: patrol.VICTORY_POINTS.figure(sum(each.zombies for each in scores)),
        }

    def warnings(self) -> Iterator[Note]:
        yield from self.squads.warnings()
        yield from self.mission.warnings()
        if self.turn and self.mission.lull() and not self.mission.decided():
            yield Note("Every zombie is down, but more can come", "They are not wiped out, so play on.")

    def ending(self) -> str:
        if not self.turn:
            return ""
        if self.mission.decided():
            return "The mission is decided."
        for seat in self.battle.captains:
            if self.mission.wiped_out(seat):
                have = "have" if self.battle.team_of(seat)[1:] else "has"
                return f"{battles.team_name(self.game, self.battle, seat)} {have} no unit left in the battle."
        return "The last turn is over." if self.out_of_turns else ""

    def report(self) -> ReportBattle:
        account = self.mission.account()
        return ReportBattle(self.battle.key, account.ending, account.units, account.tokens)

    def drafted(self) -> Battle:
        return replace(self.battle, report=self.mission.account())
