"""Prisoners: capture, the exchange, ransom, and what the captor does in the end."""

from collections.abc import Iterator

from rules.core.errors import Refused
from rules.core.offers import Offer, Option, refusal
from rules.core.prompts import ChoosePrompt, EnterPrompt, Prompt, Reply
from rules.core.records import gang_scope
from rules.core.values import replace
from rules.engine.inputs import Command, Step, Steps
from rules.games.wasteland.game import FighterStep, Game
from rules.games.wasteland.post_game import deaths
from rules.games.wasteland.records import Battle, Fighter
from rules.games.wasteland.roster.presence import living
from rules.games.wasteland.strongholds import slaves
from rules.games.wasteland.turn import timing
from rules.kit import battles, debrief, departures, gear, money

TAKEN = "{captor} takes {fighter} prisoner, and keeps the gear."


def held_by(game: Game, captor: int) -> list[Fighter]:
    captured = game.gang(captor).captured
    game.fetch(Fighter, [captor, *(ref.seat for ref in captured)])
    fighters = (game.peek(Fighter, ref.key, ref.seat) for ref in captured)
    return [fighter for fighter in fighters if fighter and fighter.held_by == captor]


def _lock_up(game: Game, fighter: Fighter, captor: int) -> None:
    held = tuple(other.ref for other in held_by(game, captor))
    game.change_gang(captor, captured=(*held, fighter.ref))
    game.put(replace(fighter, status="captive", held_by=captor))


def take(game: Game, fighter: Fighter, captor: int) -> None:
    """The captor keeps the prisoner's gear, whatever becomes of the prisoner."""
    for item in gear.carried(game, fighter):
        if not item.fixed:
            gear.hand_over(game, item, captor)
            departures.note_gear(game, fighter, item, taken_by=captor)
    fighter = departures.note(game, fighter, searched=True)
    _lock_up(game, replace(fighter, captured_turn=game.turn, tortured=False), captor)
    game.say(TAKEN.format(captor=game.name(captor), fighter=fighter.name), fighter.seat, tone="bad")


def capture(game: Game, fighter: Fighter, battle: Battle | None) -> None:
    captor = battle and battle.opponent(fighter.seat)
    if not battle or not captor or game.gang(captor).status != "active":
        game.say(f"There is nobody to hold {fighter.name}, who gets home.", fighter.seat)
        return
    take(game, fighter, captor)
    exchange(game, game.put(replace(battle, prisoners_taken=True)))


def release(game: Game, fighter: Fighter, how: str) -> None:
    departures.come_home(game, fighter)
    game.say(f"{fighter.name} {how}, and rejoins {game.name(fighter.seat)}.", fighter.seat, tone="good")


def hand_over_cells(game: Game, loser: int, captor: int) -> None:
    """Prisoners go with a fallen Stronghold."""
    for fighter in held_by(game, loser):
        if fighter.seat == captor:
            release(game, fighter, "is found in the cells")
        else:
            _lock_up(game, fighter, captor)
            game.say(f"{fighter.name} is now a prisoner of {game.name(captor)}.", fighter.seat)


def pair_off(ours: list[Fighter], theirs: list[Fighter]) -> list[tuple[Fighter, Fighter]]:
    """One for one. The longer list gives up those closest in cost, and of two as close the dearer."""
    fewer, more = sorted((ours, list(theirs)), key=len)
    more, pairs = list(more), []
    for fighter in sorted(fewer, key=lambda fighter: -fighter.cost):
        match = min(more, key=lambda other: (abs(other.cost - fighter.cost), -other.cost))
        more.remove(match)
        pairs.append((fighter, match))
    return pairs


def _lost_to(game: Game, seat: int, captor: int) -> list[Fighter]:
    return [fighter for fighter in living(game, seat) if fighter.held_by == captor]


