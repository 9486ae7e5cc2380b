"""A bot that plays any file, by trying what is on offer."""

from collections.abc import Iterable, Iterator
from random import Random

from rules.core.offers import Offer, refusal
from rules.core.records import MUSTER
from rules.engine import run
from rules.engine.inputs import Command
from rules.engine.trial import copy_of
from rules.game_files import rounds
from rules.game_files.band import Band, Held, Member, band_of
from rules.game_files.battle.report import ReportBattle, Told
from rules.game_files.battle.report_form import Asked
from rules.game_files.battle.setting_up import RollForScenario, require_fit
from rules.game_files.book import Game
from rules.game_files.display import cards
from rules.game_files.format.document import Question
from rules.game_files.records import Battle, Seat
from rules.game_files.roster import building, limits, prices, trade
from rules.game_files.roster.actions import Act
from rules.game_files.scope import Scope
from rules.game_files.typed import bot as typed
from rules.kit import battles, bots, matches, open_play, schedule

USUAL_SIZE, USUAL_OFFICERS, MOST_TRIES = 10, 4, 6
FALLS = 0.25


def choose(game: Game, seat: int, chance: Random) -> Command | None:
    if not seat:
        return _organize(game, chance)
    gang = game.peek_gang(seat)
    if game.seat(seat).presence != "present":
        return None
    if gang is None or gang.status == "retired":
        return bots.first_legal(game, seat, _foundings(game, seat, chance))
    if gang.status == "draft":
        return _first_that_works(game, seat, _building(game, seat, chance))
    for battle in battles.current(game, seat):
        return bots.first_legal(
            game, seat, _fighting(game, battles.find(game, battle.key, Battle), seat, chance)
        )
    if gang.status != "active" or game.busy(gang.scope):
        return None
    return _first_that_works(game, seat, _between_battles(game, seat, chance)) or matches.bot(
        game, seat, chance
    )


def _organize(game: Game, chance: Random) -> Command | None:
    if game.state.phase == MUSTER:
        gangs = [game.peek_gang(seat.key) for seat in game.scan(Seat) if seat.presence == "present"]
        all_ready = all(gang and gang.status == "ready" for gang in gangs)
        return bots.first_legal(game, 0, [rounds.StartCampaign()] * all_ready)
    if schedule.is_open(game):
        return open_play.organizers_bot(game, chance)
    return bots.first_legal(game, 0, [rounds.DrawBattles()])


def _works(game: Game, seat: int, command: Command) -> bool:
    def attempt(trial: Game) -> None:
        run.ready(trial, type(command), seat)
        command.check(trial, seat)
        command.apply(trial, seat)

    return not refusal(attempt, copy_of(game))


def _first_that_works(game: Game, seat: int, commands: Iterable[Command]) -> Command | None:
    return next((command for command in commands if _works(game, seat, command)), None)


def _some(chance: Random, things: Iterable[str], most: int = MOST_TRIES) -> list[str]:
    listed = list(things)
    return chance.sample(listed, min(most, len(listed)))


def _foundings(game: Game, seat: int, chance: Random) -> Iterator[Command]:
    faction = chance.choice(list(game.book.file.factions))
    for name in (
        *_some(chance, game.book.file.gang_names),
        f"{cards.faction_name(game.book, faction)[:34]} {seat}",
    ):
        yield building.FoundGang(name, faction)


def _models(band: Band) -> int:
    return sum(member.fighter.models for member in band.living)


def _recruits(band: Band, chance: Random) -> Iterator[Command]:
    if band.book.file.typed and not any(each.cost for each in band.book.file.profiles.values()):
        return iter([typed.made_up_fighter(band, chance)])
    priced = {id: each for id, each in band.book.profiles_of(band.gang.faction) if each.cost}
    leaders = [id for id, each in priced.items() if each.leads and not band.leader]
    others = _some(chance, priced, 30)
    # As players do, or one bad roll would end the gang.
    if (leader := band.leader) and len(band.living) < USUAL_OFFICERS:
        others.sort(key=lambda id: priced[id].rank != leader.fighter.rank)
    return map(building.Recruit, [*leaders, *others])


def _equipping(game: Game, band: Band, member: Member, chance: Random) -> Iterator[Command]:
    scope = Scope.of(game, band.gang.seat).on(member)
    wares = (ware for shelf in band.book.shelves.values() for ware in shelf.values() if ware.shelf == "gear")
    for id in _some(chance, (ware.id for ware in wares), 20):
        if not any(limits.of_gear(scope, Held(band.book.wares[id]))):
            yield trade.Equip(member.fighter.key, (id,))


