"""The part of a ruleset that every league shares, and what each game has to add to it."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from random import Random
from typing import Any, ClassVar

from rules.core import data
from rules.core.currency import Currency
from rules.core.data import Ruling
from rules.core.display import Card, Note, Phase, Standing, Task
from rules.core.offers import Field
from rules.core.records import MUSTER, Gang, Seat
from rules.core.records import Battle as CommonBattle
from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.engine.ruleset import Ruleset
from rules.kit import battles, turns
from rules.kit.bots import first_legal
from rules.kit.freeform.commands import OnEachLine
from rules.kit.freeform.lines import Entry
from rules.kit.league import lists, rounds, table
from rules.kit.league.records import PAIRING, Battle

MODULES = (
    "rules.kit.freeform.commands",
    "rules.kit.league.lists",
    "rules.kit.league.rounds",
    "rules.kit.league.decisions",
)

# Lists have no treasury, stores or wounds, and a locked one is not to be changed.
UNUSED = (
    "correct-money",
    "remove-item",
    "remove-modifier",
    "remove-fighter",
    "restore-fighter",
    "rename-fighter",
)


@cache
def league_rulings() -> tuple[Ruling, ...]:
    return data.load("league/rulings", tuple[Ruling, ...])


class League(Ruleset):
    """Its rulings must have the switch "points-limit", and "minor-win-points" if it has minor victories."""

    features = frozenset({"league"})
    currencies = (Currency("points", "Points", "pts"),)
    standing_columns = table.COLUMNS
    hurrying = "For {} still writing, hands in the list if it is legal, and otherwise stops waiting."
    leavers_forfeit = True
    freeform: ClassVar[lists.ListForm]
    new_gang: ClassVar[Mapping[str, Any]] = {}  # the fields that a first list starts with

    # What each game adds

    @abstractmethod
    def faction_field(self) -> Field: ...

    @abstractmethod
    def faction(self, given: str) -> str:
        """The faction as it is stored, or a refusal."""

    @abstractmethod
    def terms(self, game: Game, number: int) -> str:
        """What a list for this round has to be written for, as a sentence."""

    @abstractmethod
    def problems(self, game: Game, seat: int) -> list[str]:
        """The rules that a seat's list breaks."""

    @abstractmethod
    def card(self, game: Game, line: Entry) -> Card: ...

    @abstractmethod
    def set_battle(self, game: Game, first: int, second: int) -> None: ...

    @abstractmethod
    def bot_list(self, game: Game, seat: int, chance: Random) -> Command | None:
        """The next step toward a list that is handed in, from no gang at all."""

    @abstractmethod
    def bot_battle(self, game: Game, battle: Battle, seat: int, chance: Random) -> Command | None:
        """The next step toward a made-up report."""

    def camp(self, gang: Gang) -> str:
        """Players of one camp are paired only when nothing else will do."""
        return ""

    def locked(self, game: Game, seat: int) -> None:
        """Follow up a list's being locked for the round."""

    def redrafted(self, game: Game, line: Entry) -> Entry:
        """A line as it starts the next round's list."""
        return line

    # The same in every league

    @cached_property
    def commands(self) -> dict[str, type[Command]]:
        """Pages keep this order, so copying and removing a line go after each game's ways to change it."""
        ordered = sorted(super().commands.items(), key=lambda entry: issubclass(entry[1], OnEachLine))
        return {tag: command for tag, command in ordered if tag not in UNUSED}

    def task(self, game: Game, seat: int) -> Task | None:
        return rounds.task(game, seat)

    def organizers_tasks(self, game: Game) -> Iterator[str]:
        if game.state.phase == PAIRING and not self.due(game):
            yield f"Pair round {game.turn}"

    def phases(self, game: Game, seat: int) -> tuple[Phase, ...]:
        return rounds.phases(game, seat)

    def due(self, game: Game) -> bool:
        return rounds.due(game)

    def advance(self, game: Game) -> None:
        rounds.advance(game)

    def hurry(self, game: Game, seat: int) -> None:
        rounds.hurry(game, seat)

    def withdraw(self, game: Game, seat: int) -> None:
        """Its results stand, and it holds nothing else."""

    def battle_ended(self, game: Game, battle: CommonBattle) -> None:
        """The table is worked out from the battles, so there is nothing to write."""

    def reminders(self, game: Game, seat: int) -> Iterator[Note]:
        return rounds.reminders(game, seat)

    def standings(self, game: Game) -> list[Standing]:
        return table.standings(game)

    def bot(self, game: Game, seat: int, chance: Random) -> Command | None:
        if not seat:
            ready = sum(gang.status == "ready" for gang in game.gangs())
            if game.state.phase == MUSTER and ready == len(game.scan(Seat)):
                return first_legal(game, 0, [rounds.StartCampaign()])
            return first_legal(game, 0, [rounds.PairTheRest()]) if game.state.phase == PAIRING else None
        if (task := turns.task(game, seat)) is None:
            return None
        if not task.battle:
            return self.bot_list(game, seat, chance)
        battle = battles.find(game, task.battle, Battle)
        if battle.status == "open":
            return self.bot_battle(game, battle, seat, chance)
        return battles.ConfirmReport(battle.key)

    def violations(self, game: Game) -> Iterator[str]:
        fielded = [
            (seat, battle.list_of(seat)) for battle in game.everything(Battle) for seat in battle.seats
        ]
        if len(set(fielded)) < len(fielded):
            yield "A list is in two battles"
        for seat, key in fielded:
            if (gang := game.peek(Gang, key, seat)) is None or gang.status in ("draft", "ready"):
                yield f"{game.name(seat)} has a battle with a list that is not locked"
