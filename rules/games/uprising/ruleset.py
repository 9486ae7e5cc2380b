from collections.abc import Mapping
from functools import cached_property
from random import Random
from typing import Any

from rules.core.charts import Chart, Row
from rules.core.data import Ruling
from rules.core.display import Chapter, Column, Phase, Sheet, Standing, Task
from rules.core.records import Battle as CommonBattle
from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.engine.ruleset import Ruleset
from rules.games.uprising import bot, campaign, forces, reference
from rules.games.uprising.book import Arc, book
from rules.games.uprising.records import POINTS, TALLIES, Battle, State
from rules.kit import battles
from rules.kit.freeform.lines import Entry


class Uprising(Ruleset):
    id = "uprising"
    name = "Mutant Uprising"
    summary = "Three linked games in which every player is on one side, against mutants that the rules run."
    credit = "A three-game mutant story arc for the underhive's dice, by an author whom it does not name"
    features = frozenset()
    currencies = (POINTS, *TALLIES)
    standing_columns = (
        Column("total", "Total", plotted=True),
        *(Column(each.id, each.name) for each in TALLIES),
    )
    words = {"gang": "force", "fighter": "model", "turn": "round", "battle": "game"}
    records = (State, Entry, Battle)
    modules = ("forces", "rules.kit.freeform.commands", "campaign", "rewards")
    freeform = forces.ForceForm({"m": "M", "a": "A", "h": "H"})

    @cached_property
    def book(self) -> Arc:
        return book()

    @property
    def arc(self) -> Arc:
        return self.book

    @property
    def rulings(self) -> Mapping[str, Ruling]:
        return self.book.rulings

    @property
    def charts(self) -> Mapping[str, Chart[Row]]:
        return {}

    def catalogue(self) -> dict[str, Any]:
        return {"factions": [], "tables": {}, "prices": {}, **reference.catalogue(self.book)}

    def reference(self) -> tuple[Chapter, ...]:
        return reference.chapters(self.book)

    def task(self, game: Game, seat: int) -> Task | None:
        return campaign.task(game, seat)

    def phases(self, game: Game, seat: int) -> tuple[Phase, ...]:
        return campaign.phases(game)

    def due(self, game: Game) -> bool:
        return campaign.due(game)

    def advance(self, game: Game) -> None:
        campaign.advance(game)

    def hurry(self, game: Game, seat: int) -> None:
        campaign.EndTurn().apply(game, seat)

    def withdraw(self, game: Game, seat: int) -> None:
        """A force holds nothing that another could use."""

    def battle_ended(self, game: Game, battle: CommonBattle) -> None:
        if battle.status == "settled":
            campaign.pay_rewards(game, battles.find(game, battle.key, Battle))

    def sheet(self, game: Game, seat: int) -> Sheet:
        return forces.sheet(game, seat)

    def standings(self, game: Game) -> list[Standing]:
        return forces.standings(game)

    def bot(self, game: Game, seat: int, chance: Random) -> Command | None:
        return bot.choose(game, seat, chance)


RULESET = Uprising()
