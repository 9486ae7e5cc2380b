from collections.abc import Iterator, Mapping
from functools import cached_property
from random import Random
from typing import Any, cast

from rules.core.charts import Chart, Row
from rules.core.data import Ruling
from rules.core.display import Card, Chapter, Note, Sheet
from rules.core.errors import Refused
from rules.core.offers import Field, Option
from rules.core.records import Gang
from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.games.apocalypse_z import bot, cards, lookup, reference, scenarios, stats, units
from rules.games.apocalypse_z.book import Book, book
from rules.games.apocalypse_z.records import Battle, State, Unit
from rules.kit.freeform.lines import Entry
from rules.kit.league import base
from rules.kit.league import records as league
from rules.kit.league.lists import ListForm


class ApocalypseZ(base.League):
    id = "apocalypse-z"
    name = "Apocalypse-Z"
    summary = "A league of zombie hordes against the last human armies, with a fresh list each round."
    credit = "Apocalypse-Z, by Kermit Bierut and Jason Hyland, Exploding Goat Games, 2008"
    words = {"gang": "army", "fighter": "unit", "turn": "round", "battle": "battle"}
    records = (State, league.Seat, league.Gang, Unit, Battle)
    modules = (*base.MODULES, "units", "scenarios", "report")
    freeform = ListForm(stats.HEADINGS, units=True)

    @cached_property
    def book(self) -> Book:
        return book()

    @property
    def rulings(self) -> Mapping[str, Ruling]:
        return self.book.rulings

    @property
    def charts(self) -> Mapping[str, Chart[Row]]:
        return {chart.id: chart for chart in (self.book.charts.outbreak, self.book.charts.resources)}

    def catalogue(self) -> dict[str, Any]:
        return reference.catalogue(self.book)

    def reference(self) -> tuple[Chapter, ...]:
        return reference.chapters(self.book)

    def faction_field(self) -> Field:
        options = tuple(Option(each.id, each.name, each.text) for each in self.book.factions.values())
        return Field("faction", "Faction", "choice", options)

    def faction(self, given: str) -> str:
        if given not in self.book.factions:
            raise Refused("Pick one of the factions that are listed.", field="faction")
        return given

    def camp(self, gang: Gang) -> str:
        return self.book.factions[gang.faction].camp

    def terms(self, game: Game, number: int) -> str:
        return scenarios.terms(game, number)

    def problems(self, game: Game, seat: int) -> list[str]:
        return lookup.problems(game, seat)

    def card(self, game: Game, line: Entry) -> Card:
        return cards.card(game, cast(Unit, line))

    def sheet(self, game: Game, seat: int) -> Sheet:
        return cards.sheet(game, seat)

    def reminders(self, game: Game, seat: int) -> Iterator[Note]:
        yield from super().reminders(game, seat)
        yield from cards.price_changes(game, seat)

    def redrafted(self, game: Game, line: Entry) -> Entry:
        return units.repriced(game, cast(Unit, line))

    def set_battle(self, game: Game, first: int, second: int) -> None:
        scenarios.set_battle(game, first, second)

    def bot_list(self, game: Game, seat: int, chance: Random) -> Command | None:
        return bot.write_list(game, seat, chance)

    def bot_battle(self, game: Game, battle: league.Battle, seat: int, chance: Random) -> Command | None:
        return bot.made_up_report(game, cast(Battle, battle), chance)


RULESET = ApocalypseZ()
