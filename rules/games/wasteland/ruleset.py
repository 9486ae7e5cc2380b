from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from random import Random
from typing import Any

from rules.core.charts import Chart, Row
from rules.core.currency import Currency
from rules.core.data import Ruling
from rules.core.display import Board, Chapter, Column, Note, Phase, Portrait, Sheet, Standing, Task
from rules.core.records import Battle as CommonBattle
from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.engine.ruleset import Ruleset
from rules.games.wasteland import invariants
from rules.games.wasteland.book.contents import Book, book
from rules.games.wasteland.bots import build_step, player
from rules.games.wasteland.display import cards, reference, town
from rules.games.wasteland.display import floor_plans as plans
from rules.games.wasteland.map import areas
from rules.games.wasteland.post_game import aftermath, spoils
from rules.games.wasteland.records import (
    Battle,
    Block,
    Contract,
    Fighter,
    Gang,
    Item,
    Room,
    Seat,
    State,
    Visit,
)
from rules.games.wasteland.roster import retirement
from rules.games.wasteland.roster.mending import WastelandMender
from rules.games.wasteland.turn import sequence
from rules.kit import battles
from rules.kit.bots import first_legal
from rules.kit.features.strongholds import Base, Plan
from rules.kit.features.town import Town


class Wasteland(Ruleset):
    id = "wasteland"
    name = "Wasteland"
    summary = "Gangs explore a ruined city block by block, build outposts and fight over them."
    credit = "The post-apocalyptic campaign for USX Modern Day Heroes, Silver Fox Productions, 2010"
    features = frozenset({"map", "strongholds", "trade-center"})
    currencies = (Currency("points", "Points", "pts"),)
    standing_columns = (
        Column("blocks", "Blocks", plotted=True),
        Column("income", "Gross"),
        Column("value", "Gang value", plotted=True),
        Column("levels", "Levels"),
    )
    mender = WastelandMender()
    records = (State, Seat, Gang, Fighter, Item, Block, Battle, Room, Visit, Contract)
    placed = {
        "rostering": "roster.rostering",
        "house_rules": "book.house_rules",
        "takeover": "takeover.gangs",
    }
    modules = (
        "roster.recruiting",
        "roster.equipment",
        "roster.spells",
        "map.bases",
        "map.orders",
        "map.moves",
        "battle.scenarios",
        "battle.report",
        "post_game.spoils",
        "post_game.wounds",
        "post_game.prisoners",
        "post_game.advancement",
        "post_game.improvements",
        "turn.income",
        "post_game.scavenging",
        "battle.caches",
        "map.sites",
        "turn.activities",
        "strongholds.building",
        "strongholds.laboratory",
        "strongholds.torture",
        "trade.visits",
        "trade.events",
        "trade.shopping",
        "trade.armory",
        "trade.bazaar",
        "trade.black_market",
        "trade.mercenaries",
        "trade.grub_pub",
        "trade.leanores_lab",
        "trade.merchant",
        "trade.duels",
        "trade.addiction",
        "roster.retirement",
        "turn.sequence",
        "roster.corrections",
    )

    @cached_property
    def book(self) -> Book:
        return book()

    @property
    def rulings(self) -> Mapping[str, Ruling]:
        return self.book.rulings

    @property
    def charts(self) -> Mapping[str, Chart[Row]]:
        return self.book.charts()

    def catalogue(self) -> dict[str, Any]:
        return reference.catalogue(self.book)

    def reference(self) -> tuple[Chapter, ...]:
        return reference.chapters(self.book)

    def task(self, game: Game, seat: int) -> Task | None:
        return sequence.task(game, seat)

    def phases(self, game: Game, seat: int) -> tuple[Phase, ...]:
        return sequence.phases(game, seat)

    def due(self, game: Game) -> bool:
        return sequence.due(game)

    def advance(self, game: Game) -> None:
        sequence.advance(game)

    def hurry(self, game: Game, seat: int) -> None:
        sequence.hurry(game, seat)

    def withdraw(self, game: Game, seat: int) -> None:
        retirement.withdraw(game, seat)

    def battle_ended(self, game: Game, battle: CommonBattle) -> None:
        aftermath.follow_up(game, battles.find(game, battle.key, Battle))

    def spoils(self, game: Game, battle: CommonBattle, winners: Collection[int]) -> Iterator[str]:
        return spoils.in_words(game, battles.find(game, battle.key, Battle), winners)

    def holdings(self, game: Game, seat: int) -> Mapping[str, str]:
        return {
            held.key: f"the {held.base.capitalize()} at {held.key}" for held in areas.holdings(game, seat)
        }

    def sheet(self, game: Game, seat: int) -> Sheet:
        return cards.sheet(game, seat)

    def portrait(self, game: Game, seat: int, gone: Collection[int] = ()) -> Portrait:
        return cards.portrait(game, seat, gone)

    def reminders(self, game: Game, seat: int) -> Iterator[Note]:
        return cards.reminders(game, seat)

    def standings(self, game: Game) -> list[Standing]:
        return cards.standings(game)

    def board(self, game: Game) -> Board | None:
        return cards.board(game)

    def bases(self, game: Game, seat: int) -> tuple[Base, ...]:
        return plans.bases(game, seat)

    def plan(self, game: Game, block: str, seat: int) -> Plan | None:
        return plans.plan(game, block, seat)

    def town(self, game: Game, seat: int) -> Town:
        return town.town(game, seat)

    def bot(self, game: Game, seat: int, chance: Random) -> Command | None:
        return player.choose(game, seat, chance)

    def bot_aside(self, game: Game, seat: int, chance: Random) -> Command | None:
        return first_legal(game, seat, build_step.healing(game, seat, chance))

    def violations(self, game: Game) -> Iterator[str]:
        return invariants.violations(game)


RULESET = Wasteland()