def _abilities(game: Game, band: Band, member: Member, chance: Random) -> Iterator[Command]:
    """Adds one after another, for as far as the limits allow, until the fighter breaks none."""
    scope, chosen = Scope.of(game, band.gang.seat), list[str]()
    for id in _some(
        chance, (ware.id for ware in prices.choosable(scope.on(prices.without_choices(member)))), 200
    ):
        if not refusal(prices.with_choices, scope, member, [*chosen, id]):
            after = prices.with_choices(scope, member, [*chosen, id])
            if not any(limits.of_a_fighter(game, band.having(after), after)):
                chosen.append(id)
                if not any(limits.of_a_fighter(game, band.having(after), after, limits.AT_FOUNDING)):
                    yield trade.ChooseAbilities(member.fighter.key, tuple(chosen))
                    return


def _mending(game: Game, band: Band, holding: tuple[str, ...], chance: Random) -> Iterator[Command]:
    for member in band.active:
        if any(limits.of_a_fighter(game, band, member, holding)):
            yield from _abilities(game, band, member, chance)
            if band.gang.status == "draft":
                yield from _equipping(game, band, member, chance)
            yield from (trade.MoveGear(item.key) for item in member.items)
            yield from (building.Dismiss(member.fighter.key), building.LetGo(member.fighter.key))


def _building(game: Game, seat: int, chance: Random) -> Iterator[Command]:
    band = band_of(game, seat)
    yield from _mending(game, band, limits.AT_FOUNDING, chance)
    if band.active and _models(band) > 3 and chance.random() < 0.4:
        yield from _equipping(game, band, chance.choice(band.active), chance)
    if _models(band) >= USUAL_SIZE:
        yield building.Muster()
    yield from _recruits(band, chance)
    yield building.Muster()
    yield from (building.Dismiss(each.fighter.key) for each in reversed(band.active))


def _filled_in(offer: Offer, chance: Random) -> Act:
    fighter = chance.choice(offer.fields[0].options).value if offer.fields else ""
    return Act(str(offer.fixed["action"]), fighter)


def _between_battles(game: Game, seat: int, chance: Random) -> Iterator[Command]:
    band, whim = band_of(game, seat), chance.random()
    if band.gang.unwritten:
        yield typed.made_up_aftermath(band, chance)
    if whim < 0.3:
        offers = list(Act.offers(game, seat))
        yield from (_filled_in(offer, chance) for offer in chance.sample(offers, len(offers)))
    elif whim < 0.42 and _models(band) < USUAL_SIZE + 2:
        yield from (building.Reinforce(each.fighter.key) for each in band.active if chance.random() < 0.3)
        yield from _recruits(band, chance)
    elif whim < 0.5 and band.active:
        member = chance.choice(band.active)
        yield from (trade.MoveGear(item.key, member.fighter.key) for item in band.stores[:MOST_TRIES])
        yield from _equipping(game, band, member, chance)
    elif whim < 0.54:
        wares = (ware.id for shelf in band.book.shelves.values() for ware in shelf.values())
        yield from (trade.Buy({id: 1}) for id in _some(chance, wares))
    elif whim < 0.58 and band.stores:
        yield trade.Sell({str(chance.choice(band.stores).key): 1})
    if refusal(require_fit, game, seat):
        yield from _mending(game, band, limits.FOR_A_BATTLE, chance)
        if any(limits.of_the_gang(game, band, limits.FOR_A_BATTLE)):
            yield from (building.LetGo(each.fighter.key) for each in reversed(band.active))
        yield from _recruits(band, chance)
        if not band.active or any(member.fit for member in band.active):
            yield building.Disband()
        yield rounds.SitOut()
    elif not schedule.is_open(game) and rounds.unpaired(game) == [seat]:
        yield rounds.SitOut()


def _fighting(game: Game, battle: Battle, seat: int, chance: Random) -> Iterator[Command]:
    if battle.status != "open":
        yield battles.ConfirmReport(battle.key)
    elif not battle.invited or chance.random() < 0.2:
        yield RollForScenario(battle.key)
        yield made_up(Asked(game, battle), chance)


def made_up(asked: Asked, chance: Random) -> ReportBattle:
    claimed: set[str] = set()

    def answers(questions: dict[str, Question], share: float) -> dict[str, int | bool]:
        given = {
            id: chance.randint(1, min(each.most, 3))
            for id, each in questions.items()
            if chance.random() < share
        }
        taken = claimed & given.keys()
        claimed.update(id for id in given if questions[id].once)
        return {id: answer for id, answer in given.items() if id not in taken}

    told = {}
    for ref, member in asked.everyone.items():
        down = sum(chance.random() < FALLS for _ in range(member.fighter.models))
        culprits = asked.culprits(member.fighter.seat)
        by = {number: chance.choice(culprits).value for number in [*asked.culprit_labels(member)][:down]}
        told[ref] = Told(down, by, answers(asked.of_a_fighter(member), 0.15))
    battle = asked.battle
    return ReportBattle(
        battle.key,
        winner=0 if asked.rules.score else chance.choice([0, *battle.seats * 4]),
        fighters=told,
        sides={str(seat): answers(asked.of_a_side(seat), 0.8) for seat in battle.seats},
    )
