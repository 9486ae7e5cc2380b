from collections.abc import Iterator, Mapping
from functools import cached_property
from random import Random
from typing import Any, cast

from rules.core import words
from rules.core.charts import Chart, Row
from rules.core.data import Ruling
from rules.core.display import Card, Chapter, Sheet, Table
from rules.core.offers import Field
from rules.core.records import Battle as CommonBattle
from rules.core.values import replace
from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.games.punkapocalyptic import bot, cards, gangs, reveals, scenarios
from rules.games.punkapocalyptic.book import Book, book, rulings
from rules.games.punkapocalyptic.records import Battle, Gang, Model, Seat
from rules.kit.freeform.lines import Entry
from rules.kit.league import base
from rules.kit.league import records as league
from rules.kit.league.lookup import points_limit


class Punkapocalyptic(base.League):
    id = "punkapocalyptic"
    name = "Punkapocalyptic"
    summary = "A league for your own gangs, with secret bullets and objectives scored turn by turn."
    credit = "Punkapocalyptic: the Gaming Table, Terrain and Scenarios chapter, 2017"
    words = {"gang": "gang", "fighter": "model", "turn": "round", "battle": "battle"}
    records = (league.State, Seat, Gang, Model, Battle)
    modules = (*base.MODULES, "gangs", "reveals", "scenarios", "report")
    freeform = gangs.GangForm(gangs.STATS)
    new_gang = {"whole": True}

    @cached_property
    def book(self) -> Book:
        return book()

    @property
    def rulings(self) -> Mapping[str, Ruling]:
        return rulings()

    @property
    def charts(self) -> Mapping[str, Chart[Row]]:
        return {self.book.table.id: self.book.table}

    def catalogue(self) -> dict[str, Any]:
        tables = {"stats": list(gangs.STATS), "terrain": self.book.terrain}
        return {"factions": [], "scenarios": list(self.book.scenarios), "tables": tables, "prices": {}}

    def reference(self) -> tuple[Chapter, ...]:
        described = tuple(
            (each.name, each.set_up, f"{each.turns} turns. {each.scoring}")
            for each in self.book.scenarios
            if each.objectives
        )
        basics = (("Deployment", self.book.deployment), ("Objectives", self.book.control))
        return (
            Chapter(
                "scenarios",
                "Scenarios",
                "Rolled for each battle. The chapter describes two, and the rest are scored by hand.",
                (Table("scenarios", "Scored by the app", ("Scenario", "Set-up", "Scoring"), described),),
                (self.book.table.id,),
            ),
            Chapter(
                "table",
                "The table",
                "Deployment, objectives and terrain.",
                (
                    Table("basics", "In every scenario", ("Rule", "In short"), basics),
                    Table("terrain", "Terrain", ("Kind", "In short"), tuple(self.book.terrain.items())),
                ),
            ),
        )

    def faction_field(self) -> Field:
        return Field("faction", "Faction", "text", help="As your rulebook names it.", optional=True)

    def faction(self, given: str) -> str:
        return words.typed(given, "faction", "A faction", 40) if given.strip() else ""

    def terms(self, game: Game, number: int) -> str:
        most = int(game.setting("model-limit"))
        miniatures = f" and {words.count(most, 'miniature')}" if most else ""
        return f"Gangs of up to {points_limit(game):,} points{miniatures}."

    def problems(self, game: Game, seat: int) -> list[str]:
        return gangs.problems(game, seat)

    def card(self, game: Game, line: Entry) -> Card:
        return cards.card(game, cast(Model, line))

    def sheet(self, game: Game, seat: int) -> Sheet:
        return cards.sheet(game, seat)

    def locked(self, game: Game, seat: int) -> None:
        reveals.lock(game, seat)

    def redrafted(self, game: Game, line: Entry) -> Entry:
        return replace(cast(Model, line), in_view=False, declared=None)

    def set_battle(self, game: Game, first: int, second: int) -> None:
        scenarios.set_battle(game, first, second)

    def battle_ended(self, game: Game, battle: CommonBattle) -> None:
        for seat in battle.seats:
            reveals.follow_up(game, cast(Battle, battle), seat)

    def bot_list(self, game: Game, seat: int, chance: Random) -> Command | None:
        return bot.write_list(game, seat, chance)

    def bot_battle(self, game: Game, battle: league.Battle, seat: int, chance: Random) -> Command | None:
        return bot.fight(game, cast(Battle, battle), seat, chance)

    def violations(self, game: Game) -> Iterator[str]:
        yield from super().violations(game)
        unlocked = {(gang.seat, gang.key) for gang in game.gangs() if gang.status in ("draft", "ready")}
        for model in game.everything(Model):
            if model.in_view and (model.seat, model.gang) in unlocked:
                yield f"{model.name} is in view before its list is locked"


RULESET = Punkapocalyptic()
