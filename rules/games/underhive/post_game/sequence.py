"""What follows a fight: its casualties and loot at once, then each gang's steps in the book's order."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from rules.core import words
from rules.core.prompts import EnterPrompt, Prompt, Reply
from rules.core.records import gang_scope
from rules.core.values import replace
from rules.engine.inputs import Step, Steps
from rules.games.underhive.battle import casualties
from rules.games.underhive.book.currencies import EXPERIENCE, FAME, ONE, UPRISING
from rules.games.underhive.book.schema import EquipmentCard
from rules.games.underhive.game import Game
from rules.games.underhive.post_game import captives
from rules.games.underhive.post_game.promotion import Promotion, Recruitment, ReplaceLeader
from rules.games.underhive.post_game.upkeep import BurnFuel, PayUpkeep
from rules.games.underhive.post_game.wounds import RollWounded
from rules.games.underhive.records import FREE_TERRITORY, Battle, Block, Conduct, Fighter, Report, Showing
from rules.games.underhive.roster import arms
from rules.games.underhive.roster.hired_guns import KeepHiredGun
from rules.games.underhive.roster.holdings import carried, fame_value, hirelings, items, playing, type_of
from rules.games.underhive.roster.skills import BuyRespect, BuySkills
from rules.games.underhive.turn import territories, timing
from rules.games.uprising import rewards
from rules.games.uprising.book import arc_of
from rules.kit import battles, departures, gear, money, roster
from rules.kit.debrief import Summarise

Force = list[tuple[Fighter, Showing]]

CARRIED_OFF = "{captor} carries off {fighter}."


class Underdogs(NamedTuple):
    fame: list[int]
    experience: list[int]


def underdogs(game: Game, fight: Battle) -> Underdogs:
    everyone = game.setting("campaign-underdogs")
    seats = [gang.seat for gang in playing(game)] if everyone else list(fight.seats)
    if len(seats) < 2:
        return Underdogs([], [])
    smallest = _least({seat: fame_value(game, seat) for seat in seats})
    greenest = _least({seat: len(game.gang(seat).skills) for seat in seats})
    return Underdogs(
        smallest if len(smallest) == 1 else [],
        [seat for seat in greenest if len(greenest) == 1 or type_of(game, seat).outsider],
    )


def _least(figures: dict[int, int]) -> list[int]:
    return [seat for seat, figure in figures.items() if figure == min(figures.values())]


def begin(game: Game, fight: Battle) -> None:
    if fight.status != "settled":
        return
    summaries = {seat: Summarise.from_now(game, seat, fight.key) for seat in fight.seats}
    steps = {seat: list(_spoils(game, fight, seat)) for seat in fight.seats}
    if fight.report and not fight.forfeited:
        forces = {seat: casualties.fielded(game, fight.report, seat) for seat in fight.seats}
        _take_stock(game, fight, fight.report, forces)
        behind = underdogs(game, fight)
        for seat in fight.seats:
            steps[seat] += _steps(game, fight, fight.report, forces, seat, behind)
        if game.setting("collect-per-fight"):
            for bystander in (gang.seat for gang in playing(game) if gang.seat not in fight.seats):
                territories.collect(game, bystander)
        if fight.scenario in arc_of(game).games:
            played = max(game.state.uprising_games, list(arc_of(game).games).index(fight.scenario) + 1)
            game.put(replace(game.state, uprising_games=played))
    for seat in fight.seats:
        timing.reopen_round(game, seat)
        game.enqueue(gang_scope(seat), *steps[seat], summaries[seat])


def _spoils(game: Game, fight: Battle, seat: int) -> Iterator[Step]:
    """The scenario's own rewards, which come before the post-game."""
    if fight.allied and fight.report and not fight.forfeited:
        yield from rewards.steps(game, seat, fight.report.deeds, UPRISING)
    if seat in fight.winners:
        for currency, amount in sorted(fight.prizes.items()):
            yield Gain(seat, amount, currency, f"{game.name(seat)} takes the winner's reward.")
    if fight.winners == (seat,) and not type_of(game, seat).outsider:
        if fight.stake == FREE_TERRITORY:
            yield territories.ClaimTerritory(seat)
        elif fight.stake:
            yield SeizeTerritory(seat, fight.stake, fight.seats)


