"""Leanore's Lab: healing in place of a wound roll, and treating gangrene and addiction."""

from collections.abc import Iterator

from rules.core.errors import Refused
from rules.core.offers import Offer, refusal
from rules.core.prompts import Reply
from rules.core.records import Queue, gang_scope
from rules.core.values import replace
from rules.engine.inputs import Command, Step, Steps
from rules.games.wasteland import treasury
from rules.games.wasteland.game import FighterStep, Game
from rules.games.wasteland.post_game import prisoners, wounds
from rules.games.wasteland.records import Fighter, Visit
from rules.games.wasteland.roster import statuses
from rules.games.wasteland.trade import addiction, events, visits
from rules.games.wasteland.trade.visits import VisitCommand, VisitStep
from rules.kit import money, roster
from rules.kit.debrief import Summarise

HEALING, REHAB = 500, 100


def _steps(game: Game, seat: int) -> tuple[Step, ...]:
    queue = game.get(Queue, gang_scope(seat))
    return queue.steps if queue else ()


class SendToLab(Command, frozen=True):
    """Offered while a wound roll is still to come, so that nobody is asked who does not want it."""

    label = "Send to Leanore's Lab"
    place = "town-casualty"

    fighter: int

    @staticmethod
    def casualties(game: Game, seat: int) -> dict[int, wounds.RollWound]:
        steps = _steps(game, seat)
        rolls = [step for step in steps if isinstance(step, wounds.RollWound) and step.treatable]
        if not rolls:
            return {}
        lost = {step.fighter for step in steps if isinstance(step, prisoners.LeftBehind)}
        return {roll.fighter: roll for roll in rolls if roll.fighter not in lost and not roll.moot(game)}

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for key, roll in cls.casualties(game, seat).items():
            if not refusal(cls(key).check, game, seat):
                yield cls.offer(
                    label=f"Send {roll.subject(game).name} to Leanore's Lab",
                    detail="In place of the wound roll. It is paid for, and risks an event, after income.",
                    price=money.show(game, HEALING),
                    fixed={"fighter": key},
                )

    def check(self, game: Game, seat: int) -> None:
        if self.fighter not in self.casualties(game, seat):
            raise Refused("The lab takes only a casualty whose wound roll is still to come.", field="fighter")
        patients = {step.fighter for step in _steps(game, seat) if isinstance(step, Admit)} | {self.fighter}
        visits.require_welcome(game, roster.find(game, seat, self.fighter, Fighter), visits.LAB)
        treasury.afford(game, seat, HEALING * len(patients), "Healing")
        visits.require_guard(game, seat, patients)

    def apply(self, game: Game, seat: int) -> None:
        roll, queue = self.casualties(game, seat)[self.fighter], game.get(Queue, gang_scope(seat))
        assert queue
        steps = [step for step in queue.steps if step != roll]
        errands = (
            index for index, step in enumerate(steps) if isinstance(step, addiction.KeepHabits | Summarise)
        )
        steps.insert(next(errands, len(steps)), Admit(seat, self.fighter, roll.chart, roll.battle))
        game.put(replace(queue, steps=tuple(steps)))
        game.say(f"{roll.subject(game).name} is set aside for Leanore's Lab.", seat)


class Admit(FighterStep, frozen=True):
    chart: str
    battle: int

    def resolve(self, game: Game, reply: Reply) -> Steps:
        if not self.battle:
            wounds.spoil_clothes(game, self.subject(game))
        visit = visits.go_to_town(game, self.subject(game), visits.LAB, patient=True, forced=True)
        return [
            *events.arrive(game, visit),
            Heal(self.seat, self.fighter, visit.key, self.chart, self.battle),
        ]


class Heal(VisitStep, frozen=True):
    chart: str
    battle: int

    def act(self, game: Game, reply: Reply) -> Steps:
        name = self.subject(game).name
        if visits.is_open(game, self.outing(game)) and money.balance(game, self.seat) >= HEALING:
            money.pay(game, self.seat, HEALING, f"{name} is healed.")
            return None
        game.say(f"{name} goes untreated, and has to roll for the wound.", self.seat, tone="bad")
        return [
            visits.WoundInTown(
                self.seat, self.fighter, self.chart, self.battle, bloodied=True, visit=self.visit
            )
        ]


class CureGangrene(VisitCommand, frozen=True):
    label = "Have the gangrene cured"
    sites = (visits.LAB,)

    @classmethod
    def offers_at(cls, game: Game, visit: Visit) -> Iterator[Offer]:
        if visits.visitor(game, visit).has(wounds.GANGRENE):
            yield cls.offer(
                price=money.show(game, HEALING), refusal=refusal(cls(visit.key).check_at, game, visit)
            )

    def check_at(self, game: Game, visit: Visit) -> None:
        if not (fighter := visits.visitor(game, visit)).has(wounds.GANGRENE):
            raise Refused(f"{fighter.name} does not have gangrene.")
        treasury.afford(game, visit.seat, HEALING, "The cure")

    def apply_at(self, game: Game, visit: Visit) -> None:
        fighter = wounds.cure_gangrene(game, visits.visitor(game, visit))
        money.pay(game, visit.seat, HEALING, f"Leanore cures {fighter.name}'s gangrene.")


class TreatAddiction(VisitCommand, frozen=True):
    label = "Check in for treatment"
    sites = (visits.LAB,)

    @staticmethod
    def hooked(fighter: Fighter) -> bool:
        return bool(addiction.drugs(fighter)) or fighter.has(statuses.PAINKILLERS)

    @classmethod
    def offers_at(cls, game: Game, visit: Visit) -> Iterator[Offer]:
        if cls.hooked(visits.visitor(game, visit)):
            yield cls.offer(
                detail="It ends every addiction, and this visit. The fighter misses next turn.",
                price=money.show(game, REHAB),
                refusal=refusal(cls(visit.key).check_at, game, visit),
            )

    def check_at(self, game: Game, visit: Visit) -> None:
        if not self.hooked(fighter := visits.visitor(game, visit)):
            raise Refused(f"{fighter.name} is not addicted to anything.")
        treasury.afford(game, visit.seat, REHAB, "Treatment")

    def apply_at(self, game: Game, visit: Visit) -> None:
        fighter = statuses.end(game, addiction.cure(game, visits.visitor(game, visit)), statuses.PAINKILLERS)
        money.pay(game, visit.seat, REHAB, f"{fighter.name} checks in to get clean.")
        statuses.give(game, fighter, "in-treatment", visit.name, turns=1)