def exchange(game: Game, battle: Battle) -> None:
    """Due once both sides have rolled for their wounded, and again if a roll that was put off takes one."""
    if len(battle.wounds_rolled) < len(battle.sides) or not battle.prisoners_taken:
        return
    attacker, defender = battle.attacker, battle.defender
    for one, other in pair_off(_lost_to(game, attacker, defender), _lost_to(game, defender, attacker)):
        for freed, price in ((one, other), (other, one)):
            with debrief.following(game, freed):
                release(game, freed, f"is exchanged for {price.name}")
    for fighter in _lost_to(game, attacker, defender) + _lost_to(game, defender, attacker):
        if not overdue(game, fighter):
            ask_captor(game, fighter)


def _scope(fighter: Fighter) -> str:
    return f"prisoner:{fighter.ref}"


def ask_captor(game: Game, fighter: Fighter) -> None:
    if not game.busy(_scope(fighter)):
        game.enqueue(_scope(fighter), DecideFate(fighter.seat, fighter.key))


def overdue(game: Game, fighter: Fighter) -> bool:
    """Its gang has had a turn in which to pay or to try a rescue."""
    return game.turn > fighter.captured_turn


def rescue_pending(game: Game, fighter: Fighter) -> bool:
    pending = battles.unsettled(game, fighter.held_by or 0)
    return any(
        isinstance(each, Battle) and (each.attacker, each.prisoner) == (fighter.seat, fighter.key)
        for each in pending
    )


def review_overdue(game: Game, captor: int) -> None:
    for fighter in held_by(game, captor):
        if overdue(game, fighter) and not rescue_pending(game, fighter):
            ask_captor(game, fighter)


class LeftBehind(FighterStep, frozen=True):
    battle: int

    def resolve(self, game: Game, reply: Reply) -> Steps:
        capture(game, self.subject(game), battles.find(game, self.battle, Battle))
        return None


class WoundsRolled(Step, frozen=True):
    """The second side to get here brings about the exchange."""

    seat: int
    battle: int

    def resolve(self, game: Game, reply: Reply) -> Steps:
        battle = battles.find(game, self.battle, Battle)
        battle = game.put(replace(battle, wounds_rolled=(*battle.wounds_rolled, self.seat)))
        exchange(game, battle)
        return None


class AwaitExchange(Step, frozen=True):
    """Only a gang that has lost a prisoner needs to wait for the other's wound rolls."""

    seat: int
    battle: int

    def waits_for(self, game: Game) -> str:
        battle = battles.find(game, self.battle, Battle)
        opponent = battle.opponent(self.seat)
        if opponent in battle.wounds_rolled or not _lost_to(game, self.seat, opponent):
            return ""
        if not game.busy(gang_scope(opponent)):  # it dropped out, and its rolls went with it
            return ""
        return f"Prisoners are exchanged once {game.name(opponent)} has rolled for its wounded."

    def resolve(self, game: Game, reply: Reply) -> Steps:
        return None


class PrisonerStep(FighterStep, frozen=True):
    def moot(self, game: Game) -> bool:
        return self.subject(game).status != "captive"

    def captor(self, game: Game) -> int:
        captor = self.subject(game).held_by
        assert captor
        return captor

    def resolve(self, game: Game, reply: Reply) -> Steps:
        with debrief.following(game, self.subject(game)):
            return self.deal(game, reply)

    def deal(self, game: Game, reply: Reply) -> Steps:
        raise NotImplementedError


