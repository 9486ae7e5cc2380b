"""Drugs and addiction, and the other habits that send a fighter to town after a battle."""

from collections.abc import Iterator

from rules.core.charts import threshold_stakes
from rules.core.dice import D6
from rules.core.errors import Refused
from rules.core.offers import Offer, Option, refusal
from rules.core.prompts import ChoosePrompt, Prompt, Reply, RollPrompt
from rules.core.records import Item, gang_scope
from rules.core.values import replace
from rules.engine.inputs import Command, Step, Steps
from rules.games.wasteland.game import FighterStep, Game
from rules.games.wasteland.post_game import wounds
from rules.games.wasteland.records import Fighter, Visit
from rules.games.wasteland.roster import statuses
from rules.games.wasteland.roster.presence import is_present, living, present
from rules.games.wasteland.trade import events, shopping, visits
from rules.games.wasteland.trade.visits import VisitStep
from rules.games.wasteland.turn import timing
from rules.kit import gear, roster

ADDICTED, WITHDRAWAL, INFATUATED = "addicted-", "withdrawal", "infatuated"
DRY_BATTLES = 2


def drugs(fighter: Fighter) -> list[str]:
    """Those that it is addicted to."""
    return sorted(
        each.id.removeprefix(ADDICTED) for each in fighter.modifiers if each.id.startswith(ADDICTED)
    )


def cravings(fighter: Fighter) -> list[str]:
    overdue = [drug for drug, battles in fighter.dry_battles.items() if battles >= DRY_BATTLES]
    return sorted(drug for drug in overdue if fighter.has(ADDICTED + drug)) if overdue else []


def cure(game: Game, fighter: Fighter) -> Fighter:
    fighter = statuses.end(game, fighter, WITHDRAWAL, *(ADDICTED + drug for drug in drugs(fighter)))
    return game.put(replace(fighter, dry_battles={}))


def _dose(game: Game, fighter: Fighter, drug: str) -> Item | None:
    return next(
        (item for item in gear.carried(game, fighter) + gear.stored(game, fighter.seat) if item.gear == drug),
        None,
    )


def _satisfy(game: Game, fighter: Fighter, drug: str) -> Fighter:
    fighter = game.put(replace(fighter, dry_battles={**fighter.dry_battles, drug: 0}))
    return fighter if cravings(fighter) else statuses.end(game, fighter, WITHDRAWAL)


def _take_doses(game: Game, fighter: Fighter) -> Fighter:
    for drug in cravings(fighter):
        if item := _dose(game, fighter, drug):
            gear.use_up(game, item)
            game.say(f"{fighter.name} takes a dose of {item.name}.", fighter.seat)
            fighter = _satisfy(game, fighter, drug)
    return fighter