def spoils_in_words(game: Game, fight: Battle, winners: Collection[int]) -> Iterator[str]:
    prizes = [game.ruleset.currency(key).show(amount) for key, amount in sorted(fight.prizes.items())]
    block = game.peek(Block, fight.stake)
    for seat in winners:
        name = battles.name_in(game, fight, seat)
        if prizes:
            yield f"{name} takes {words.listing(prizes)}."
        if fight.stake and len(winners) == 1 and not type_of(game, seat).outsider:
            yield (
                f"{name} holds the {territories.name(game, block)}."
                if block
                else f"{name} takes a territory."
            )


def _steps(
    game: Game, fight: Battle, report: Report, forces: dict[int, Force], seat: int, behind: Underdogs
) -> Iterator[Step]:
    name, conduct, force = game.name(seat), report.gangs[str(seat)], forces[seat]
    yield territories.CollectTerritory(seat)
    yield Gain(seat, ONE, FAME.id, f"Fame: {name} was in a fight.")
    if seat in behind.fame:
        yield Gain(seat, ONE, FAME.id, f"Fame: {name} is the smallest gang.")
    yield Recruitment(seat)
    yield BuyRespect(seat)
    if not conduct.left_early:
        yield Gain(seat, ONE, EXPERIENCE.id, f"Experience: {name} stayed to the end, or until it bailed.")
    if seat in behind.experience:
        yield Gain(seat, ONE, EXPERIENCE.id, f"Experience: {name} has the fewest skills.")
    yield Promotion(seat, tuple(fighter.key for fighter, _ in force))
    yield BuySkills(seat)
    for victim, showing in (each for side in forces.values() for each in side):
        if showing.carried_off == seat and showing.fate != "killed":
            yield captives.DecideFate(seat, victim.seat, victim.key)
        elif showing.carried_off == seat and type_of(game, seat).primitive:
            yield captives.Feast(seat, victim.name, victim.cost, victim.seat, victim.key)
    for fighter, showing in force:
        if casualties.rolls_as_wounded(fighter, showing):
            yield RollWounded(seat, fighter.key, casualties.hits_left(fighter, showing))
    yield ReplaceLeader(seat)
    if fight.blips and not conduct.cards and territories.holds(game, seat, territories.STORES):
        yield DrawFromStores(seat)
    yield PayUpkeep(seat)
    yield BurnFuel(seat)
    yield from (KeepHiredGun(seat, fighter.key) for fighter in hirelings(game, seat))


def _take_stock(game: Game, fight: Battle, report: Report, forces: dict[int, Force]) -> None:
    kills = Counter(showing.by for showing in report.members.values() if showing.fate == "killed")
    fled = {seat for seat in forces if casualties.bail_total(game, report, seat) >= fight.bail}
    for seat, force in forces.items():
        _record(game, fight, seat, force)
        _use_gear(game, seat, report.gangs[str(seat)])
    for seat, force in forces.items():
        for fighter, showing in force:
            fighter = roster.find(game, seat, fighter.key, Fighter)
            fighter = game.put(
                replace(fighter, fights=fighter.fights + 1, kills=fighter.kills + kills[fighter.ref])
            )
            if showing.down:
                _fall(game, fight, fighter, showing, bailed=seat in fled)


