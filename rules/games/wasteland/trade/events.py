"""Arriving at a site: the roll for trouble, the event chart, and each row's effects."""

from typing import assert_never

from rules.core import words
from rules.core.charts import threshold_stakes
from rules.core.dice import D6, parse
from rules.core.offers import Option, refusal
from rules.core.prompts import ChoosePrompt, Prompt, Reply, RollPrompt, stakes
from rules.core.values import replace
from rules.engine.inputs import Step, Steps
from rules.games.wasteland.book import trade_schema
from rules.games.wasteland.book.schema import RollAgain
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import leads
from rules.games.wasteland.records import Fighter, Visit
from rules.games.wasteland.roster import equipment, recruiting, statuses
from rules.games.wasteland.trade import armory, bazaar, duels, visits
from rules.games.wasteland.trade.visits import VisitStep
from rules.kit import gear, money
from rules.kit.steps import roll_on

PROTECTION = 2
FORTUNE = "fortune-told"


def needed(game: Game, fighter: Fighter, site: str) -> int:
    """The lowest d6 that brings this fighter an event there: 1 if it is certain, and over 6 if impossible."""
    threshold, gang = game.book.shops[site].threshold, game.gang(fighter.seat)
    if threshold is None:
        return 1
    if site == visits.BLACK_MARKET and fighter.has(statuses.BOUNTY):
        return 7
    protected = site == visits.BLACK_MARKET and bool(gang.protection) and gang.defaulted_turn != game.turn
    well_dressed = any(item.gear == "fine-clothes" for item in gear.carried(game, fighter))
    return threshold + PROTECTION * protected + well_dressed - fighter.has(statuses.BOUNTY)


def odds_of_trouble(lowest: int) -> str:
    faces = min(7 - lowest, 6)
    return (
        "No events"
        if faces <= 0
        else "Always an event"
        if faces == 6
        else f"{faces / 6:.0%} chance of an event"
    )


def arrive(game: Game, visit: Visit) -> list[Step]:
    where = visit.seat, visit.fighter, visit.key
    hunted = visit.site in (visits.GRUB_PUB, visits.HAPPY_PLACE) and visits.visitor(game, visit).has(
        statuses.BOUNTY
    )
    return [duels.WatchForHunter(*where), RollForTrouble(*where)] if hunted else [RollForTrouble(*where)]


class RollForTrouble(visits.Arrival, frozen=True):
    def ask(self, game: Game) -> Prompt | None:
        fighter, visit = self.subject(game), self.outing(game)
        if not 1 < (lowest := needed(game, fighter, visit.site)) <= 6:
            return None
        return RollPrompt(
            seat=self.seat,
            title=f"{fighter.name} at {visit.name}",
            ruling="event-rolls",
            dice=D6,
            stakes=threshold_stakes(D6, lowest, "An event", "All quiet"),
        )

    def act(self, game: Game, reply: Reply) -> Steps:
        fighter, visit = self.subject(game), self.outing(game)
        if (reply.number or 1) < needed(game, fighter, visit.site):
            game.say(f"All is quiet for {fighter.name} at {visit.name}.", self.seat)
            return None
        if fighter.has(FORTUNE):
            statuses.end(game, fighter, FORTUNE)
            game.say(f"As was foretold, {fighter.name} steps round an event at {visit.name}.", self.seat)
            return None
        game.say(f"Something happens to {fighter.name} at {visit.name}.", self.seat)
        visits.mark(game, self.seat, self.visit, "event")
        return [RollEvent(self.seat, self.fighter, self.visit, f"events-{visit.site}")]


