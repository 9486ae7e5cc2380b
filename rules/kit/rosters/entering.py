"""The one command that gives a seat a whole roster."""

from collections import Counter
from collections.abc import Iterator

from rules.core.basis import Basis
from rules.core.errors import Refused
from rules.core.offers import Offer
from rules.engine import run
from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.kit.features.rosters import Roster, RosterLine, rostering
from rules.kit.rosters import cells, checking
from rules.kit.rosters.giving import needs_founding
from rules.kit.rosters.readers.base import Reading


def present_roster(game: Game, seat: int) -> Roster:
    return Roster() if needs_founding(game, seat) else rostering(game.ruleset).roster(game, seat)


def labelled_lines(roster: Roster) -> dict[str, RosterLine]:
    """Each under its name, with a number if that is shared."""
    seen: Counter[str] = Counter()
    lines = {}
    for line in roster.lines:
        seen[name := line.name or line.profile] += 1
        lines[f"{name} ({seen[name]})" if seen[name] > 1 else name] = line
    return lines


def _summary(line: RosterLine) -> str:
    count = f"×{line.count}" if line.count not in ("", "1") else ""
    more = (f"{column} {cells.written(text)}" for column, text in line.more.items())
    return (
        ", ".join(
            filter(
                None,
                [line.profile, count, cells.written(line.gear), line.cost and f"costs {line.cost}", *more],
            )
        )
        or "On the roster"
    )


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

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        """It rests on the roster that it would replace."""
        present = present_roster(game, seat)
        lines = {label: _summary(line) for label, line in labelled_lines(present).items()}
        yield cls.offer(rests_on={"The roster's name": present.name, "Its faction": present.faction, **lines})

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


def basis_of(game: Game, seat: int) -> Basis | None:
    """For whatever is to replace the seat's whole roster."""
    return next(run.offers_of(game, EnterRoster, seat)).basis
