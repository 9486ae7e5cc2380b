"""The one command that gives a seat a whole roster."""

from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.errors import Refused
from rules.features.rosters import Roster, rostering
from rules.rosters import checking
from rules.rosters.readers.base import Reading


class EnterRoster(Command, frozen=True):
    """Founds the gang, or replaces one that is still being built, and hires each line at today's prices.

    The roster is left open, to be looked over and handed in.
    """

    label = "Enter a roster"
    touches_every_prompt = True

    roster: Roster

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        if closed := checking.why_closed(game, seat):
            raise Refused(closed)

    def understood(self, game: Game, seat: int) -> Roster:
        checked = checking.check(game, seat, Reading(self.roster))
        if checked.faults:
            raise Refused(" ".join(checked.faults[:3]), field="roster")
        return checked.roster

    def check(self, game: Game, seat: int) -> None:
        self.understood(game, seat)

    def apply(self, game: Game, seat: int) -> None:
        adapter, roster = rostering(game.ruleset), self.understood(game, seat)
        game.say(f"{roster.name} brings a roster.", seat)
        adapter.begin(game, seat, roster)
        hired = [adapter.hire(game, seat, line) for line in roster.lines]
        for line, keys in zip(roster.lines, hired, strict=True):
            adapter.finish(game, seat, line, keys)