class RollEvent(VisitStep, frozen=True):
    chart: str

    def ask(self, game: Game) -> Prompt:
        chart = game.book.event_charts[self.chart]
        prompt = roll_on(chart, self.seat, self.subject(game).name)
        if self.chart == f"events-{visits.ARMORY}" and game.setting("armory-d6"):
            sixth = D6.chance(lambda face: face == 1)
            faces = ((str(face), chart.row(face).name, sixth) for face in range(1, 7))
            return replace(prompt, dice=D6, stakes=stakes(faces))
        return prompt

    def act(self, game: Game, reply: Reply) -> Steps:
        fighter, row = self.subject(game), game.look_up(game.book.event_charts[self.chart], reply.number)
        if row.patients and not self.outing(game).patient:
            game.say(f"{row.name}, but for somebody else: {fighter.name} is no patient.", self.seat)
            return None
        fee = -(-row.fee // 2) if fighter.has("regular") else row.fee
        if fee > money.balance(game, self.seat):
            game.say(f"{fighter.name} cannot pay the {fee}, and the trip is wasted.", self.seat, tone="bad")
            visits.change(game, self.seat, self.visit, over=True)
            return None
        money.pay(game, self.seat, fee, f"{fighter.name}: {row.name}. {row.text}".strip())
        return [Befall(self.seat, self.fighter, self.visit, effect, row.name) for effect in row.effects]


class Befall(VisitStep, frozen=True):
    effect: trade_schema.EventEffect
    source: str

    def ask(self, game: Game) -> Prompt | None:
        name = self.subject(game).name
        match self.effect:
            case trade_schema.Sale(what, price):
                return self.pay_or_not(game, f"Does {name} buy {what}?", price, "Buy", "Walk away", "no")
            case trade_schema.Bail(price, turns):
                sentence = f"Leave in jail for {words.count(turns, 'turn')}"
                return self.pay_or_not(game, f"Bail {name} out?", price, "Pay the bail", sentence, "pay")
        return None

    def pay_or_not(self, game: Game, title: str, price: int, yes: str, no: str, default: str) -> Prompt:
        too_dear = refusal(money.afford, game, self.seat, price, "That")
        options = (Option("pay", yes, price=money.show(game, price), refusal=too_dear), Option("no", no))
        return ChoosePrompt(
            seat=self.seat, title=title, options=options, default="no" if too_dear else default
        )

    def act(self, game: Game, reply: Reply) -> Steps:
        fighter, seat, where = self.subject(game), self.seat, (self.seat, self.fighter, self.visit)
        match effect := self.effect:
            case trade_schema.Lose():
                money.lose(game, seat, effect.amount, f"{fighter.name} is out of pocket.")
            case trade_schema.Gain():
                money.earn(game, seat, effect.amount, f"{fighter.name} is paid.")
            case RollAgain():
                return [RollEvent(*where, effect.chart)]
            case trade_schema.GainStatus():
                turns = game.roll(parse(effect.turns)) if isinstance(effect.turns, str) else effect.turns
                statuses.give(game, fighter, effect.status, self.source, turns)
            case trade_schema.Cure():
                statuses.end(game, fighter, effect.status)
            case trade_schema.Wound():
                return [
                    visits.WoundInTown(
                        seat, self.fighter, effect.chart, visit=self.visit, spared=effect.spared
                    )
                ]
            case trade_schema.GoHome():
                visits.change(game, seat, self.visit, over=True)
            case trade_schema.GainTerms():
                visits.change(game, seat, self.visit, terms=(*self.outing(game).terms, effect.terms))
            case trade_schema.GainGear():
                equipment.stock(game, seat, effect.gear)
            case trade_schema.GainCache():
                game.change_gang(seat, caches=(*game.gang(seat).caches, effect.cache))
                game.say(f"{game.name(seat)} will look for it in its next battle.", seat, tone="good")
            case trade_schema.GainLead():
                leads.hear(game, seat, effect.lead, self.source)
            case trade_schema.Sale() if reply.text == "pay":
                money.pay(game, seat, effect.price, f"{fighter.name} buys {effect.what}.")
                return [replace(self, effect=effect.then)]
            case trade_schema.Sale():
                game.say(f"{fighter.name} does without {effect.what}.", seat)
            case trade_schema.Bail() if reply.text == "pay":
                money.pay(game, seat, effect.price, f"{fighter.name} is bailed out.")
            case trade_schema.Bail():
                statuses.give(game, fighter, statuses.JAILED, self.source, effect.turns)
            case trade_schema.OddRow():
                return [ODD_ROWS[effect.name](*where)]
            case _:
                assert_never(effect)
        return None


class AcceptProtection(VisitStep, frozen=True):
    def act(self, game: Game, reply: Reply) -> Steps:
        game.change_gang(self.seat, protection=game.gang(self.seat).protection or "paying")
        return None


class WelcomeFollower(VisitStep, frozen=True):
    def ask(self, game: Game) -> Prompt:
        too_many = refusal(equipment.require_room, game, self.seat, game.book.follower.cost)
        return ChoosePrompt(
            seat=self.seat,
            title="Let the barfly join?",
            detail="He costs nothing, and owns nothing.",
            options=(Option("yes", "Take him on", refusal=too_many), Option("no", "Send him away")),
            default="no" if too_many else "yes",
        )

    def act(self, game: Game, reply: Reply) -> Steps:
        if reply.text == "no":
            game.say("The barfly goes back to his stool.", self.seat)
            return None
        follower = recruiting.enlist(game, self.seat, game.book.follower)
        game.say(f"{follower.name}, a barfly, joins {game.name(self.seat)}.", self.seat, tone="good")
        return None


ODD_ROWS: dict[str, type[VisitStep]] = {
    "jumped": armory.Jumped,
    "challenged": armory.Challenged,
    "protection": AcceptProtection,
    "shell-game": bazaar.ShellGame,
    "follower": WelcomeFollower,
}
