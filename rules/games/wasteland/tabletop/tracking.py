"""The tracker: each scenario's objective, the monsters, the result and the report."""

from collections.abc import Iterator

from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.offers import Option
from rules.core.values import replace
from rules.games.wasteland.battle import victory
from rules.games.wasteland.battle.report import ReportBattle
from rules.games.wasteland.battle.report_form import HARMS
from rules.games.wasteland.battle.scenarios import FOUGHT_INDOORS
from rules.games.wasteland.book.schema import Profile
from rules.games.wasteland.display.profiles import profile_stats
from rules.games.wasteland.game import Game
from rules.games.wasteland.records import Battle, Objective, Prize, Report
from rules.games.wasteland.tabletop import briefings
from rules.games.wasteland.tabletop.fighters import EXITED, Fighters
from rules.games.wasteland.tabletop.rescue import Garrison
from rules.games.wasteland.tabletop.rolls import MoveMonsters, RollOn, dice_for
from rules.games.wasteland.tabletop.terrain import Terrain
from rules.kit.features.tabletop import Briefing
from rules.kit.tabletop.controls import Control, Panel, Row, Score, options
from rules.kit.tabletop.placing import Placing
from rules.kit.tabletop.scripts import script
from rules.kit.tabletop.taps import Tap
from rules.kit.tabletop.tracker import Tracker

PRIZES = {
    "raid": ("The item", options(held="In place", taken="Picked up", out="Carried off")),
    "rescue": ("The prisoner", options(held="Locked up", freed="Freed", out="Got away")),
    "hostage-taking": ("The hostage", options(held="On the table", out="Dragged off")),
    "free-the-hostage": ("The hostage", options(held="Held", freed="Freed", out="Got away", killed="Killed")),
}
PRIZE_FATES: dict[str, Prize] = {"out": "out", "killed": "killed"}  # any other is still on the table