class DecideFate(PrisonerStep, frozen=True):
    ransom_refused: bool = False

    def ask(self, game: Game) -> Prompt:
        fighter = self.subject(game)
        final = overdue(game, fighter) and not rescue_pending(game, fighter)
        too_soon = "" if final else "Its gang has until next turn to pay or to try a rescue."
        options = [
            Option(
                "ransom",
                "Demand a ransom",
                refusal="They have refused to pay." if self.ransom_refused else "",
            ),
            Option("release", "Set free"),
            Option("execute", "Execute", refusal=too_soon),
        ]
        if slaves.pens(game, self.captor(game)):
            sale = f"To work, or to sell at the Black Market for {slaves.CAPTIVE_PRICE}."
            options.append(Option("enslave", "Put in the Slave Pen", sale, refusal=too_soon))
        return ChoosePrompt(
            seat=self.captor(game),
            title=f"What becomes of {fighter.name}?",
            detail=f"{fighter.title} of {game.name(self.seat)}, worth {money.show(game, fighter.cost)}.",
            ruling="ransom",
            options=tuple(
                options if final else [Option("keep", "Keep in the cell until next turn"), *options]
            ),
            default="release" if final else "keep",
        )

    def deal(self, game: Game, reply: Reply) -> Steps:
        fighter, captor = self.subject(game), game.name(self.captor(game))
        match reply.text:
            case "ransom":
                return [NameRansom(self.seat, self.fighter)]
            case "release":
                release(game, fighter, f"is set free by {captor}")
            case "execute":
                deaths.lose(game, fighter, "dead", f"executed by {captor}")
            case "enslave":
                slaves.enslave(game, fighter, self.captor(game))
            case _:
                game.say(f"{captor} keeps {fighter.name} in the cell.", self.captor(game))
        return None


class NameRansom(PrisonerStep, frozen=True):
    def ask(self, game: Game) -> Prompt:
        fighter = self.subject(game)
        return EnterPrompt(
            seat=self.captor(game),
            title=f"Name the ransom for {fighter.name}",
            detail=f"Hiring a new {fighter.title} would cost them {money.show(game, fighter.cost)}.",
            ruling="ransom",
            default=fighter.cost // 2,
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        captor = self.captor(game)
        game.say(
            f"{game.name(captor)} asks {money.show(game, reply.number)} for {self.subject(game).name}.",
            captor,
        )
        return [AnswerRansom(self.seat, self.fighter, reply.number)]


class AnswerRansom(PrisonerStep, frozen=True):
    amount: int

    def ask(self, game: Game) -> Prompt:
        fighter, price = self.subject(game), money.show(game, self.amount)
        too_dear = refusal(money.afford, game, self.seat, self.amount, "The ransom")
        return ChoosePrompt(
            seat=self.seat,
            title=f"Pay {price} for {fighter.name}?",
            detail=f"{game.name(self.captor(game))} keeps the gear either way.",
            ruling="ransom",
            options=(
                Option("pay", "Pay the ransom", price=price, refusal=too_dear),
                Option("refuse", "Refuse"),
            ),
            default="refuse",
        )

    def deal(self, game: Game, reply: Reply) -> Steps:
        fighter, captor = self.subject(game), self.captor(game)
        if reply.text == "refuse":
            game.say(f"{game.name(self.seat)} refuses to pay for {fighter.name}.", self.seat)
            return (
                [DecideFate(self.seat, self.fighter, ransom_refused=True)] if overdue(game, fighter) else None
            )
        money.pay(game, self.seat, self.amount, f"{game.name(self.seat)} pays the ransom for {fighter.name}.")
        money.earn(game, captor, self.amount, f"{game.name(captor)} takes the ransom for {fighter.name}.")
        release(game, fighter, "is ransomed")
        return None


class DealWithPrisoner(Command, frozen=True):
    """Asks the captor again, as when the two sides have agreed on another sum."""

    label = "Deal with a prisoner"
    place = "build"

    prisoner: str

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_build_step(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for fighter in held_by(game, seat):
            if not game.busy(_scope(fighter)):
                detail = f"Your prisoner, a {fighter.title} of {game.name(fighter.seat)}."
                yield cls.offer(
                    label=f"Deal with {fighter.name}", detail=detail, fixed={"prisoner": str(fighter.ref)}
                )

    def apply(self, game: Game, seat: int) -> None:
        fighter = next((held for held in held_by(game, seat) if str(held.ref) == self.prisoner), None)
        if fighter is None or game.busy(_scope(fighter)):
            raise Refused(
                "That is not a prisoner of yours that is waiting to be dealt with.", field="prisoner"
            )
        game.say(f"{game.name(seat)} has {fighter.name} brought up from the cell.", seat)
        ask_captor(game, fighter)
