"""A draft: a game of one seat, kept in memory, in which nothing happens but the building of a roster."""

from collections.abc import Collection
from typing import Any

import msgspec

from rules.core import basis
from rules.core.errors import Refused
from rules.core.log import Line
from rules.core.offers import Offer
from rules.core.values import plain
from rules.engine import run
from rules.engine.game import Game
from rules.engine.groups import Change
from rules.engine.inputs import Command
from rules.engine.memory import Memory
from rules.engine.parsing import parse_command
from rules.engine.ruleset import Ruleset
from rules.engine.secrets import Censored, Viewer
from rules.kit.features.rosters import Roster, rostering
from rules.kit.rosters import cells, checking
from rules.kit.rosters.entering import EnterRoster
from rules.kit.rosters.readers.base import Reading
from rules.kit.seats import AddSeat

SEAT = 1
HIGHEST_LIMIT = 100_000

Images = dict[str, list[dict[str, Any]]]


class Workbench:
    def __init__(self, ruleset: Ruleset, images: Images | None = None) -> None:
        self.ruleset = ruleset
        self.adapter = rostering(ruleset)
        self.memory = Memory()
        if images is None:
            self._run(AddSeat(), 0)
        for kind, listed in (images or {}).items():
            records = (msgspec.convert(image, ruleset.kinds[kind]) for image in listed)
            self.memory.save(Change(record.identity, None, record) for record in records)

    @classmethod
    def blank(cls, ruleset: Ruleset, limit: int | None = None) -> "Workbench":
        """With no gang yet. `limit` is in the currency's smallest unit."""
        bench = cls(ruleset)
        if limit is not None:
            bench.adapter.set_limit(game := bench.game, SEAT, limit)
            bench.memory.save(game.changes())
        return bench

    @classmethod
    def of(cls, ruleset: Ruleset, roster: Roster, limit: int | None = None) -> "Workbench":
        bench = cls.blank(ruleset, limit)
        bench._run(EnterRoster(roster))
        return bench

    @property
    def game(self) -> Game:
        return Game(self.ruleset, self.memory)

    @property
    def roster(self) -> Roster:
        return self.adapter.roster(self.game, SEAT)

    @property
    def limit(self) -> int | None:
        return self.adapter.limit(self.game, SEAT)

    def images(self) -> Images:
        game = self.game
        return {
            name: plain(found)
            for name, kind in self.ruleset.kinds.items()
            if (found := game.everything(kind))
        }

    def rivals_view(self) -> Game:
        """What the other players would see, were the roster in play."""
        shown = Workbench(self.ruleset, self.images())
        self.adapter.unveil(game := shown.game, SEAT)
        shown.memory.save(game.changes())
        return Game(self.ruleset, Censored(shown.memory, Viewer()))

    @property
    def _allowed(self) -> Collection[str]:
        return self.adapter.builder if self.game.peek_gang(SEAT) else ("found-gang",)

    def offers(self, *places: str) -> list[Offer]:
        allowed = self._allowed
        offers = run.offers(self.game, SEAT, organizer=False, places=places or None)
        return [offer for offer in offers if offer.command in allowed]

    def give(self, data: object) -> list[Line]:
        data, drawn_from = basis.split(data)
        command = parse_command(self.ruleset, data)
        if command.tag() not in self._allowed:
            raise Refused(
                f"“{command.label}” is for a campaign, not for a roster outside one.", field="command"
            )
        self.require_unchanged(type(command), data, drawn_from)
        return self._run(command)

    def require_unchanged(
        self, command: type[Command], given: object, drawn_from: basis.Basis | None
    ) -> None:
        if drawn_from is not None:
            basis.require_unchanged(run.offers_of(self.game, command, SEAT), given, drawn_from)

    def _run(self, command: Command, seat: int = SEAT) -> list[Line]:
        outcome = run.run(self.game, command, seat)
        self.memory.save(outcome.changes)
        return outcome.lines


def read_limit(ruleset: Ruleset, typed: str) -> int | None:
    """In the currency's smallest unit. None, for an empty field, is the game's own."""
    if not typed.strip():
        return None
    return cells.whole(typed, "The limit", "limit", 1, HIGHEST_LIMIT) * rostering(ruleset).currency.parts


def check(ruleset: Ruleset, reading: Reading, limit: int | None = None) -> checking.Check:
    """As for a new campaign with the usual settings, but for `limit` or else the file's own."""
    limit = read_limit(ruleset, reading.limit) if limit is None else limit
    return checking.check(Workbench(ruleset).game, SEAT, reading, limit)
