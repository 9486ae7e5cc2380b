from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any

from rules.charts import Chart, Row
from rules.common import battles
from rules.data import Ruling
from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.features.sequel import Heir
from rules.records import Battle as CommonBattle
from rules.ruleset import Ruleset
from rules.underhive import bot, cards, invariants, post_game, reference, rounds, sequel, territories
from rules.underhive.book import Book, book
from rules.underhive.currencies import CREDITS, EXPERIENCE, FAME, POINTS
from rules.underhive.lookup import state_of
from rules.underhive.mending import UnderhiveMender
from rules.underhive.records import Battle, Block, Fighter, Gang, Item, Seat, State
from rules.uprising.book import Arc
from rules.views import Board, Chapter, Column, Note, Phase, Portrait, Sheet, Standing, Task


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
    modules = (
        "building",
        "shop",
        "hired_guns",
        "deals",
        "territories",
        "fights",
        "report",
        "post_game",
        "promotion",
        "skills",
        "captives",
        "wounds",
        "upkeep",
        "bidding",
        "rounds",
        "sequel",
        "corrections",
        "rules.uprising.rewards",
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
            post_game.begin(game, battles.find(game, battle.key, Battle))

    def spoils(self, game: Game, battle: CommonBattle, winners: Collection[int]) -> Iterator[str]:
        return post_game.spoils_in_words(game, battles.find(game, battle.key, Battle), winners)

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
