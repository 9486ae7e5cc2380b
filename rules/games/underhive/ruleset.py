from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any

from rules.core.charts import Chart, Row
from rules.core.data import Ruling
from rules.core.display import Board, Chapter, Column, Note, Phase, Portrait, Sheet, Standing, Task
from rules.core.records import Battle as CommonBattle
from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.engine.ruleset import Ruleset
from rules.games.underhive import bot, invariants
from rules.games.underhive.book.contents import Book, book
from rules.games.underhive.book.currencies import CREDITS, EXPERIENCE, FAME, POINTS
from rules.games.underhive.display import cards, reference
from rules.games.underhive.lookup import state_of
from rules.games.underhive.post_game import sequence
from rules.games.underhive.records import Battle, Block, Fighter, Gang, Item, Seat, State
from rules.games.underhive.roster.mending import UnderhiveMender
from rules.games.underhive.turn import rounds, sequel, territories
from rules.games.uprising.book import Arc
from rules.kit import battles
from rules.kit.features.sequel import Heir


class Underhive(Ruleset):
    id = "underhive"
    name = "Underhive"
    summary = "Gangs fight for Fame, Credits and territory, until they can buy their way out of the hive."
    credit = "Sean Patten's Rules Crusade adaptation of hive gang warfare"
    features = frozenset({"territories"})
    currencies = (CREDITS, FAME, EXPERIENCE, POINTS)
    standing_columns = (
        Column("out", "Out Points"),
        Column("if-out", "If out now", plotted=True),
        Column("value", "Members' Fame", plotted=True),
        Column("territories", "Territories"),
        Column("skills", "Skills"),
    )
    words = {"gang": "gang", "fighter": "member", "turn": "round", "battle": "fight", "stores": "stash"}
    mender = UnderhiveMender()
    records = (State, Seat, Gang, Fighter, Item, Block, Battle)
    placed = {"rostering": "roster.rostering", "house_rules": "book.house_rules"}
    modules = (
        "roster.building",
        "roster.shop",
        "roster.hired_guns",
        "turn.deals",
        "turn.territories",
        "battle.fights",
        "battle.report",
        "post_game.sequence",
        "post_game.promotion",
        "roster.skills",
        "post_game.captives",
        "post_game.wounds",
        "post_game.upkeep",
        "turn.bidding",
        "turn.rounds",
        "turn.sequel",
        "roster.corrections",
        "rules.games.uprising.rewards",
    )

    @cached_property
    def book(self) -> Book:
        return book()

    @property
    def arc(self) -> Arc:
        return self.book.arc

    @property
    def rulings(self) -> Mapping[str, Ruling]:
        return self.book.rulings

    @property
    def charts(self) -> Mapping[str, Chart[Row]]:
        return {self.book.wounded.id: self.book.wounded}

    def catalogue(self) -> dict[str, Any]:
        return reference.catalogue(self.book)

    def reference(self) -> tuple[Chapter, ...]:
        return reference.chapters(self.book)

    def task(self, game: Game, seat: int) -> Task | None:
        return rounds.task(game, seat)

    def organizers_tasks(self, game: Game) -> Iterator[str]:
        return rounds.organizers_tasks(game)

    def phases(self, game: Game, seat: int) -> tuple[Phase, ...]:
        return rounds.phases(game, seat)

    def due(self, game: Game) -> bool:
        return rounds.due(game)

    def advance(self, game: Game) -> None:
        rounds.advance(game)

    def hurry(self, game: Game, seat: int) -> None:
        rounds.hurry(game, seat)

    def withdraw(self, game: Game, seat: int) -> None:
        rounds.withdraw(game, seat)

    def battle_ended(self, game: Game, battle: CommonBattle) -> None:
        if battle.status == "settled":
            sequence.begin(game, battles.find(game, battle.key, Battle))

    def spoils(self, game: Game, battle: CommonBattle, winners: Collection[int]) -> Iterator[str]:
        return sequence.spoils_in_words(game, battles.find(game, battle.key, Battle), winners)

    def holdings(self, game: Game, seat: int) -> Mapping[str, str]:
        return {held.key: f"the {territories.name(game, held)}" for held in territories.held(game, seat)}

    def sheet(self, game: Game, seat: int) -> Sheet:
        return cards.sheet(game, seat)

    def portrait(self, game: Game, seat: int, gone: Collection[int] = ()) -> Portrait:
        return cards.portrait(game, seat, gone)

    def reminders(self, game: Game, seat: int) -> Iterator[Note]:
        return cards.reminders(game, seat)

    def standings(self, game: Game) -> list[Standing]:
        return cards.standings(game)

    def board(self, game: Game) -> Board:
        return cards.board(game)

    def bot(self, game: Game, seat: int, chance: Random) -> Command | None:
        return bot.choose(game, seat, chance)

    def violations(self, game: Game) -> Iterator[str]:
        return invariants.violations(game)

    def heirs(self, game: Game) -> list[Heir]:
        return sequel.heirs(game)

    def sequel(self, game: Game) -> str:
        return state_of(game).sequel

    def hand_on(self, name: str) -> Command:
        return sequel.HandOn(name)

    def inheritance(self, heirs: Sequence[Heir]) -> Command:
        return sequel.CarryOver(tuple(heirs))


RULESET = Underhive()