def _record(game: Game, fight: Battle, seat: int, force: Force) -> None:
    """The gang's own record. Whatever lasted until this fight is over."""
    gang, hard = game.gang(seat), game.book.difficulties[fight.difficulty].out_points
    came_back = any(
        not fighter.hired and showing.fate != "killed" and not showing.carried_off
        for fighter, showing in force
    )
    game.change_gang(
        seat,
        fought_round=game.turn,
        sold=0,
        outbid=False,
        survived=(*gang.survived, fight.difficulty) if hard and came_back else gang.survived,
        last_hired=gang.last_hired | {fighter.profile: fight.key for fighter, _ in force if fighter.hired},
    )
    for fighter in roster.living(game, seat, Fighter):
        roster.unmodify(game, fighter, lambda modifier: modifier.one_battle)


def _use_gear(game: Game, seat: int, conduct: Conduct) -> None:
    for item in items(game, seat):
        damage = item.damage + conduct.damage.get(str(item.key), 0)
        if item.key in conduct.spent:
            gear.use_up(game, item)
        else:
            game.put(replace(item, idle=False, used=item.key in conduct.used, damage=damage))
    for _, card in sorted(conduct.cards.items()):
        arms.give_card(game, seat, card)


def _fall(game: Game, fight: Battle, fighter: Fighter, showing: Showing, *, bailed: bool) -> None:
    gone = showing.fate == "killed" or showing.carried_off
    for item in carried(game, fighter):
        looter = showing.looted.get(str(item.key))
        if looter and gone:
            departures.note_gear(game, fighter, item, taken_by=0 if looter == fighter.seat else looter)
        if looter and looter != fighter.seat:
            arms.seize(game, item, looter)
            game.say(f"{game.name(looter)} loots {fighter.name}'s {item.name}.", looter, tone="good")
        elif looter and gone:
            gear.move(game, item, None)
            game.say(f"{game.name(looter)} saves {fighter.name}'s {item.name}.", looter)
    if showing.fate == "killed":
        if showing.carried_off not in (None, fighter.seat):
            captives.disarm(game, fighter, showing.carried_off or 0)
        abandoned = bailed and not (showing.carried_off or fighter.hired) and carried(game, fighter)
        lost = bool(abandoned and game.setting("bailing-loses-weapons"))
        fate = f"killed in {fight.name}" + ", and the weapons left behind" * lost
        roster.remove(game, fighter, "dead", fate, gear_lost=lost)
    elif showing.carried_off:
        fighter = departures.note(game, fighter, searched=True)
        game.put(replace(fighter, status="captive", held_by=showing.carried_off))
        told = CARRIED_OFF.format(captor=game.name(showing.carried_off), fighter=fighter.name)
        game.say(told, fighter.seat, tone="bad")


class Gain(Step, frozen=True):
    seat: int
    amount: int
    currency: str
    why: str

    def resolve(self, game: Game, reply: Reply) -> Steps:
        money.earn(game, self.seat, self.amount, self.why, self.currency)
        return None


class SeizeTerritory(Step, frozen=True):
    seat: int
    block: str
    sides: tuple[int, ...]

    def resolve(self, game: Game, reply: Reply) -> Steps:
        block = game.get(Block, self.block)
        if block and block.owner != self.seat and block.owner in self.sides:
            territories.transfer(game, block, self.seat)
        return None


class DrawFromStores(Step, frozen=True):
    """Drawn by the app if it has the deck. Otherwise it asks for the card's name, and then its value."""

    seat: int
    name: str = ""

    def ask(self, game: Game) -> Prompt | None:
        if self.name:
            return EnterPrompt(
                seat=self.seat, title=f"How many credits does {self.name} sell for?", default="0"
            )
        if game.book.equipment_deck:
            return None
        return EnterPrompt(
            seat=self.seat,
            title="Stores: which equipment card did you draw?",
            detail="You found none in this blip game, so your Stores give you one.",
            ruling="decks",
            default="Equipment card",
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        if self.name:
            arms.card_value(reply.text, "text")
            arms.give_card(game, self.seat, EquipmentCard(self.name, reply.text))
        elif reply.text:
            return [replace(self, name=reply.text)]
        else:
            arms.give_card(game, self.seat, game.pick(game.book.equipment_deck))
        return None
