"""The only writer of game state."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from campaigns import jobs
from campaigns.ledger import Ledger, locked
from campaigns.models import Campaign, Entry, Job, Member
from campaigns.store import Store, as_images
from rules.core.dice import SecretDice
from rules.core.errors import Refused
from rules.core.values import plain
from rules.engine.game import Game
from rules.engine.groups import Source
from rules.engine.inputs import Command
from rules.engine.run import Outcome, run
from rules.kit import open_play
from rules.kit.turns import Advance, due

UnderWay = Callable[[int], bool]  # whether a battle is being played, by its key

trackers: list[Callable[[Campaign], UnderWay]] = []


@dataclass(frozen=True)
class Actor:
    """Who gives a command, and for which seat. `trusted` is the app itself, as in a job or a bot."""

    member: Member | None = None
    seat: int = 0
    trusted: bool = False

    @property
    def organizes(self) -> bool:
        return self.trusted or bool(self.member and self.member.is_organizer)

    def check_may_give(self, command: Command) -> None:
        if self.trusted:
            return
        if self.member is None or command.who == "system":
            raise PermissionDenied("Only the app itself gives that command.")
        if self.member.is_organizer:
            return
        if command.who != "player":
            raise PermissionDenied("Only an organizer can do that.")
        if not self.seat or self.seat != self.member.seat_key:
            raise PermissionDenied("Only its own player, or an organizer, can act for a gang.")


APP = Actor(trusted=True)


class Played(NamedTuple):
    entry: Entry
    outcome: Outcome | None  # None for a repeat, which changes nothing


def play(
    campaign: Campaign,
    command: Command,
    actor: Actor,
    key: str,
    guard: Callable[[Store], Source] | None = None,
) -> Played:
    """Lock, check who may, run, save and log, in one transaction. Raises `Refused` or `PermissionDenied`.

    `guard` sees the rows under the lock, and may refuse anything but a repeat. It gives the records as it
    has read them, so that the rules need not work out again what it has.
    """
    actor.check_may_give(command)
    seat = command.given_for(actor.seat, organizer=actor.organizes)
    given = {**plain(command), "for": seat}
    with locked(campaign) as ledger:
        if earlier := ledger.repeat(actor.member, key, given):
            return Played(earlier, None)
        source = guard(ledger.store) if guard else ledger.store
        dice = SecretDice(bytes.fromhex(ledger.turn.secret), ledger.turn.counter)
        game = Game(ledger.campaign.ruleset, source, dice, ledger.tick)
        game.under_way = under_way(ledger.campaign)
        if not actor.organizes and (why := command.needs_an_organizer(game, seat)):
            raise Refused(why)
        outcome = run(game, command, seat)
        _count_dice(ledger, dice)
        entry = ledger.append(
            as_images(outcome.changes),
            outcome.lines,
            member=actor.member,
            seat=seat,
            key=key,
            command=given,
            reads=sorted(outcome.reads),
            writes=sorted(outcome.writes),
            undo_by=_undo_by(command, outcome),
        )
        schedule_what_follows(campaign, game, results=outcome.binding)
        return Played(entry, outcome)


def under_way(campaign: Campaign) -> UnderWay:
    """For one input or one page, in which no tap can arrive."""
    checks = [tracker(campaign) for tracker in trackers]
    return cache(lambda battle: any(check(battle) for check in checks))


def _count_dice(ledger: Ledger, dice: SecretDice) -> None:
    if dice.counter != ledger.turn.counter:
        ledger.turn.counter = dice.counter
        ledger.turn.save(update_fields=["counter"])


def _undo_by(command: Command, outcome: Outcome) -> Entry.Undo:
    if not command.undoable:
        return Entry.Undo.NEVER
    concerns_others = outcome.revealed or outcome.binding or any(line.rolls for line in outcome.lines)
    return Entry.Undo.OWN if command.who == "player" and not concerns_others else Entry.Undo.ORGANIZER


@jobs.handler("advance", "Moving the campaign on")
def advance(job: Job) -> Played | None:
    """Carry out the orders, or close the turn, if everyone is still ready."""
    with locked(job.its_campaign) as ledger:
        if not due(Game(ledger.campaign.ruleset, ledger.store)):
            return None
        return play(job.its_campaign, Advance(), APP, f"job-{job.pk}")


def schedule_what_follows(campaign: Campaign, game: Game, *, results: bool = True) -> None:
    """Without `results`, none has been settled since this was last asked."""
    if due(game):
        jobs.schedule(campaign, "advance")
    job = {"kind": "close-round", "payload": {"round": game.turn}}
    if (
        results
        and open_play.has_a_result(game)
        and not campaign.jobs.filter(**job, status=Job.Status.WAITING).exists()
    ):
        campaign.jobs.create(**job, due=timezone.now() + timedelta(hours=open_play.HOURS_A_ROUND))


@jobs.handler("close-round", "Closing the round")
def close_round(job: Job) -> None:
    with suppress(Refused):  # it has closed already, or the campaign is over
        play(job.its_campaign, open_play.CloseRound(**job.payload), APP, f"job-{job.pk}")
