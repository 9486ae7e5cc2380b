"""What a file lets a player do between battles."""

from collections.abc import Iterator

from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option
from rules.core.records import gang_scope
from rules.core.values import replace
from rules.engine.inputs import Command
from rules.game_files.band import FIGHTER, Member
from rules.game_files.book import Game
from rules.game_files.format import effects
from rules.game_files.format.document import Action, named
from rules.game_files.format.walking import survey
from rules.game_files.procedures import sources
from rules.game_files.procedures.cursor import Frame
from rules.game_files.procedures.running import Run
from rules.game_files.roster.building import require_open
from rules.game_files.scope import Scope
from rules.kit import battles

# A procedure or a chart may, by what it leads to.
MAY_REMOVE = effects.Remove, effects.Call, effects.Roll, effects.LookUp


def _deal(member: Member) -> str:
    """A captive's fate has a queue of its own, so that a rival who is slow to answer holds nobody up."""
    return f"captive:{member.ref[1:]}"


def _subjects(scope: Scope, action: Action) -> list[Member]:
    if action.using == "fighter":
        return list(scope.passing(scope.band.active, action.when))
    held = sources.captives(scope.game, scope.band.gang.seat)
    return list(scope.passing((each for each in held if not scope.game.busy(_deal(each))), action.when))


def _has_to_wait(game: Game, action: Action, member: Member) -> str:
    """Losing its leader can end a gang, which would let a captor call its battle off."""
    fighter = member.fighter
    if not fighter.held_by or game.gang(fighter.seat).leader != fighter.key:
        return ""
    agreed = [
        each for each in battles.current(game, fighter.seat) if each.status != "open" or not each.invited
    ]
    if agreed and any(isinstance(effect, MAY_REMOVE) for _, effect in survey(action).effects):
        battle = battles.title(game, agreed[0])
        return f"{fighter.name} leads {game.name(fighter.seat)}, so that waits until {battle} is over."
    return ""


def _offer(game: Game, id: str, action: Action, subjects: list[Member]) -> Offer:
    offer = Act.offer(label=named(id, action), detail=action.text, fixed={"action": id})
    options = tuple(
        Option(each.ref[1:], each.fighter.name, each.fighter.title, refusal=_has_to_wait(game, action, each))
        for each in subjects
    )
    if first := next((option for option in options if not option.refusal), None):
        return replace(offer, fields=(Field("fighter", "Who?", "choice", options, first.value),))
    return replace(offer, refusal=options[0].refusal) if options else offer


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
            subjects = [] if action.using == "gang" else _subjects(scope, action)
            if subjects or (action.using == "gang" and scope.holds(action.when)):
                yield _offer(game, id, action, subjects)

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
                if why := _has_to_wait(game, action, member):
                    raise Refused(why, field="fighter")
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
