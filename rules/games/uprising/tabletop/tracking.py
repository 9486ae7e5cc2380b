"""The tracker when the arc is played alone, with rosters that are typed in."""

from collections.abc import Iterator

from rules.core import words
from rules.core.display import Note
from rules.core.values import replace
from rules.engine.game import Game
from rules.games.uprising.campaign import ReportGame
from rules.games.uprising.records import Battle
from rules.games.uprising.tabletop import briefings
from rules.games.uprising.tabletop.enemy import Enemy
from rules.kit import roster
from rules.kit.features.tabletop import Briefing
from rules.kit.freeform import cards
from rules.kit.freeform.lines import Entry
from rules.kit.tabletop.controls import Panel, Row, Score, options
from rules.kit.tabletop.tracker import Tracker

FIGHTING = "fighting"
FATES = options(fighting="Fighting", down="Down", out="Got out")


class UprisingTracker(Tracker[Battle]):
    def __init__(self, game: Game, battle: Battle) -> None:
        super().__init__(game, battle)
        self.enemy = Enemy(self)
        self.forces = {
            seat: {f"{seat}-{model.key}": model for model in roster.living(game, seat, Entry)}
            for seat in battle.seats
        }

    def briefing(self) -> Briefing:
        sides = (
            Note(self.game.name(seat), f"{words.count(len(models), 'model')}.")
            for seat, models in self.forces.items()
        )
        return briefings.briefing(self.game, self.battle, sides)

    def panels(self) -> Iterator[Panel]:
        yield Panel("table", "Mutants", tuple(self.enemy.rows()))
        for seat, models in self.forces.items():
            yield self.side(seat, [self.enemy.deeds_row(seat), *self.fighter_rows(models, self._row)])

    def _row(self, key: str, model: Entry) -> Row:
        fate, hits = self.choice(f"{key}.fate", "Fate", FATES), model.stats.get("h")
        return Row(
            key=key,
            title=model.name,
            detail=model.title,
            badges=tuple(Note(each.label) for each in FATES[1:] if each.value == fate.value),
            stats=cards.card(self.game, model).stats,
            out=fate.value != FIGHTING,
            quick=self.counter(f"{key}.hits", "Hits", hits, hits)
            if isinstance(hits, int) and hits > 1
            else None,
            more=(fate,),
        )

    def scores(self) -> Iterator[Score]:
        return self.enemy.scores()

    def warnings(self) -> Iterator[Note]:
        return self.enemy.warnings()

    def ending(self) -> str:
        fates = (
            self.values.get(f"{key}.fate", FIGHTING) for models in self.forces.values() for key in models
        )
        return self.enemy.ending(troops_left=FIGHTING in fates)

    def report(self) -> ReportGame:
        return ReportGame(self.battle.key, self.enemy.deeds())

    def drafted(self) -> Battle:
        return replace(self.battle, deeds=self.enemy.deeds())