class WastelandTracker(Tracker[Battle]):
    game: Game
    commands = ("scavenge",)

    def __init__(self, game: Game, battle: Battle) -> None:
        super().__init__(game, battle)
        self.script = script("wasteland", battle.scenario)
        self.fighters = Fighters(self)
        self.terrain = Terrain(self)
        self.placing = Placing(self, self.script.markers) if self.script.markers else None
        self.garrison = Garrison(self, self.fighters) if battle.scenario == "rescue" else None
        self.monsters = {
            f"{monster}-{number}": (game.book.monsters[monster], number)
            for monster, count in sorted(battle.monsters.items())
            for number in range(1, count + 1)
        }

    def briefing(self) -> Briefing:
        return briefings.briefing(self)

    def set_up(self) -> Iterator[Row]:
        if self.battle.scenario not in (*FOUGHT_INDOORS, "free-the-hostage"):
            yield from self.terrain.rows()
        if self.placing:
            yield from self.placing.rows()

    def panels(self) -> Iterator[Panel]:
        for seat, fighters in self.fighters.sides.items():
            yield self.side(seat, self.fighter_rows(fighters, self.fighters.row))
        yield Panel("table", "Table", (*self._objective_rows(), *self._monster_rows(), self._towel_row()))

    def _objective_rows(self) -> Iterator[Row]:
        if self.placing:
            claims = (
                self.toggle(f"claimed.{spot.id}", f"{spot.label} taken") for spot in self.placing.placed
            )
            yield Row(key="claimed", title="Patrol markers", controls=tuple(claims))
        if prize := PRIZES.get(self.battle.scenario):
            title, states = prize
            yield Row(key="prize", title=title, controls=(self.choice("prize", title, states, self._prize),))
        if self.garrison:
            yield from self.garrison.rows()
        if self.battle.scenario in FOUGHT_INDOORS:  # offered whether or not there are any: that is a secret
            dice = dice_for(self.game.book.table_charts["pit-trap"])
            roll = self.button("trap", "Somebody steps on one", self._trap, dice=dice)
            yield Row(key="trap", title="Pit traps", detail="The defender says when.", controls=(roll,))

    def _monster_rows(self) -> Iterator[Row]:
        if self.monsters:
            roll = self.button("monsters", "Roll who moves them", self._monsters, dice="a d6 for each side")
            detail = "They move as each turn ends. Credit kills in the killer's row."
            yield Row(key="monsters", title="Wandering monsters", detail=detail, controls=(roll,))
            yield from self.fighter_rows(self.monsters, self._monster_row)

    def _monster_row(self, key: str, monster: tuple[Profile, int]) -> Row:
        profile, number = monster
        name = f"{profile.name} ({number})" if self.battle.monsters[profile.id] > 1 else profile.name
        hits = int(profile.stats["hits"])
        left = self.counter(f"{key}.hits", "Hits", hits, hits)
        damage: list[Control] = (
            [self.fighters.damage_button(key, name, hits)] if "machine" in profile.tags else []
        )
        return Row(
            key=key,
            title=name,
            badges=tuple(self.fighters.damage[key]),
            stats=profile_stats(profile),
            out=not left.value,
            quick=left,
            more=tuple(damage),
        )

    def _towel_row(self) -> Row:
        sides = [
            Option("", "Neither"),
            *(Option(str(seat), self.game.name(seat)) for seat in self.battle.seats),
        ]
        return Row(
            key="towel", title="The towel", more=(self.choice("towel", "Thrown in by", sides, self._towel),)
        )

    def _prize(self, tap: Tap) -> None:
        if self.garrison and tap.value != "held":
            self.garrison.sound(tap.turn)

    def _trap(self, tap: Tap) -> str:
        return self.throw(RollOn("pit-trap", "A pit trap"))[1]

    def _monsters(self, tap: Tap) -> str:
        return self.throw(MoveMonsters(self.battle.seats))[1]

    def _towel(self, tap: Tap) -> None:
        if tap.value and not self.fighters.number(int(tap.value), *HARMS, "routed"):
            raise Refused("A side can throw in the towel only after a casualty or a rout.")

    def _quitter(self) -> int | None:
        return int(self.values.get("towel") or 0) or None

    def scores(self) -> Iterator[Score]:
        position = victory.position_of(self.game, self.battle, self._written())
        attacker, defender = position.attacker, position.defender
        figures = [("Standing", str(attacker.standing)), ("Standing", str(defender.standing))]
        match self.battle.scenario:
            case "skirmish":
                figures = [("Taken out", str(defender.lost)), ("Taken out", str(attacker.lost))]
            case "advance":
                figures[0] = "Through", f"{attacker.exited}/{victory.needed_to_advance(attacker)}"
            case "ambush":
                figures = [("Taken out", str(defender.lost)), ("Escaped", str(victory.escapes(position)))]
            case "patrol":
                figures = [("Points", str(points)) for points in victory.patrol_points(position)]
        for seat, (label, value) in zip(self.battle.seats, figures, strict=True):
            yield Score(label, value, seat)

    def warnings(self) -> Iterator[Note]:
        yield from self.fighters.warnings()
        if self.garrison:
            yield from self.garrison.warnings()

    def ending(self) -> str:
        return victory.verdict(self.game, self.battle, self._written()).ending

    def _objective(self) -> Objective:
        scenario, prize = self.battle.scenario, self.values.get("prize", "")
        exited = sum(self.fighters.number(seat, EXITED) for seat in self.battle.seats)
        claimed = sum(self.on(f"claimed.{spot.id}") for spot in self.placing.placed) if self.placing else 0
        return Objective(
            exited=exited if scenario in victory.EXITS else None,
            markers=claimed if scenario == "patrol" else None,
            prize=PRIZE_FATES.get(prize, "held") if scenario in PRIZES else None,
            reserves=self.fighters.in_reserve(),
        )

    def _written(self) -> Report:
        showings = {ref: self.fighters.showing(ref) for ref in self.fighters.everyone}
        return Report(showings, towel=self._quitter(), objective=self._objective())

    def report(self) -> ReportBattle:
        told = self._written()
        return ReportBattle(self.battle.key, told.fighters, towel=told.towel, objective=told.objective)

    def drafted(self) -> Battle:
        return replace(self.battle, report=self._written())