class RollAddiction(FighterStep, frozen=True):
    """One for each dose that was used in a battle."""

    drug: str

    def ask(self, game: Game) -> Prompt | None:
        if self.drug in drugs(fighter := self.subject(game)):
            return None
        return RollPrompt(
            seat=self.seat,
            title=f"{fighter.name} took {game.book.gear[self.drug].name}",
            ruling="addiction",
            dice=D6,
            stakes=threshold_stakes(D6, game.number("addiction-threshold"), "Addicted", "No harm done"),
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        fighter = self.subject(game)
        if reply.number >= game.number("addiction-threshold"):
            statuses.give(game, fighter, ADDICTED + self.drug, "a dose in battle")
        elif reply.number:
            game.say(f"{fighter.name} can take it or leave it.", self.seat)
        return None


class KeepHabits(Step, frozen=True):
    """After each battle. `doses` are the drugs that were used in it, by fighter."""

    seat: int
    doses: dict[str, tuple[str, ...]] = {}

    def resolve(self, game: Game, reply: Reply) -> Steps:
        steps: list[Step] = []
        for fighter in present(game, self.seat):
            used = self.doses.get(str(fighter.key), ())
            dry = {
                drug: 0 if drug in used else fighter.dry_battles.get(drug, 0) + 1 for drug in drugs(fighter)
            }
            if dry or fighter.dry_battles:
                fighter = _take_doses(game, game.put(replace(fighter, dry_battles=dry)))
            if cravings(fighter) or fighter.has(statuses.PAINKILLERS) or fighter.has(INFATUATED):
                steps += [FollowHabit(self.seat, fighter.key), GoWithout(self.seat, fighter.key)]
        # Withdrawal ends with each battle, and a spell in jail is no cure.
        away = (fighter for fighter in living(game, self.seat) if not is_present(game, fighter))
        for fighter in filter(cravings, away):
            statuses.give(game, fighter, WITHDRAWAL, "addiction")
        return steps


class FollowHabit(FighterStep, frozen=True):
    """Guarding the Stronghold comes first, then drugs, then love."""

    def sites(self, game: Game) -> list[str]:
        fighter = self.subject(game)
        busy = any(visit.fighter == self.fighter for visit in game.of(Visit, self.seat))
        if busy or refusal(visits.require_guard, game, self.seat, {self.fighter}):
            return []
        for needs, sites in (
            (bool(cravings(fighter)), [visits.BLACK_MARKET]),
            (fighter.has(statuses.PAINKILLERS), [visits.LAB, visits.BLACK_MARKET]),
            (fighter.has(INFATUATED), [visits.HAPPY_PLACE]),
        ):
            if needs and (
                open_to := [
                    site for site in sites if not refusal(visits.require_welcome, game, fighter, site)
                ]
            ):
                return open_to
        return []

    def ask(self, game: Game) -> Prompt | None:
        fighter = self.subject(game)
        options = tuple(
            Option(
                site,
                game.book.shops[site].name,
                events.odds_of_trouble(events.needed(game, fighter, site)),
            )
            for site in self.sites(game)
        )
        if not options[1:]:
            return None
        title = f"Where does {fighter.name} go for painkillers?"
        return ChoosePrompt(
            seat=self.seat, title=title, ruling="painkillers", options=options, default=options[0].value
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        if not (sites := self.sites(game)):
            return None
        fighter, site = self.subject(game), reply.text or sites[0]
        visit = visits.go_to_town(game, fighter, site, forced=True)
        game.say(f"{fighter.name} cannot keep away from {visit.name}.", self.seat, tone="bad")
        if site == visits.HAPPY_PLACE:
            statuses.end(game, fighter, INFATUATED)
            return events.arrive(game, visit)
        return [*events.arrive(game, visit), FeedHabit(self.seat, self.fighter, visit.key)]


class FeedHabit(VisitStep, frozen=True):
    def act(self, game: Game, reply: Reply) -> Steps:
        fighter, visit = self.subject(game), self.outing(game)
        if not visits.is_open(game, visit):
            return None
        for drug in cravings(fighter):
            buy, visit = shopping.Buy(self.visit, {drug: 1}), self.outing(game)
            if visits.is_open(game, visit) and not refusal(buy.check_forced, game, visit):
                buy.apply_at(game, visit)
        _take_doses(game, fighter)
        hooked = fighter.has(statuses.PAINKILLERS)
        return [events.RollEvent(self.seat, self.fighter, self.visit, "painkillers")] if hooked else None


class GoWithout(FighterStep, frozen=True):
    def resolve(self, game: Game, reply: Reply) -> Steps:
        if cravings(fighter := self.subject(game)):
            statuses.give(game, fighter, WITHDRAWAL, "addiction")
        return None


class TakeDose(Command, frozen=True):
    label = "Take a dose, to end the withdrawal"
    place = "fighter"

    fighter: int

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_calm(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for fighter in filter(cravings, present(game, seat)):
            yield cls.offer(
                fixed={"fighter": fighter.key}, refusal=refusal(cls(fighter.key).check, game, seat)
            )

    def check(self, game: Game, seat: int) -> None:
        fighter = roster.find_active(game, seat, self.fighter, Fighter)
        if not any(_dose(game, fighter, drug) for drug in cravings(fighter)):
            raise Refused(
                f"Neither {fighter.name} nor the stores hold a drug that it craves.", field="fighter"
            )

    def apply(self, game: Game, seat: int) -> None:
        _take_doses(game, roster.find(game, seat, self.fighter, Fighter))


class GoColdTurkey(Command, frozen=True):
    label = "Go cold turkey"
    place = "fighter"

    fighter: int

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_build_step(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for fighter in filter(drugs, present(game, seat)):
            yield cls.offer(
                detail="It ends the addiction, at the price of a roll on the heavy wound chart.",
                warning=f"{fighter.name} could die of it. Go ahead?",
                fixed={"fighter": fighter.key},
            )

    def check(self, game: Game, seat: int) -> None:
        if not drugs(fighter := roster.find_active(game, seat, self.fighter, Fighter)):
            raise Refused(f"{fighter.name} is not addicted to a drug.", field="fighter")

    def apply(self, game: Game, seat: int) -> None:
        fighter = cure(game, roster.find(game, seat, self.fighter, Fighter))
        game.say(f"{fighter.name} goes cold turkey.", seat)
        game.enqueue(gang_scope(seat), wounds.RollWound(seat, fighter.key, "wounds-heavy"))
