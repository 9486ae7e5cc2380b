"""What a file lets a player do between battles."""

from collections.abc import Iterator

from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option
from rules.core.records import gang_scope
from rules.engine.inputs import Command
from rules.game_files.band import FIGHTER, Member
from rules.game_files.book import Game
from rules.game_files.format.document import Action, named
from rules.game_files.procedures import sources
from rules.game_files.procedures.cursor import Frame
from rules.game_files.procedures.running import Run
from rules.game_files.roster.building import require_open
from rules.game_files.scope import Scope


def _deal(member: Member) -> str:
    """A captive's fate has a queue of its own, so that a rival who is slow to answer holds nobody up."""
    return f"captive:{member.ref[1:]}"


def _subjects(scope: Scope, action: Action) -> list[Member]:
    if action.using == "fighter":
        return list(scope.passing(scope.band.active, action.when))
    held = sources.captives(scope.game, scope.band.gang.seat)
    return list(scope.passing((each for each in held if not scope.game.busy(_deal(each))), action.when))


class Act(Command, frozen=True):
    """`fighter` is "seat-key", for an action that is taken with a fighter or a captive."""

    label = "Act"
    place = "now"

    action: str
    fighter: str = ""

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        require_open(game, seat)
        if game.gang(seat).status != "active":
            raise Refused(f"That has to wait until the {game.ruleset.words['gang']} is in the campaign.")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        scope = Scope.of(game, seat)
        for id, action in game.book.file.actions.items():
            fields: tuple[Field, ...] = ()
            if action.using != "gang":
                found = _subjects(scope, action)
                options = tuple(Option(each.ref[1:], each.fighter.name, each.fighter.title) for each in found)
                fields = (Field("fighter", "Who?", "choice", options, options[0].value),) if options else ()
            if fields or (action.using == "gang" and scope.holds(action.when)):
                yield cls.offer(
                    label=named(id, action), detail=action.text, fixed={"action": id}, fields=fields
                )

    def subject(self, game: Game, seat: int) -> Member | None:
        if (action := game.book.file.actions.get(self.action)) is None:
            raise Refused(f"{game.ruleset.name} has no such action.", field="action")
        scope, name = Scope.of(game, seat), named(self.action, action)
        if action.using == "gang":
            if not scope.holds(action.when):
                raise Refused(f"“{name}” cannot be done now.", code="stale")
            return None
        for member in _subjects(scope, action):
            if member.ref == FIGHTER + self.fighter:
                return member
        raise Refused(f"“{name}” cannot be done with them now.", field="fighter")

    def check(self, game: Game, seat: int) -> None:
        self.subject(game, seat)

    def apply(self, game: Game, seat: int) -> None:
        member, name = self.subject(game, seat), named(self.action, game.book.file.actions[self.action])
        frames = (Frame(f"actions/{self.action}/do", fighter=member.ref if member else "", cause=name),)
        game.say(f"{game.name(seat)}: {name}{f' ({member.fighter.name})' if member else ''}.", seat)
        if member and member.fighter.seat != seat:
            game.enqueue(_deal(member), Run(seat, frames, captive=member.ref))
        else:
            game.enqueue(gang_scope(seat), Run(seat, frames))
